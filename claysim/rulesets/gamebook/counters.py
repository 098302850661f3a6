"""The scores that a book adds to the sheet, and how each is written: `Fear 0/9 (death at its limit)`."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from claysim import dice
from claysim.api import Field, Number, Pick, Refused, Row, quoted

MOST_COUNTED = 999_999
_MOST_DICE = 30


class Tested(StrEnum):
    """How a score is tested."""

    UNDER = "tested as skill"
    LUCK = "tested as luck"
    ABOVE = "tested against a difficulty"


class Fatal(StrEnum):
    NEVER = "never fatal"
    AT_LIMIT = "death at its limit"
    AT_ZERO = "death at 0"


TESTED = Pick(
    "Tested",
    among={Tested.UNDER: "As skill", Tested.LUCK: "As luck", Tested.ABOVE: "Against a difficulty"},
    help="As skill: 2d6 at or under it. As luck: the same, and it drops by 1. Or 2d6 plus it must beat a difficulty",
)
FATAL = Pick("Death", among={Fatal.NEVER: "Never", Fatal.AT_LIMIT: "At its limit", Fatal.AT_ZERO: "At 0"})

AMOUNT = r"[+\-−]?(?:\d*d\d+(?: ?[+\-−] ?\d+)?|\d+)"
_TRAIT = "|".join((*Tested, *Fatal))
_WRITTEN = re.compile(
    rf"(?P<name>.*?[^ :=])[ :=]{{1,3}}(?P<start>{AMOUNT})(?: ?/ ?(?P<limit>{AMOUNT}))?"
    rf"(?: \((?P<traits>(?:{_TRAIT})(?:, ?(?:{_TRAIT}))?)\))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Amount(Field):
    """A number or dice, which may be left empty. Unlike damage it may be 0."""

    def read(self, text: str) -> str:
        if not text.strip():
            return ""
        expression = dice.parse(text)
        if expression.high is None or expression.count > _MOST_DICE or max(expression.high, -expression.low) > 10_000:
            raise Refused(f"{quoted(text)} is too large for a score")
        if not re.fullmatch(AMOUNT, expression.text):
            raise Refused(f"{quoted(text)} is not a number, or dice such as 2d6+6")
        return expression.text


def split_score(text: str) -> tuple[str, str]:
    found = _WRITTEN.fullmatch(text)
    return (found["name"], " " + text[found.start("start") :]) if found else (text, "")


def score_cells(suffix: str) -> dict[str, str]:
    """Read what follows a score's name into `start`, `limit`, `test` and `fatal`."""
    if (found := _WRITTEN.fullmatch(f"score {suffix.strip()}")) is None:
        return {"start": suffix}
    traits = [trait.strip().casefold() for trait in (found["traits"] or "").split(",") if trait]
    cells = {"test" if trait in tuple(Tested) else "fatal": trait for trait in traits}
    return cells | {"start": found["start"], "limit": found["limit"] or ""}


def score_suffix(start: object, limit: object, test: Tested, fatal: Fatal) -> str:
    traits = [trait for trait in (test, fatal) if trait not in (Tested.UNDER, Fatal.NEVER)]
    return f" {start}" + ("" if limit in (None, "") else f"/{limit}") + (f" ({', '.join(traits)})" if traits else "")


class Counter(Row, frozen=True, kw_only=True):
    value: Annotated[int, Number("Value", low=-MOST_COUNTED, high=MOST_COUNTED)] = 0
    limit: Annotated[int | None, Number("Limit", high=MOST_COUNTED, blank="None")] = None
    test: Annotated[Tested, TESTED] = Tested.UNDER
    fatal: Annotated[Fatal, FATAL] = Fatal.NEVER
    roll: Annotated[str, Amount("To roll")] = ""  # dice that are still to be thrown for its value
    limit_roll: Annotated[str, Amount("Limit to roll")] = ""

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return split_score(text)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        cells = score_cells(suffix)
        start, limit = cells.pop("start"), cells.pop("limit", "")
        cells["roll" if "d" in start.casefold() else "value"] = start
        cells["limit_roll" if "d" in limit.casefold() else "limit"] = limit
        return cls.from_cells(cells | {"name": name})

    def suffix(self) -> str:
        return score_suffix(self.roll or self.value, self.limit_roll or self.limit, self.test, self.fatal)

    def shows(self, key: str) -> bool:
        return key not in ("roll", "limit_roll") or bool(getattr(self, key))

    @property
    def unrolled(self) -> bool:
        return bool(self.roll or self.limit_roll)

    @property
    def kills(self) -> bool:
        """Whether it stands where the book says that the hero dies."""
        if self.unrolled or self.fatal == Fatal.NEVER:
            return False
        return self.value <= 0 if self.fatal == Fatal.AT_ZERO else self.limit is not None and self.value >= self.limit
