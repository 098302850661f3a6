"""Plans the odds of a pool with any modifiers. `tables` has quicker methods for the simple ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import exp, inf, lgamma, log

import numpy as np

from claysim.dice import tables
from claysim.dice.pool import Pool, face_chances
from claysim.dice.tables import CALL, CELL, MULTIPLY, SORTED_PAIR, Chances, Plan, Totals

_A_SCORE = 0.5e-6  # seconds
_MOST_CASES = 1_000  # even planning more than these is slow


def plan(pool: Pool) -> Plan:
    """Plan a pool's total, before `times`.

    Exploding dice always end as `count` dice that did not explode, and some number that did, which all show more.
    """
    faces = face_chances(pool.sides, pool.rerolls, pool.once)
    last = _die({face: chance for face, chance in faces.items() if not pool.explodes_on(face)})
    if not pool.explodes:
        return _kept(pool, last, pool.count, pool.keep)
    exploded = _die({face: chance for face, chance in faces.items() if pool.explodes_on(face)})
    if pool.compounds:
        die = tables.added(_some_of(exploded, _explosions(1, pool.explosion_chance)), last)
        return _kept(pool, die, pool.count, pool.keep)
    weights = _explosions(pool.count, pool.explosion_chance)
    if not pool.selects:
        return tables.added(_kept(pool, last, pool.count, pool.count), _some_of(_scored(pool, exploded), weights))
    if len(weights) > _MOST_CASES:
        return replace(last, seconds=inf)
    cases = []
    for extras in range(len(weights)):
        keep = pool.keep + (extras if pool.keeps_extras else 0)
        high = min(extras, keep) if pool.highest else max(keep - pool.count, 0)
        cases.append(tables.added(_kept(pool, exploded, extras, high), _kept(pool, last, pool.count, keep - high)))
    span = (pool.keep + (len(weights) if pool.keeps_extras else 0)) * max(pool.score(pool.sides), 1)
    return _mixed(cases, weights, span)


def _die(chances: Mapping[int, float]) -> Plan:
    """Plan a die that is known to show one of these faces."""
    weights = np.array(list(chances.values()))
    return tables.known(Totals(np.array(list(chances), dtype=np.int64), weights / weights.sum()))


def _explosions(count: int, chance: float) -> list[float]:
    """Return the chance of each number of explosions among `count` dice: the negative binomial distribution."""
    weights: list[float] = []
    while (extras := len(weights)) <= count * chance / (1 - chance) or weights[-1] > tables.NEGLIGIBLE:
        ways = lgamma(count + extras) - lgamma(count) - lgamma(extras + 1)
        weights.append(exp(ways + extras * log(chance) + count * log(1 - chance)))
    return weights


def _some_of(die: Plan, weights: Sequence[float]) -> Plan:
    """Plan the sum of a random number of dice, by Horner's rule. `weights` has the chance of each number from 0."""
    one = die.work()
    top = int(one.totals[-1])
    if len(one.totals) == 1:
        return tables.known(tables.gathered(np.arange(len(weights), dtype=np.int64) * top, np.array(weights)))
    span = top * len(weights)

    def work() -> Totals:
        chances, face = np.zeros(1), np.bincount(one.totals, one.chances).astype(np.float64)
        for weight in reversed(weights):
            chances = tables.convolve(chances, face)
            chances[0] += weight
        return tables.table_from(0, 1, chances)

    return Plan(span + 1, 1, span, len(weights) * (CALL + span * (CELL + top * MULTIPLY)), work)


def _scores(pool: Pool, table: Totals) -> list[int]:
    return [pool.score(value) for value in table.totals.tolist()]


def _scored(pool: Pool, die: Plan) -> Plan:
    def work() -> Totals:
        table = die.work()
        return tables.gathered(np.array(_scores(pool, table), dtype=np.int64), table.chances)

    span = die.span if pool.success is None else 1
    return Plan(min(die.size, span + 1), 1, span, die.seconds + CALL + die.size * _A_SCORE, work)


def _kept(pool: Pool, die: Plan, count: int, keep: int) -> Plan:
    """Plan the sum of the scores of the best `keep` dice among `count`."""
    scored = _scored(pool, die)
    if keep in (0, count):
        return tables.repeated(scored, keep)
    span = keep * scored.span

    def work() -> Totals:
        table, order = die.work(), -1 if pool.highest else 1
        scores = _scores(pool, table)
        least = min(scores)
        chances = _best([score - least for score in scores[::order]], table.chances[::order], count, keep)
        return tables.table_from(keep * least, 1, chances)

    seconds = die.size * keep * (3 * CALL + count * 3 * CELL + keep * (CALL / 4 + span * CELL / 8))
    return Plan(span + 1, 1, span, scored.seconds + seconds, work)


def _best(scores: Sequence[int], chances: Chances, count: int, keep: int) -> Chances:
    """Return the chance of each total of the kept dice, given each face's score and chance, the best face first.

    Going down the faces, `placed[n]` holds the totals where exactly n dice have shown a better one.
    """
    width = keep * max(scores) + 1
    placed, done = np.zeros((keep, width)), np.zeros(width)
    placed[0, 0] = 1
    remaining = [*np.cumsum(chances[::-1])[::-1].tolist(), 0.0]
    binomial = _binomial(count)
    for at, score in enumerate(scores):
        after = np.zeros((keep, width))
        for before in range(keep):
            shows = binomial(count - before, chances[at] / remaining[at], remaining[at + 1] / remaining[at])
            for more in range(keep - before):
                after[before + more, more * score :] += shows[more] * placed[before, : width - more * score]
            rest = (keep - before) * score
            done[rest:] += shows[keep - before :].sum() * placed[before, : width - rest]
        placed = after
    return done


def _binomial(most: int) -> Callable[[int, float, float], Chances]:
    """Return a function that gives the chance of each number of hits among some dice."""
    log_factorials = np.array([lgamma(number + 1) for number in range(most + 1)])

    def chances(dice: int, hit: float, miss: float) -> Chances:
        hits = np.arange(dice + 1)
        if not miss:
            return np.array([0.0] * dice + [1.0])
        ways = log_factorials[dice] - log_factorials[hits] - log_factorials[dice - hits]
        weights: Chances = np.exp(ways + hits * log(hit) + (dice - hits) * log(miss))
        return weights

    return chances


def _mixed(cases: Sequence[Plan], weights: Sequence[float], span: int) -> Plan:
    def work() -> Totals:
        found = [case.work() for case in cases]
        chances = [table.chances * weight for table, weight in zip(found, weights, strict=True)]
        return tables.gathered(np.concatenate([table.totals for table in found]), np.concatenate(chances))

    size = sum(case.size for case in cases)
    seconds = sum(case.seconds + 50 * CALL for case in cases) + size * SORTED_PAIR
    return Plan(min(size, span + 1), 1, span, seconds, work)
