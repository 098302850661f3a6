"""Reads dice notation: pools and numbers, with arithmetic, brackets and labels."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from claysim.dice.expression import OPERATORS, Expression, Operation
from claysim.dice.modifiers import check_size, read_pool, throws_of_a_die
from claysim.errors import Refused, quoted

MOST_DICE = 1_000
MOST_THROWS = 10_000  # on average, with rerolls and explosions
LONGEST_TEXT = 500
DEEPEST = 20  # brackets within brackets, or operations within operations
LARGEST_TOTAL = 10**15

REPEATS = re.compile(r"\s*+([0-9]++)\s*#\s*+(?=[-+*/x×(\s0-9]*+(?:d\s*[0-9%f]|m(?:in|ax)\s*\())", re.IGNORECASE)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_LABEL = re.compile(r"(?<=[^-+*/(\s,])\s*+\[[^\[\]]*\]|#.*", re.DOTALL)
_EXPLODING_X = re.compile(r"x(?:$|[o<>=]|\+)")  # as in Foundry's 3d6x+2
# What other rollers put after dice, and how it is written here.
_FOREIGN = (
    (re.compile(r"(?:xo?|e|ie)(?: ?[<>=]*[0-9]+)?"), "For exploding dice, write 3d6!. To multiply, write 3d6x10."),
    (re.compile(r"c[sf].*"), "Criticals and fumbles are not marked, so leave it out."),
    (re.compile(r"(?:with )?(?:dis)?adv.*|dis"), "Advantage goes with a single d20. For other dice, write 2d6kh1."),
    (re.compile(r"[^\W\d]{3}.*"), "A label goes after a #, as in 1d20+5 # to hit."),
)
_NUMBER = re.compile(r"[0-9]+(?![0-9]| [0-9]|[a-wyz])")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read an expression such as "2d6+3", or raise `Refused` with the reason."""
    if not text.strip():
        raise Refused("There is nothing to roll. Type some dice, such as 2d6+3.")
    try:
        return _expression(" ".join(text.split()))
    except Refused as cause:
        raise Refused(f"{quoted(text)} cannot be rolled. {cause}") from None


def unlabelled(text: str) -> str:
    """Return notation in lower case, with plain signs and without its labels."""
    return " ".join(_LABEL.sub(" ", text).lower().translate(_PLAIN_SIGNS).split())


def _expression(text: str) -> Expression:
    _check_length(text)
    if REPEATS.match(text):
        raise Refused("One total is needed here. A roll can be repeated on the Dice page, or with the roll command.")
    expression = _Parser(unlabelled(text)).whole()
    check_size(expression.bonus)
    if expression.operations:
        _check_totals(expression)
    if sum(pool.count * throws_of_a_die(pool) for pool in expression.all_pools) > MOST_THROWS:
        raise Refused(f"Its rerolls and explosions would throw more than {MOST_THROWS:,} dice, on average.")
    if "(" in text or not expression.simple:
        _check_length(expression.text)  # which multiplying out has lengthened
    return replace(expression, text=text) if _LABEL.search(text) else expression


def _check_length(text: str) -> None:
    if len(text.replace(" ", "")) > LONGEST_TEXT:
        raise Refused(f"It is longer than {LONGEST_TEXT} characters.")


class _Parser:
    """A recursive-descent parser of sums, products and brackets."""

    def __init__(self, line: str) -> None:
        self._line, self._at, self._depth = line, 0, 0
        self._last = ""  # the latest sign or bracket

    def whole(self) -> Expression:
        expression = self._sum()
        if not (rest := self._line[self._at :].strip()):
            return expression
        if rest[0] == ")":
            raise Refused("A bracket is closed that was never opened.")
        if rest[0] in "<>=":
            raise Refused("Successes are counted die by die. Put the target straight after the dice, as in 5d10>=8.")
        usual = "After dice may come +3, *10, /2, kh3, r1, >=8 or an !."
        hint = next((hint for spelling, hint in _FOREIGN if spelling.fullmatch(re.split(r"[-+]", rest)[0])), usual)
        raise Refused(f"{quoted(rest)} is not understood. {hint}")

    def _take(self, *signs: str) -> str:
        at = self._at + (1 if self._line.startswith(" ", self._at) else 0)
        sign = next((sign for sign in signs if self._line.startswith(sign, at)), "")
        self._at, self._last = at + len(sign), sign or self._last
        return sign

    def _signed(self, read: Callable[[], Expression]) -> Expression:
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign == "-"
        return _scaled(read(), -1) if negative else read()

    def _sum(self) -> Expression:
        terms = [self._signed(self._product)]
        while self._line[self._at :].lstrip().startswith(("+", "-")):
            terms.append(self._signed(self._product))
        pools = [pool for term in terms for pool in term.pools]
        _check_count(sum(term.count for term in terms))
        operations = [operation for term in terms for operation in term.operations]
        return Expression.of(pools, sum(term.bonus for term in terms), operations)

    def _product(self) -> Expression:
        product = self._factor()
        while not _EXPLODING_X.match(self._line, self._at) and (sign := self._take("*", "x", "/")):
            product = _combined("/" if sign == "/" else "*", product, self._signed(self._factor))
        return product

    def _factor(self) -> Expression:
        if opening := self._take("(", "floor(", "min(", "max(", "min (", "max ("):
            return self._bracketed(opening.strip(" ("))
        if found := read_pool(self._line, self._at):
            pool, self._at = found
            _check_count(pool.count)
            return Expression.of([pool], 0)
        if number := _NUMBER.match(self._line, self._at):
            self._at = number.end()
            return Expression.of([], check_size(int(number[0])))
        if word := re.split(r"[-+*/(),]", self._line[self._at :])[0]:
            raise Refused(f"{quoted(word)} is neither dice nor a whole number. Dice are written as in 2d6+3.")
        raise Refused(
            f"Dice or a number must follow the {self._last}." if self._last else "Start with dice, as in 2d6."
        )

    def _bracketed(self, function: str) -> Expression:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refused(f"Brackets can be nested {DEEPEST} deep at most.")
        inner = self._sum()
        if function in OPERATORS and not self._line[self._at :].lstrip().startswith(","):
            raise Refused(f"{function} needs two or more amounts, as in {function}(1d6, 1d8).")
        while function in OPERATORS and self._take(","):
            inner = _combined(function, inner, self._sum())
        if not self._take(")"):
            rest = self._line[self._at :]
            raise Refused(f"{quoted(rest)} is not understood." if ")" in rest else "A bracket is never closed.")
        self._depth -= 1
        return inner


def _check_count(count: int) -> None:
    if count > MOST_DICE:
        raise Refused(f"At most {MOST_DICE:,} dice can be rolled at once.")


def _scaled(expression: Expression, times: int) -> Expression:
    if not times and expression.count:
        raise Refused("Multiply dice by a whole number other than 0, as in 2d6*10.")
    pools = [replace(pool, times=check_size(pool.times * times)) for pool in expression.pools]
    operations = [replace(each, times=check_size(each.times * times)) for each in expression.operations]
    return Expression.of(pools, expression.bonus * times, operations)


def _combined(name: str, left: Expression, right: Expression) -> Expression:
    if name == "/" and right.bounds[0] <= 0 <= right.bounds[1]:
        raise Refused(f"Dividing by {right} could mean dividing by 0." if right.count else "It divides by 0.")
    if not left.count and not right.count:
        return Expression.of([], OPERATORS[name](left.bonus, right.bonus))
    if name == "*" and not (left.count and right.count):
        return _scaled(left, right.bonus) if left.count else _scaled(right, left.bonus)
    check_size(max(abs(left.bonus), abs(right.bonus)))
    combined = Expression.of([], 0, [Operation(name, left, right)])
    if _depth(combined) > DEEPEST:
        raise Refused(f"At most {DEEPEST} divisions, products, mins and maxes can build on each other.")
    _check_totals(combined, left, right)
    return combined


def _check_totals(*expressions: Expression) -> None:
    if any(abs(bound) > LARGEST_TOTAL for expression in expressions for bound in expression.bounds):
        raise Refused("Its total could be too large.")


def _depth(expression: Expression) -> int:
    return max((1 + max(_depth(each.left), _depth(each.right)) for each in expression.operations), default=0)
