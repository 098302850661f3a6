"""Compares pasted posts with the sections that they should have.

A thread also holds replies, signatures and quotes. A line that looks like nothing in the posts is passed over,
and a section stands if one copy of it is whole and no copy says anything false.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from claysim.exchange.drawings import BracketNode, TextGrid
from claysim.exchange.markups import row_as_line
from claysim.exchange.posts import Section, tidied
from claysim.library.tournaments import weekly
from claysim.library.tournaments.explanations import INTRODUCTION, NOTES
from claysim.library.tournaments.sections import ON_MARGIN
from claysim.library.verifying.claims import Pasted

_LONGEST_SHOWN = 200  # characters of a line, in a problem
# Formats draw dice and tables differently, and a forum may curl quotation marks.
_ALIKE = str.maketrans("[]()|‘’“”", "     ''\"\"")
_EARLIER_ON_MARGIN = re.compile(r"on margin [+-]?\d+$")  # as posts that are already published put it
_DICE = re.compile(r"\[\d+\]")
# Sections that only explain, that later results may outdate, or that are checked elsewhere.
_UNCHECKED = re.compile(
    rf"{INTRODUCTION}|{NOTES}|{weekly.NEXT}: .+|{weekly.SO_FAR}|.+: results so far|Standings|Bracket|Done by hand"
    r"|Round (?:of )?\d+|Final|(?:Semi|Quarter)-finals"
)


@dataclass
class Expected:
    """A section that the posts should have, and what was found of it."""

    heading: str
    lines: Sequence[Sequence[str]]  # each in every way that a format may put it
    posted: bool = False
    whole: bool = False
    false: str = ""  # the first thing that a copy gets wrong
    gap: str = ""  # where the first copy that is not whole breaks off

    @classmethod
    def of(cls, section: Section) -> "Expected":
        heading, body = section
        assert not isinstance(body, BracketNode)
        if isinstance(body, TextGrid):
            return cls(heading, [(" ".join(row).strip(), str(row_as_line(body, row))) for row in body.rows])
        return cls(heading, [(part,) for line in body for part in str(line).splitlines() if part.strip()])

    @property
    def problem(self) -> str:
        """What is wrong with the section, if it was posted."""
        return self.false or ("" if self.whole else self.gap)


def compare(pasted: Pasted, sections: Sequence[Expected], names: Iterable[str]) -> None:
    """Fill in what the pasted lines have of each section."""
    by_heading = {key_of(section.heading): section for section in sections}
    known = _KnownLines(sections, names)
    copy: _Copy | None = None
    for number, readings in enumerate(pasted, 1):
        keys = set(map(key_of, readings))
        if copy is not None and copy.takes(keys):
            continue
        section = next((by_heading[key] for key in keys if key in by_heading), None)
        if section is not None or any(map(_UNCHECKED.fullmatch, readings)):
            # A reply that only looks like a heading may stand between two parts of a section.
            if section is None and copy is not None and not copy.ended:
                copy.interrupted = True
                continue
            if copy is not None:
                copy.close()
            copy = None if section is None else _Copy(section)
        elif copy is not None:
            copy.meet(number, readings, keys, known)
    if copy is not None:
        copy.close()


class _KnownLines:
    """The lines that the posts should have, and their shapes: the same lines with any names and numbers."""

    def __init__(self, sections: Sequence[Expected], names: Iterable[str]) -> None:
        longest_first = sorted(filter(None, map(key_of, names)), key=len, reverse=True)
        self._name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
        self.keys = {key_of(way) for section in sections for ways in section.lines for way in ways}
        self._shapes = set(map(self._shape, self.keys))

    def resembles(self, keys: Iterable[str]) -> bool:
        return any(self._shape(key) in self._shapes for key in keys)

    def tells_a_throw(self, text: str) -> bool:
        return bool(_DICE.search(text) and self._name.match(key_of(text)))

    def _shape(self, key: str) -> str:
        return re.sub(r"\d+", "0", self._name.sub("\0", key))


class _Copy:
    """One copy of a section among the pasted lines, followed from its heading on."""

    def __init__(self, section: Expected) -> None:
        section.posted = True
        self.interrupted = False
        self._section, self._at, self._suspect = section, 0, ""
        self._keys = [set(map(key_of, ways)) for ways in section.lines]
        self._own = set().union(*self._keys)

    @property
    def ended(self) -> bool:
        return self._at == len(self._keys)

    def takes(self, keys: set[str]) -> bool:
        """Move on if a line is the one that comes next."""
        if self.ended or keys.isdisjoint(self._keys[self._at]):
            return False
        self._at, self.interrupted = self._at + 1, False
        return True

    def meet(self, number: int, readings: Sequence[str], keys: set[str], known: _KnownLines) -> None:
        """Judge a line that is not the one that comes next."""
        said = next((each for each in readings if known.resembles([key_of(each)])), min(readings, key=len))
        if self.interrupted or not (known.resembles(keys) or (not self.ended and known.tells_a_throw(said))):
            return
        wrong = f"line {number:,} says {shown(said)}"
        if self.ended:
            if keys.isdisjoint(known.keys):
                self._section.false = self._section.false or f"{wrong}, which did not happen"
            return
        self._suspect = self._suspect or f"{wrong}, and should say {self._next()}"
        # One of the section's own lines, out of turn, may be a quote that skips some.
        if keys.isdisjoint(self._own):
            self._section.false = self._section.false or self._suspect

    def close(self) -> None:
        self._section.whole |= self.ended and not self._suspect
        missing = "" if self.ended else f"the line {self._next()} is missing or changed"
        self._section.gap = self._section.gap or self._suspect or missing

    def _next(self) -> str:
        return shown(self._section.lines[self._at][0])


def key_of(text: str) -> str:
    """Return a line as it is compared, without what differs between formats."""
    return _EARLIER_ON_MARGIN.sub(ON_MARGIN, tidied(text.translate(_ALIKE)))


def shown(text: str) -> str:
    return f"“{text[:_LONGEST_SHOWN]}{'…' if len(text) > _LONGEST_SHOWN else ''}”"
