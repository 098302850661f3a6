"""What a game may add to its ruleset. Each capability is a mixin, listed before `Ruleset` among the bases."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from claysim.dice import Throw
from claysim.engine.event_forecast import EventForecast
from claysim.engine.lines import Line
from claysim.engine.odds import Solution, Study
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.requests import Move, Roll
from claysim.engine.state import Entrant
from claysim.engine.table import Table
from claysim.sheets import Form


class Solvable(ABC):
    """A game with a solver of its own, which is faster than the general one or can handle its secrets."""

    @abstractmethod
    def solve(self, state: Any) -> Solution[Any] | None:
        """Return the solution, or None to let the general solver try. Return at once: compute only when queried."""


class CoachedBySimulation(ABC):
    """A game that cannot be solved, whose coach shows every side's chance from games played on by `bot`."""

    @abstractmethod
    def guessed(self, state: Any, face: Callable[[int], int]) -> Any:
        """Return a copy of a state with a random guess in place of each secret, so that the odds give none away."""


class Joinable(ABC):
    """A game in which the referee can add fighters to the last side of a battle under way."""

    allies: bool  # set it to let the first side be joined too

    @abstractmethod
    def join(self, state: Any, entrant: Entrant[Any, Any]) -> None:
        """Append a fighter for the entrant, or raise `Refused`."""


class Narrated(ABC):
    """A game whose posts tell each roll in sentences, in place of the log's lines."""

    @abstractmethod
    def narrate(self, roll: Roll, throw: Throw, before: Any, after: Any) -> tuple[Line, ...] | None:
        """Describe a roll and its effect on the state, or return None to keep the log's lines."""


class Uncontested(ABC):
    """A game that nobody wins. All entrants are on one side, and there are no tournaments."""

    sole_side: str  # what to call whoever is asked and rolls, such as "the weather"

    @abstractmethod
    def forecast(self, state: Any, runs: int | None, seed: int) -> EventForecast:
        """Return the chances of the events that matter: calculated, or simulated if `runs` is given."""


class HasRefereeActions(ABC):
    """A game in which the referee can do more than correct numbers."""

    @abstractmethod
    def acts(self, state: Any) -> tuple[RefereeAction, ...]:
        """Return the referee actions on offer."""

    @abstractmethod
    async def intervene(self, state: Any, act: str, fighter: int | None, form: Form, table: Table) -> None:
        """Perform the referee action with the id `act`, and log it. It may ask questions; then the turn resumes."""


class HasSheetActions(ABC):
    """A game in which a sheet is played between battles, as by resting or testing its luck."""

    @abstractmethod
    def deeds(self, sheet: Any) -> tuple[Move, ...]:
        """Return the sheet actions on offer."""

    @abstractmethod
    async def do(self, sheet: Any, deed: str, detail: str, table: Table) -> Any:
        """Perform the sheet action with the id `deed`, and return the changed sheet."""


class HasBoard(ABC):
    """A game whose position is a board, and is not told by its fighters' health."""

    @abstractmethod
    def standing(self, state: Any) -> str:
        """Describe the position in a few words, for lists of battles."""

    @abstractmethod
    def diagram(self, state: Any) -> str:
        """Draw the board in fixed-width text. In an export it replaces the list of fighters."""


class HasStudies:
    """A game that offers ready-made experiments in the Lab."""

    studies: tuple[Study, ...]


class UpdatesSheets(ABC):
    """A game whose finished battles write wounds, gains or losses back to the roster."""

    @abstractmethod
    def sheets_after(self, state: Any, sheets: Sequence[Any]) -> Mapping[int, Any]:
        """Return the updated sheets, by their index in `sheets`. Leave out those that the battle must not change."""


class ReadsTypedOpponents(ABC):
    """A game in which an opponent can be typed into a line-up without having a sheet."""

    typed_example: str  # shown as a hint, such as "Orc 6 5"

    @abstractmethod
    def read_typed(self, text: str) -> list[Any]:
        """Return a sheet for each opponent that the text describes, or none if it describes no opponent."""


class ReadsPastedForms(ABC):
    """A game that imports sheets from free text, such as entry forms copied from a forum."""

    paste_example: str  # shown as a hint

    @abstractmethod
    def read_pasted(self, text: str) -> list[dict[str, str]]:
        """Return the cells of each form in the text, by field key."""
