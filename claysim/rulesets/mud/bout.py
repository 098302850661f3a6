"""The state of a bout."""

from msgspec import Struct

from claysim.rulesets.mud.sheet import Ability, HouseRules


class Corner(Struct):
    name: str
    side: int
    ability: Ability
    hit_points: int
    defending: bool = False


class BoxingMatch(Struct):
    fighters: list[Corner]
    rules: HouseRules
    round: int = 0
    begins: int | None = None
    up: int = 0  # whose turn it is
