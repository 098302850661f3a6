"""Keeps rulesets that were written for release 1 working.

Release 1 had no capabilities. `Ruleset` held all of their members, and a game overrode some and set flags to say so.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from claysim.dice import Throw
from claysim.engine.capabilities import Joinable, Narrated, Solvable, Uncontested
from claysim.engine.event_forecast import EventForecast
from claysim.engine.lines import Line
from claysim.engine.odds import Solution, Study
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.requests import Move, Roll
from claysim.engine.state import Entrant, O, S, T
from claysim.engine.table import Table
from claysim.errors import Refused, quoted
from claysim.sheets import Draft, Form

_FLAGS: dict[type, str] = {Solvable: "coached", Joinable: "reinforcements", Narrated: "narrated"}


class Release1Members(Generic[S, O, T]):
    """Release 1's flags, and a default for each member of a capability, which offers nothing or refuses.

    So the app may call any of them without first asking `supports`.
    """

    name: str
    coached = reinforcements = narrated = allies = False
    sole_side = typed_example = paste_example = ""
    studies: tuple[Study, ...] = ()

    def __init_subclass__(cls) -> None:
        """Set the flag of each capability that a class takes on, for code that still reads it."""
        super().__init_subclass__()
        rulesets = [base for base in cls.__bases__ if issubclass(base, Release1Members)]
        for capability, flag in _FLAGS.items():
            inherited = any(issubclass(base, capability) for base in rulesets)
            if issubclass(cls, capability) and not inherited and flag not in vars(cls):
                setattr(cls, flag, True)

    def outlook(self, state: T, runs: int | None, seed: int) -> EventForecast:
        """Call `Uncontested.forecast`. The app calls this older name, since a ruleset may override either."""
        if isinstance(self, Uncontested):
            return self.forecast(state, runs, seed)
        raise Refused(f"{self.name} has no forecast.")

    def solve(self, state: T) -> Solution[T] | None:
        return None

    def join(self, state: T, entrant: Entrant[S, O]) -> None:
        raise Refused(f"Nobody can join a {self.name} battle once it has begun.")

    def narrate(self, roll: Roll, throw: Throw, before: T, after: T) -> tuple[Line, ...] | None:
        return None

    def acts(self, state: T) -> tuple[RefereeAction, ...]:
        return ()

    async def intervene(self, state: T, act: str, fighter: int | None, form: Form, table: Table) -> None:
        raise Refused(f"{self.name} has nothing called {quoted(act)}.")

    def deeds(self, sheet: S) -> tuple[Move, ...]:
        return ()

    async def do(self, sheet: S, deed: str, detail: str, table: Table) -> S:
        raise Refused(f"{self.name} has nothing called {quoted(deed)}.")

    def standing(self, state: T) -> str:
        return ""

    def diagram(self, state: T) -> str:
        return ""

    def sheets_after(self, state: T, sheets: Sequence[S]) -> Mapping[int, S]:
        return {}

    def read_typed(self, text: str) -> list[S]:
        return []

    def read_pasted(self, text: str) -> list[dict[str, str]]:
        return []

    def read_drafts(self, text: str) -> list[Draft]:
        """Number the forms of `read_pasted` from 1. Override it to give them doubts and remarks as well."""
        return [Draft(*form) for form in enumerate(self.read_pasted(text), 1)]


def supports(ruleset: Release1Members[Any, Any, Any], capability: type) -> bool:
    """Return whether a ruleset has a capability. Unlike `isinstance`, this honours release 1's flags and overrides."""
    if flag := "sole_side" if capability is Uncontested else _FLAGS.get(capability):
        return bool(getattr(ruleset, flag))
    members = getattr(capability, "__abstractmethods__", capability.__annotations__)
    return any(getattr(type(ruleset), name) != getattr(Release1Members, name) for name in members)
