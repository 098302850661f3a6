"""Plans the odds of a whole expression from those of its pools and operations."""

from dataclasses import replace
from functools import reduce

import numpy as np

from claysim.dice import pool_tables, tables
from claysim.dice.expression import Expression, Operation
from claysim.dice.tables import Plan, Totals

_LISTED_TOTAL = 300e-9  # seconds
_OPERATORS: dict[str, np.ufunc] = {"*": np.multiply, "/": np.floor_divide, "min": np.minimum, "max": np.maximum}


def plan(expression: Expression) -> Plan:
    whole = _sum(expression)
    return replace(whole, seconds=whole.seconds + whole.size * _LISTED_TOTAL)


def _sum(expression: Expression) -> Plan:
    parts = [
        tables.scaled(tables.simple_pool(pool) if pool.simple else pool_tables.plan(pool), pool.times)
        for pool in expression.pools
    ]
    parts += (tables.scaled(_operation(operation), operation.times) for operation in expression.operations)
    parts.sort(key=lambda part: part.step)
    return reduce(tables.added, parts, replace(tables.constant(expression.bonus), step=parts[0].step if parts else 1))


def _operation(operation: Operation) -> Plan:
    left, right = _sum(operation.left), _sum(operation.right)
    low, high = sorted(end // operation.times for end in operation.extremes)

    def work() -> Totals:
        # The far tail of exploding dice is dropped where it passes what they can throw, which keeps within 64 bits.
        first, second = left.work().within(*operation.left.bounds), right.work().within(*operation.right.bounds)
        totals = _OPERATORS[operation.name].outer(first.totals, second.totals)
        return tables.gathered(totals, np.outer(first.chances, second.chances))

    pairs = left.size * right.size
    return Plan(
        min(pairs, high - low + 1), 1, high - low, left.seconds + right.seconds + pairs * tables.SORTED_PAIR, work
    )
