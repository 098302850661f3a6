"""What a person asks a dice roller for: an expression, how often to roll it, and what else they may have meant."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from claysim.dice.chat import plain_notation
from claysim.dice.expression import Expression, Throw
from claysim.dice.notation import MOST_DICE, REPEATS, parse, unlabelled
from claysim.dice.pool import FaceTest, Pool
from claysim.errors import Refused, quoted

MOST_REPEATS = 100
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 3, 2, 100)


@dataclass(frozen=True)
class OtherReading:
    how_read: str  # a sentence on the reading that was taken
    meaning: str  # of the other one, to follow "For"
    dice: str

    def __str__(self) -> str:
        return f"{self.how_read} For {self.meaning}, roll {self.dice}."


@dataclass(frozen=True)
class RollRequest:
    expression: Expression
    repeats: int = 1
    other: OtherReading | None = None

    @property
    def text(self) -> str:
        return f"{self.repeats}#{self.expression}" if self.repeats > 1 else self.expression.text

    def roll(self, face: Callable[[int], int]) -> list[Throw]:
        return [self.expression.roll(face) for _ in range(self.repeats)]


def read_request(text: str) -> RollRequest:
    """Read notation that may be repeated, as in `6#4d6kh3`.

    >>> read_request("6#4d6d1").text, read_request("2-8").other.dice
    ('6#4d6kh3', '2d4')
    """
    text = plain_notation(text)
    expression, repeats = _expression_and_repeats(text)
    body = text.partition("#")[2] if REPEATS.match(text) else text
    prefix = f"{repeats}#" if repeats > 1 else ""
    with suppress(Refused):  # the other reading may be past a limit
        for other in _other_readings(unlabelled(body).replace(" ", ""), expression):
            _expression_and_repeats(prefix + other.dice)
            return RollRequest(expression, repeats, OtherReading(other.how_read, other.meaning, prefix + other.dice))
    return RollRequest(expression, repeats)


def _expression_and_repeats(text: str) -> tuple[Expression, int]:
    if (repeated := REPEATS.match(text)) is None:
        return parse(text), 1
    expression, repeats = parse(text[repeated.end() :]), int(repeated[1][:9])
    if not 1 <= repeats <= MOST_REPEATS or repeats * expression.count > MOST_DICE:
        limit = f"Repeat from 1 to {MOST_REPEATS} times, with at most {MOST_DICE:,} dice in all."
        raise Refused(f"{quoted(text)} cannot be rolled. {limit}")
    return expression, repeats


def range_dice(low: int, high: int) -> str:
    """Return dice with this lowest and highest throw, and so the same average: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low >= high:
        raise Refused(f"{quoted(f'{low}-{high}')} is not a range from low to high")
    spread = high - low
    fits = [(spread // (sides - 1), sides) for sides in _USUAL_SIDES if spread % (sides - 1) == 0]
    exact = [fit for fit in fits if fit[0] == low and (fit[1] > 2 or low <= 2)]
    count, sides = exact[0] if exact else min((fit for fit in fits if fit[0] <= max(low, 1)), default=(1, spread + 1))
    return parse(f"{count}d{sides}{low - count:+}").text


def _other_readings(line: str, expression: Expression) -> Iterator[OtherReading]:
    if (span := re.fullmatch(r"([0-9]+)-([0-9]+)", line)) and expression.bonus < 0:
        low, high = int(span[1]), int(span[2])
        yield OtherReading(f"{line} is read as {low} minus {high}.", f"{low} to {high}", range_dice(low, high))
    if (times := re.fullmatch(r"([0-9]+)x(.*d.*)", line)) and int(times[1]) > 1:
        how = f"{line} is read as one roll, multiplied by {times[1]}."
        yield OtherReading(how, f"{times[1]} separate rolls", f"{times[1]}#{times[2]}")
    if digits := re.search(r"(?<![0-9])1?d(([468])\2{1,2})(?![0-9])(?=$|[-+])", line):
        dice = "+".join(f"1d{digits[2]}*{10**place}" for place in reversed(range(len(digits[1]))))
        other = parse(f"{line[: digits.start()]}({dice}){line[digits.end() :]}").text
        yield OtherReading(
            f"d{digits[1]} is read as one die of {digits[1]} sides.", f"a d{digits[2]} for each digit", other
        )
    if (summed := re.sub(r"cs[<>=]+[0-9]+", "", line)) != line:
        yield OtherReading("cs is read as counting successes, and not as marking criticals.", "the total", summed)
    for at, pool in enumerate(expression.pools):
        for how, meaning, meant in _other_pools(pool):
            pools = [*expression.pools[:at], meant, *expression.pools[at + 1 :]]
            yield OtherReading(how, meaning, Expression.of(pools, expression.bonus, expression.operations).text)


def _other_pools(pool: Pool) -> Iterator[tuple[str, str, Pool]]:
    """Yield what a pool means to other rollers, where they disagree."""
    if pool.explodes_from and pool.success is None:
        counting = replace(pool, explodes_from=None, success=FaceTest(">=", pool.explodes_from))
        yield f"Every face from {pool.explodes_from} up explodes.", "counting those faces as successes", counting
    if pool.success and pool.success.sign in ("<", ">"):
        number, wider = pool.success.number, FaceTest(f"{pool.success.sign}=", pool.success.number)
        yield f"A face of {number} is not counted as a success.", "counting it too", replace(pool, success=wider)
    if len(pool.rerolls) == 1 and (test := pool.rerolls[0]).sign in ("<", ">"):
        wider = FaceTest(f"{test.sign}=", test.number)
        yield f"A face of {test.number} is not rerolled.", "rerolling it too", replace(pool, rerolls=(wider,))
    if pool.explodes and pool.keep < pool.count and not pool.compounds:
        joined = replace(pool, compounds=True, keeps_extras=False)
        yield "Each extra die is kept or dropped on its own.", "adding it to the die that exploded", joined
