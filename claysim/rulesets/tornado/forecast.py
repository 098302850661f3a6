"""What the next days may bring.

The weather alone is a small Markov chain, which gives the number of tornadoes exactly. A piece stays where it is until
a tornado touches down on it, so its chance of being struck is exact too. Where a flung piece ends up is worked out
with the other pieces held still, and without the chance of its landing on the other tornado.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import comb

from claysim.rulesets.tornado.grid import MOST_TORNADOES, OFFSETS, Grid, Piece, Square, around
from claysim.rulesets.tornado.sheet import PieceKind, Weather, Wind

_NEGLIGIBLE = 1e-16
_WORTH_FOLLOWING = 1e-4  # the chance of one more strike


@dataclass(frozen=True)
class PieceForecast:
    struck: float
    lost: float  # to Limbo or Hiding, removed or destroyed
    lands: Mapping[Square, float]  # where it, or its airspeeder, comes down when it is first flung


@dataclass(frozen=True)
class DayForecast:
    days: int
    tornadoes: tuple[float, ...]  # the chance of none, one and two on the last day
    fates: Mapping[int, PieceForecast]  # of each piece on the grid, by its number

    @cached_property
    def heat(self) -> dict[Square, float]:
        """How many flung pieces land on each square, on average."""
        total: dict[Square, float] = defaultdict(float)
        for fate in self.fates.values():
            for square, chance in fate.lands.items():
                total[square] += chance
        return dict(total)


def forecast(grid: Grid, days: int) -> DayForecast:
    counts, touchdowns = _weather(grid.weather, len(grid.tornadoes), days)
    strikes = _at_least(touchdowns, 1 / (grid.width * grid.height))
    lost_from = {impassable: _loss(grid, impassable, strikes) for impassable in (False, True)}
    fates = {}
    for number, piece in enumerate(grid.fighters):
        if piece.square is None:
            continue
        if piece.kind.flung:
            lost = 0.0 if piece.must_exist else lost_from[piece.impassable](piece.at)
        else:
            lost = 0.0 if piece.kind.rooted else strikes[0]
        fates[number] = PieceForecast(strikes[0], lost, _lands(grid, piece, strikes[0]))
    return DayForecast(days, counts, fates)


@lru_cache(maxsize=32)
def _weather(weather: Weather, tornadoes: int, days: int) -> tuple[tuple[float, ...], Mapping[int, float]]:
    """Return the chance of each number of tornadoes at the end, and of each number of touchdowns on the way."""
    forming = (1 / 6, 1 / 6 if weather.single_roll else 1 / 36, 0.0)
    turns = {wind: Counter(wind.after(face) if weather.roll_wind else wind for face in range(1, 7)) for wind in Wind}
    chances = {(weather.wind, tornadoes, 0): 1.0}
    for _ in range(days):
        after: dict[tuple[Wind, int, int], float] = defaultdict(float)
        for (yesterday, count, downs), chance in chances.items():
            for wind, faces in turns[yesterday].items():
                share = chance * faces / 6
                if wind == Wind.GALE:
                    after[wind, count + 1, downs + 1] += share * forming[count]
                    after[wind, count, downs] += share * (1 - forming[count])
                else:
                    after[wind, max(count - 1, 0), downs] += share
        chances = {state: chance for state, chance in after.items() if chance > _NEGLIGIBLE}
    counts, touchdowns = [0.0] * (MOST_TORNADOES + 1), defaultdict[int, float](float)
    for (_, count, downs), chance in chances.items():
        counts[count] += chance
        touchdowns[downs] += chance
    return tuple(min(chance, 1.0) for chance in counts), touchdowns


def _at_least(touchdowns: Mapping[int, float], hit: float) -> list[float]:
    """Return the chance of at least one strike on a piece that stays on the grid, of at least two, and so on."""
    chances: list[float] = []
    while True:
        least = len(chances) + 1
        chance = sum(
            share * comb(downs, hits) * hit**hits * (1 - hit) ** (downs - hits)
            for downs, share in touchdowns.items()
            for hits in range(least, downs + 1)
        )
        if chances and chance < _WORTH_FOLLOWING:
            return chances
        chances.append(min(chance, 1.0))


def _loss(grid: Grid, impassable: bool, strikes: list[float]) -> Callable[[Square], float]:
    """Return a function from a square to the chance that a piece there, which need not exist, is destroyed."""
    blocked = grid.blocked(Piece("", PieceKind.OTHER, (0, 0), impassable=impassable))

    @cache
    def lost(eye: Square, survived: int = 0) -> float:
        legal = [square for square in around(eye) if grid.holds(square) and square not in blocked]
        later = sum(lost(square, survived + 1) for square in legal) if survived + 1 < len(strikes) else 0.0
        return (strikes[survived] * (len(OFFSETS) - len(legal)) + later) / len(OFFSETS)

    return lost


def _lands(grid: Grid, piece: Piece, struck: float) -> dict[Square, float]:
    if not struck or not (piece.kind.flung or piece.airspeeder):
        return {}
    legal = grid.landings(piece, piece.at)
    return dict.fromkeys(legal, struck / (len(legal) or 1 if piece.must_exist else len(OFFSETS)))
