"""`Ruleset`, the base class of every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from claysim.engine.capabilities import Uncontested
from claysim.engine.cards import Card, Dial
from claysim.engine.compatibility import Release1Members
from claysim.engine.compatibility import supports as supports
from claysim.engine.odds import Bot, Unsolved
from claysim.engine.requests import Choice, Decision
from claysim.engine.state import Entrant, O, S, T
from claysim.engine.table import Table


class Outcome(Struct, frozen=True):
    """How a battle ended: the winning side, or None if nobody won, and the log's last line."""

    winner: int | None
    text: str


class RulesetDefaults(Release1Members[S, O, T]):
    """The wording, sample fight and bot that every `Ruleset` inherits, and may override."""

    credit: str = ""  # goes with every export of a battle
    rules_page: str = ""  # in Markdown, for a ruleset whose page does not ship with the app
    players_title = ""  # shown to players in place of a title that could give a secret away
    round_noun = "Round"
    side_prompts: tuple[str, str] = ("First side", "Second side")

    sample_size: int | None = None  # how many of the samples are in the sample fight, if not all
    sample_options: Mapping[str, str] = MappingProxyType({})
    sample_sides: tuple[tuple[S, ...], ...] = ()  # its sides in full, where a sample comes more than once
    sample_bots: tuple[int, ...] = ()  # the seats that bots take in it

    window_options: Mapping[str, str] = MappingProxyType({})  # the window's defaults, where they differ
    house_rules = False  # its options are kept from one battle to the next
    seat_each = False  # each entrant is a seat, even in a team, and whoever is asked has a `seat`
    simulated_runs = 10_000  # enough for an answer in a few seconds; long battles get fewer

    @property
    def duels(self) -> bool:
        """Whether any two sheets can fight each other, as a tournament needs."""
        return not supports(self, Uncontested)

    def sides(self, entrants: int) -> list[int]:
        """Return each entrant's side, for a line-up that names no sides."""
        return [0] * entrants if supports(self, Uncontested) else list(range(entrants))

    def title(self, state: T) -> str:
        """Return the battle's title, or an empty string to name it after its fighters."""
        return ""

    def verdict(self, state: T, winner: int | None) -> str:
        """Word the result of a battle that the referee ends now. If empty, the side's first fighter is named."""
        return ""

    def subtitle(self, state: T) -> str:
        return self.name

    def round_noun_of(self, state: T) -> str:
        """Return `round_noun` for a battle with this first state, in a game whose modes differ."""
        return self.round_noun

    def simulated_runs_of(self, state: T) -> int:
        """Return `simulated_runs` for a battle with this first state, in a game whose modes differ."""
        return self.simulated_runs

    def bot(self, state: T, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        """Choose a bot's move in a battle that is not solved. `face(n)` rolls it a secret die."""
        return choice.default

    def slowness(self, state: T) -> int:
        """Return how many times slower than usual this battle's bots are. It gets that many times fewer simulations."""
        return 1

    def unsolvable(self, state: T) -> Unsolved | None:
        """Return why the general solver need not try this battle. Any reason but its size hides the exact coach."""
        return None

    def best_bot(self, state: T) -> Bot:
        """Return the ruleset's strongest bot from this state on: that of its own solution, or else `bot`."""
        solution = self.solve(state)
        return self.bot if solution is None else solution.best


class Ruleset(RulesetDefaults[S, O, T], ABC):
    """A game's rules, generic over its sheet, options and state. A game declares the members below, and no more.

    It may also override `RulesetDefaults`, and mix in capabilities such as `Solvable` and `Joinable`.
    """

    id: str
    name: str
    tagline: str
    icon: str
    colour: str
    noun: str  # what one of its sheets is called

    sheet: type[S]
    options: type[O]
    state: type[T]

    blank_sheet: S
    sample_sheets: tuple[S, ...]
    sample_label: str  # on the button that starts the sample fight

    @abstractmethod
    def start(self, entrants: Sequence[Entrant[S, O]], options: O) -> T:
        """Return the first state, with a fighter for each entrant in order. Raise `Refused` for a wrong line-up."""

    @abstractmethod
    async def turn(self, state: T, table: Table) -> None:
        """Play one turn. If it asks before changing anything, the question is asked afresh after a correction."""

    @abstractmethod
    def outcome(self, state: T) -> Outcome | None:
        """Return how the battle ended, or None if it goes on."""

    @abstractmethod
    def cards(self, state: T) -> tuple[Card, ...]:
        """Return a card for each fighter, in order."""

    @abstractmethod
    def dials(self, state: T) -> tuple[Dial, ...]:
        """Return the numbers that the referee may correct."""


AnyRuleset = Ruleset[Any, Any, Any]
