"""The types that a ruleset is generic over, and the entrants from which it builds its state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from claysim.engine.lines import Actor
from claysim.sheets import Form, Sheet


class State(Protocol):
    """A battle between turns: a mutable msgspec Struct of plain data. Round 0 is whatever comes before the first."""

    round: int

    @property
    def fighters(self) -> Sequence[Actor]: ...


S = TypeVar("S", bound=Sheet)
O = TypeVar("O", bound=Form)  # noqa: E741
T = TypeVar("T", bound=State)


@dataclass(frozen=True)
class Entrant(Generic[S, O]):
    """A sheet as it enters a battle, with the battle's options as they apply to it."""

    name: str
    side: int
    sheet: S
    options: O
