"""The state of a battle. The hidden number is never part of it, so no bot, coach or screen can read it."""

from msgspec import Struct

from claysim.rulesets.warlord.sheet import Colour, Ground


class Stack(Struct):
    name: str
    side: int
    colour: Colour | None
    armies: int
    began: int
    hostages: int
    missiles: int


class Front(Struct):
    fighters: list[Stack]  # the attacker, then the defender
    ground: Ground
    round: int = 1
    guessed: list[int] = []  # in this assault, or the last if no die is hidden
    hidden: bool = False
    shown: int = 0  # the number of the last assault
    moved_in: int = 0
    over: bool = False

    @property
    def numbers(self) -> range:
        return self.ground.numbers(self.fighters[0].armies)

    @property
    def hopeless(self) -> bool:
        """Whether the defender has a guess for every number that the attacker may pick."""
        return self.ground.guesses(self.fighters[0].armies) == len(self.numbers)
