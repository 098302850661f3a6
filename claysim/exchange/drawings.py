"""Draws tables and tournament brackets as monospaced text."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

_LONGEST_NAME = 16  # in a bracket, which must fit across a forum's page


@dataclass(frozen=True)
class TextGrid:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: tuple[int, ...] = ()  # the left-aligned columns; the others hold numbers


@dataclass(frozen=True)
class BracketNode:
    """A node of a bracket: who holds the place, and the two who fought for it."""

    name: str
    feeders: tuple["BracketNode", ...] = ()
    out: bool = False  # they lost the next bout


def display_width(text: str) -> int:
    """Return the number of monospaced columns that text takes. Chinese and emoji take two, and an accent none."""
    seen = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in seen)


def drawn_grid(grid: TextGrid) -> str:
    widths = [max(map(display_width, column)) for column in zip(grid.headings, *grid.rows, strict=True)]

    def drawn(cells: Sequence[str]) -> str:
        padded = ((cell, " " * (width - display_width(cell))) for cell, width in zip(cells, widths, strict=True))
        return "  ".join(cell + pad if at in grid.words else pad + cell for at, (cell, pad) in enumerate(padded))

    return "\n".join(drawn(cells).rstrip() for cells in (grid.headings, ["─" * each for each in widths], *grid.rows))


def drawn_bracket(final: BracketNode) -> str:
    levels = [[final]]
    while feeders := [feeder for branch in levels[-1] for feeder in branch.feeders]:
        levels.append(feeders)
    widths = [max(display_width(_short(branch.name)) for branch in level) + 5 for level in levels]
    lines, _ = _drawn(final, widths)
    return textwrap.dedent("\n".join(line.rstrip(" ─") for line in lines))


def _drawn(branch: BracketNode, widths: Sequence[int]) -> tuple[list[str], int]:
    """Draw a branch and its feeders. Return the lines, and the index of the line that has the branch's name."""
    name = f" {_short(branch.name)} "
    own, blank = name + "─" * (widths[0] - 2 - display_width(name)), " " * widths[0]
    if not branch.feeders:
        return [" " * sum(widths[1:]) + f"  {own}"], 0
    (upper, top), (lower, bottom) = (_drawn(feeder, widths[1:]) for feeder in branch.feeders)
    lines, bottom = [*upper, " " * sum(widths[1:]), *lower], len(upper) + 1 + bottom
    middle = (top + bottom) // 2
    joints = dict.fromkeys(range(top, bottom), "│") | {top: "┐", bottom: "┘"}
    joints = {at: joint.ljust(widths[0]) for at, joint in joints.items()} | {middle: f"├─{own}"}
    return [line + joints.get(at, blank) for at, line in enumerate(lines)], middle


def _short(name: str) -> str:
    if display_width(name) <= _LONGEST_NAME:
        return name
    while display_width(name) >= _LONGEST_NAME:
        name = name[:-1]
    return f"{name}…"
