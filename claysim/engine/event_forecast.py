"""The forecast of a game that nobody wins, as the chances of its events."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Chances:
    key: str  # its name for scripts
    title: str
    of: Mapping[str, float]
    rough: bool = False  # worked out, but with small effects left out


@dataclass(frozen=True)
class Heat:
    """An amount for some squares of a board that has (1, 1) at its lower left."""

    title: str
    width: int
    height: int
    at: Mapping[tuple[int, int], float]


@dataclass(frozen=True)
class EventForecast:
    method: str
    chances: tuple[Chances, ...]
    heat: Heat | None = None
    runs: int = 0  # none unless it was simulated
