"""A line of a bestiary, with what its layout says about it."""

from dataclasses import dataclass
from typing import NamedTuple

BOLD, END_BOLD = "\x01", "\x02"  # stand in a line's text where its bold type starts and ends
_UNMARKED = str.maketrans("", "", BOLD + END_BOLD)


class LabelledValue(NamedTuple):
    label: str
    value: str
    key: str = ""  # the sheet's field, if the label has one


@dataclass(frozen=True, slots=True)
class PageLine:
    text: str
    heading: int = 0  # its level, from 1, if it is one
    opens: bool = False  # it starts a paragraph
    data: bool = False  # it is from front matter, which the page below may repeat
    cells: tuple[str, ...] = ()  # if it is a row of a table
    pairs: tuple[LabelledValue, ...] = ()
    name: str = ""  # of a monster whose figures start on this line
    variant: str = ""  # the heading of its column, in a table of several kinds of one monster
    flags: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        return unmarked(self.text)


def unmarked(text: str) -> str:
    return " ".join(text.translate(_UNMARKED).split())
