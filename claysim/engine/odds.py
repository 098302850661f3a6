"""What a ruleset gives the coach and the Lab, if it can do better than simulation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from claysim.engine.requests import Choice, Decision
from claysim.sheets import Sheet

T = TypeVar("T")

Bot = Callable[[Any, Choice, Callable[[int], int]], str | Decision]


class Unsolved(StrEnum):
    """Why a battle has no exact odds. Each value reads on with ", so simulated"."""

    TOO_LARGE = "Too large to solve"
    SECRETS = "Played with secrets"
    SIDES = "More than two sides"
    NO_WINNER = "Nobody wins this game"
    FREE_MOVES = "Too many possible moves to list"
    UNREADABLE = "The solver cannot follow these rules"
    AMENDED = "The referee has changed this turn"


@dataclass(frozen=True)
class Endings:
    """The chance of each way that a battle can end. Tuples go by side."""

    wins: tuple[float, ...]
    draws: float
    rounds: Mapping[int, float]  # by the round that it ends in
    health: tuple[Mapping[int, float], ...]  # that the side wins with this much left among those still in
    losses: tuple[float, ...]  # how many of its fighters are out, on average


class Solution(ABC, Generic[T]):
    """Exact odds under best play, for the state that it was made for and every state that can follow.

    Every chance is that of the first side to win.
    """

    decisive = False  # there are two sides and no draws, so one chance tells the other

    @abstractmethod
    def chance(self, state: T) -> float:
        """Return the first side's chance to win from a state between turns."""

    @abstractmethod
    def endings(self, state: T) -> Endings | None:
        """Return the chance of each ending from a state between turns, or None if there are too many."""

    def moves(self, state: T, choice: Choice) -> Mapping[str, float]:
        """Return the chance after each move that best play might take, or nothing if that would reveal a secret."""
        return {}

    def best(self, state: T, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        return choice.default


@dataclass(frozen=True)
class Trial:
    """A battle in a study. Each sheet is its own side, and its wins count for the subject in the same place."""

    sheets: tuple[Sheet, ...]
    subjects: tuple[str, ...]
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Study:
    """A question that a ruleset offers in the Lab. The answer ranks its subjects by their share of wins."""

    id: str  # one word, which is also its button
    title: str
    method: str  # a sentence on who fights whom
    trials: Callable[[], Sequence[Trial]]
    runs: int  # of each trial, unless the user says
