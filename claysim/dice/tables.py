"""The arithmetic behind distributions, planned first so that its cost is known before it is paid.

Chances are only ever multiplied and added. A Fourier transform or a running difference would be quicker,
but would bury the rare totals in rounding noise.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb, gcd, log2

import numpy as np
from numpy.typing import NDArray

from claysim.dice.pool import Pool

# Rough seconds on a modest laptop. They decide only what is refused, and which of two exact methods is used.
MULTIPLY = 0.4e-9
CELL = 15e-9
SORTED_PAIR = 120e-9
CALL = 10e-6
_BIG_NUMBER_BIT = 15e-9

_SMALLEST_CHANCE = 1e-300
NEGLIGIBLE = 1e-30
# Longer sums are shared out among threads by numpy's maths library, which on a busy computer is far slower.
_LONGEST_SUM = 2048

Chances = NDArray[np.float64]


@dataclass(frozen=True)
class Totals:
    """Ascending totals, and the chance of each."""

    totals: NDArray[np.int64]
    chances: Chances

    def within(self, low: int, high: int) -> "Totals":
        wanted = (low <= self.totals) & (self.totals <= high)
        return Totals(self.totals[wanted], self.chances[wanted])

    def without_tails(self, *, low: float, high: float) -> "Totals":
        """Leave off totals at each end, up to so much chance in all."""
        wanted = (np.cumsum(self.chances) > low) & (np.cumsum(self.chances[::-1])[::-1] > high)
        return Totals(self.totals[wanted], self.chances[wanted])


@dataclass(frozen=True)
class Plan:
    """A table not yet worked out: at most `size` totals, multiples of `step` apart, the ends within `span`."""

    size: int
    step: int
    span: int
    seconds: float
    work: Callable[[], Totals]


def table_from(least: int, step: int, chances: Chances) -> Totals:
    places = np.flatnonzero(chances >= _SMALLEST_CHANCE).astype(np.int64)
    return Totals(least + step * places, chances[places])


def simple_pool(pool: Pool) -> Plan:
    if pool.explodes:
        # Each die shows its top face some number of times, and then one of the others.
        return added(_plain(pool.count, pool.sides - 1), scaled(_explosions(pool), pool.sides))
    return _keeping(pool) if pool.keep < pool.count else _plain(pool.count, pool.sides)


def known(table: Totals) -> Plan:
    """Return the plan of a table that is already worked out."""
    return Plan(len(table.totals), 1, int(table.totals[-1] - table.totals[0]), 0, lambda: table)


def constant(total: int) -> Plan:
    return known(table_from(total, 1, np.ones(1)))


def _plain(count: int, sides: int) -> Plan:
    return repeated(Plan(sides, 1, sides - 1, 0, lambda: table_from(1, 1, np.full(sides, 1 / sides))), count)


def repeated(one: Plan, count: int) -> Plan:
    """Plan the sum of `count` independent throws."""
    if count <= 1:
        return one if count else constant(0)
    half = repeated(one, count // 2)
    doubled = added(half, half)
    return added(doubled, one) if count % 2 else doubled


def _explosions(pool: Pool) -> Plan:
    """Plan the number of top faces that come up, which has the negative binomial distribution."""
    chances = [(pool.sides - 1) ** pool.count / pool.sides**pool.count]
    while (tops := len(chances)) <= pool.count / (pool.sides - 1) or chances[-1] > NEGLIGIBLE:
        chances.append(chances[-1] * (pool.count + tops - 1) / (tops * pool.sides))
    return Plan(tops, 1, tops - 1, 0, lambda: table_from(0, 1, np.array(chances)))


def _keeping(pool: Pool) -> Plan:
    keep, sides = pool.keep, pool.sides
    span = keep * (sides - 1)
    each_weight = CALL + pool.count * log2(sides) * _BIG_NUMBER_BIT
    cells = (keep - 1) * (keep - 2) * sides**2 / 4
    seconds = keep * sides * each_weight + cells * (CELL + sides * MULTIPLY) + span * sides * 10 * MULTIPLY

    def work() -> Totals:
        chances = _keep_highest(pool.count, sides, keep)
        return table_from(keep, 1, chances if pool.highest else chances[::-1])

    return Plan(span + 1, 1, span, seconds, work)


def _keep_highest(count: int, sides: int, keep: int) -> Chances:
    """Return the chance of each total from `keep` up, summed over each face that the worst kept die may show.

    If `above` dice beat that face, the total is `keep` times the face, plus a plain roll of those dice over the
    faces above it. Horner's rule adds up the plain rolls for every value of `above` in one pass.
    """
    dropped, throws = count - keep, sides**count
    chances = np.zeros(keep * (sides - 1) + 1)
    for worst in range(1, sides + 1):
        better = sides - worst
        one_better = np.full(better, 1 / max(better, 1))
        # The ways for the other dice to show `worst` or less, with no more than `dropped` of them less.
        ways, all_less = worst**dropped, (worst - 1) ** (dropped + 1)
        extra = np.zeros(0)
        for above in reversed(range(keep)):
            ways = worst * ways - comb(count - above - 1, dropped) * all_less
            weight = comb(count, above) * better**above * ways / throws
            extra = np.concatenate(([weight], convolve(extra, one_better)))
        start = keep * (worst - 1)
        chances[start : start + len(extra)] += extra
    return chances


def scaled(part: Plan, times: int) -> Plan:
    def work() -> Totals:
        table, order = part.work(), 1 if times > 0 else -1
        return Totals(table.totals[::order] * times, table.chances[::order])

    return Plan(part.size, part.step * abs(times), part.span * abs(times), part.seconds, work)


def added(first: Plan, second: Plan) -> Plan:
    step, span = gcd(first.step, second.step), first.span + second.span
    cells, pairs = span // step + 1, first.size * second.size
    on_a_grid = (first.span // step + 1) * (second.span // step + 1) * MULTIPLY + cells * CELL
    by_pairs = pairs * SORTED_PAIR

    def work() -> Totals:
        left = first.work()
        right = left if second is first else second.work()
        return _add_on_a_grid(left, right, step) if on_a_grid < by_pairs else _add_by_pairs(left, right)

    before = first.seconds + (0 if second is first else second.seconds)
    return Plan(min(cells, pairs), step, span, before + min(on_a_grid, by_pairs), work)


def _add_on_a_grid(left: Totals, right: Totals, step: int) -> Totals:
    least = int(left.totals[0] + right.totals[0])
    return table_from(least, step, convolve(_grid(left, step), _grid(right, step)))


def _grid(table: Totals, step: int) -> Chances:
    return np.bincount((table.totals - table.totals[0]) // step, table.chances).astype(np.float64)


def _add_by_pairs(left: Totals, right: Totals) -> Totals:
    """Add two tables pair by pair, which suits totals that are few and far apart, as in 1d6*1000+1d6."""
    return gathered(np.add.outer(left.totals, right.totals), np.outer(left.chances, right.chances))


def gathered(totals: NDArray[np.int64], chances: Chances) -> Totals:
    """Return a table from totals in any order, adding up the chances of equal ones."""
    totals, places = np.unique(totals.ravel(), return_inverse=True)
    chances = np.bincount(places, chances.ravel()).astype(np.float64)
    wanted = chances >= _SMALLEST_CHANCE
    return Totals(totals[wanted], chances[wanted])


def convolve(left: Chances, right: Chances) -> Chances:
    short, long = sorted((left, right), key=len)
    if not len(short):
        return short
    chances = np.zeros(len(left) + len(right) - 1)
    for start in range(0, len(short), _LONGEST_SUM):
        part = np.convolve(long, short[start : start + _LONGEST_SUM])
        chances[start : start + len(part)] += part
    return chances
