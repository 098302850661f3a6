"""How a game describes a printed sheet of its own."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Lines:
    """A list, with room for at least so many entries."""

    entries: tuple[str, ...]
    room: int = 0
    numbered: bool = False


@dataclass(frozen=True)
class Ticks:
    choices: tuple[str, ...]
    ticked: tuple[str, ...]


@dataclass(frozen=True)
class EmptyTable:
    """A table to fill in by hand."""

    columns: tuple[str, ...]
    rows: int


# By heading: values with their labels, a list, ticks, a table or prose. The first section's values are printed large.
PrintedSections = Mapping[str, Mapping[str, str] | list[str] | Lines | Ticks | EmptyTable | str]


@dataclass(frozen=True)
class PrintedForm:
    """A layout with its own title and credit, which serves for pages and cards, filled and blank."""

    title: str
    credit: str
    sections: PrintedSections
