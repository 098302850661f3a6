"""The exact odds of every total of an expression."""

from math import fsum

import msgspec

from claysim.dice.expression import Expression
from claysim.dice.pool import Pool
from claysim.errors import Refused, quoted

_MOST_SECONDS = 2.0
_TAIL = 1e-13


class Distribution(msgspec.Struct, frozen=True):
    """The chance of each total, in ascending order.

    `cut` says that the endless tail of exploding dice, less likely than 1e-12 in all, was left off; the mean counts it.
    A total too unlikely for a float to hold, such as 1000d6 showing all ones, is not listed either.
    """

    odds: dict[int, float]
    mean: float
    cut: bool = False

    def at_least(self, total: int) -> float:
        """Return the chance of this total or more."""
        if total <= next(iter(self.odds)):
            return 1.0
        return min(1.0, fsum(chance for other, chance in self.odds.items() if other >= total))


def distribution(expression: Expression) -> Distribution:
    """Work out the odds, or refuse at once if that would take more than a moment."""
    # Imported late because numpy would slow every start of the app.
    from claysim.dice import planning

    plan = planning.plan(expression)
    if plan.seconds > _MOST_SECONDS:
        raise Refused(f"{quoted(expression.text)} is too large to work out the exact odds. It can still be rolled.")
    table = plan.work()
    if expression.simple and all(pool.keep == pool.count for pool in expression.pools):
        # A formula gives 2d6 a mean of 7.0, where a sum of floats may be off in the last digit.
        mean = expression.bonus + fsum(_mean(pool) for pool in expression.pools)
    else:
        mean = fsum((table.totals * table.chances).tolist())
        mean = 0.0 if abs(mean) < _TAIL else mean  # 4dF would otherwise have a mean of −0.00
    signs = {pool.times > 0 for pool in expression.pools if pool.endless}
    if any(operation.endless for operation in expression.operations):
        signs = {expression.bounds[1] > 0, expression.low >= 0}
    table = table.without_tails(low=_TAIL if False in signs else 0, high=_TAIL if True in signs else 0)
    return Distribution(dict(zip(table.totals.tolist(), table.chances.tolist(), strict=True)), mean, cut=bool(signs))


def _mean(pool: Pool) -> float:
    doubled = pool.times * pool.count * (pool.sides + 1)
    return doubled * pool.sides / (2 * (pool.sides - 1)) if pool.explodes else doubled / 2
