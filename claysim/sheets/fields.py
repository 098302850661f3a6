"""The kinds of field. Each reads what a person typed, and writes text that reads back the same."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any

import msgspec

from claysim import dice
from claysim.errors import Refused, quoted

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_PLAIN_SIGNS = str.maketrans("−–－＋", "---+")
_WHOLE = re.compile(r"([+-]?\d{1,12})(?:[.,]0{1,2}|[.,]0{4,})?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[eE]\+\d\d")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ '’])\d{3}(?:\1\d{3})*")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?\d{1,3}[.,]\d{3}")


def _in_digits(number: str) -> str:
    """Rewrite `1 200` or `1.2E+03` in plain digits."""
    if _SCIENTIFIC.fullmatch(number):
        return str(float(number.replace(",", ".")))
    return re.sub(r"[ '’]", "", number) if _GROUPED.fullmatch(number) else number


def fold_label(text: str) -> str:
    """Return a label without case, spacing or punctuation, so that `Initial_Health` matches `initial health`."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", text).casefold() if letter.isalnum())


@dataclass(frozen=True, eq=False)
class Field(ABC):
    label: str
    _: KW_ONLY
    help: str = ""
    section: str = ""
    aliases: tuple[str, ...] = ()  # other column headings that mean this field
    listed: bool = False  # has a column in the roster's table
    each: bool = False  # an option that may differ for one fighter

    @abstractmethod
    def read(self, text: str) -> Any:
        """Parse typed text, or raise `Refused` with a message that reads well after the field's label."""

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)

    def measure(self, value: Any) -> float | None:
        """Return the number that a value is sorted and compared by, if it has one."""
        return value if type(value) in (int, float) else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Field):
    most: int = 120
    lines: bool = False
    often_a_number: bool = False

    def read(self, text: str) -> str:
        text = text.replace("\ufeff", "")  # a byte-order mark comes along unseen with some pastes
        text = re.sub(r"\r\n?", "\n", text).strip() if self.lines else " ".join(text.split())
        if len(text) > self.most:
            raise Refused(f"{quoted(text)} is longer than {self.most:,} characters")
        if odd := _UNPRINTABLE.search(text):
            raise Refused(f"holds an unprintable character (U+{ord(odd[0]):04X})")
        # A spreadsheet saves an age of 31 as 31.0.
        if self.often_a_number and (whole := _WHOLE.fullmatch(text)):
            return whole[1]
        return text


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Field):
    low: int = 0
    high: int = 999
    ceiling: str = ""  # the field that this one may not exceed, as a current score has its initial one
    words: Mapping[str, int | None] = field(default_factory=dict)
    blank: str = ""  # what leaving it empty means, if it may be

    def read(self, text: str) -> int | None:
        # Not NFKC, which would read a 1 with footnote ² as 12.
        text = " ".join(text.split()).translate(_PLAIN_SIGNS)
        if text.casefold() in self.words:
            return self.words[text.casefold()]
        if not text and self.blank:
            return None
        if _THOUSANDS_OR_DECIMALS.fullmatch(text):
            raise Refused(f"{quoted(text)} could be thousands or decimals; write it without the separator")
        whole = _WHOLE.fullmatch(_in_digits(text))
        wanted = f"a whole number from {self.low:,} to {self.high:,}"
        if self.words:
            wanted = f"{', '.join(self.words)} or {wanted}"
        if whole is None or not self.low <= int(whole[1]) <= self.high:
            raise Refused(f"{quoted(text)} is not {wanted}" if text else f"needs {wanted}")
        return int(whole[1])

    def write(self, value: int | None) -> str:
        return next((word for word, meant in self.words.items() if meant == value), super().write(value))


@dataclass(frozen=True, eq=False, kw_only=True)
class Pick(Field):
    among: Mapping[Any, str]  # each member of a StrEnum, with its label
    spellings: Mapping[str, StrEnum] = field(default_factory=dict)
    blank: str = ""

    def read(self, text: str) -> StrEnum | None:
        if not text.strip() and self.blank:
            return None
        for member, label in self.among.items():
            if fold_label(text) in (fold_label(member), fold_label(label)):
                assert isinstance(member, StrEnum)
                return member
        for spelling, member in self.spellings.items():
            if fold_label(text) == fold_label(spelling):
                return member
        wanted = f"one of {', '.join(self.among)}"
        raise Refused(f"{quoted(text)} is not {wanted}" if text.strip() else f"needs {wanted}")


@dataclass(frozen=True, eq=False)
class Switch(Field):
    def read(self, text: str) -> bool:
        if text.strip().casefold() in ("true", "yes", "y", "on", "1"):
            return True
        if text.strip().casefold() in ("false", "no", "n", "off", "0"):
            return False
        raise Refused(f"{quoted(text)} is not true or false")

    def write(self, value: bool) -> str:
        return "true" if value else "false"


@dataclass(frozen=True, eq=False)
class Dice(Field):
    """An amount that is fixed or rolled, such as `2` or `1d6+1`."""

    def read(self, text: str) -> str:
        expression = dice.parse(text)
        if expression.high is not None and expression.high < 1:
            raise Refused(f"{quoted(text)} can never come to 1 or more")
        return expression.text


@dataclass(frozen=True, eq=False, kw_only=True)
class Recorded(Field):
    """A field that play writes and no form edits. In a cell it is JSON."""

    shape: Any

    def read(self, text: str) -> Any:
        try:
            return msgspec.json.decode(text.encode(errors="replace"), type=self.shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refused(f"{quoted(text)} is not as Claysim exported it ({error})") from None

    def write(self, value: Any) -> str:
        return msgspec.json.encode(value).decode() if value else ""
