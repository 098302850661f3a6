"""Gathers a bestiary's lines into blocks of figures, with the text between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from claysim.api import quoted
from claysim.rulesets.dungeon.notation.blocks import grids
from claysim.rulesets.dungeon.notation.blocks.labels import FIGURES, UNKNOWN, is_figure, key_of, labelled
from claysim.rulesets.dungeon.notation.blocks.lines import LabelledValue, PageLine
from claysim.rulesets.dungeon.notation.blocks.titles import is_name, is_page_number, is_subsection, on_its_own_line

_ONCE = frozenset(("ac", "hd", "name"))  # a second of these belongs to another monster
_UNFINISHED = re.compile(r"(?:[,/+×&]|\b(?:or|and|by|plus|to))$")
_ONE_VALUE = re.compile(r"[^:]+: [^:]+")
_LONGEST_JOINED = 1_000
_LONGEST_HEAD = 60


@dataclass
class FigureBlock:
    """Labelled lines that follow each other, and the lines between them and the block before."""

    before: list[PageLine]
    lines: list[PageLine] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)

    @property
    def pairs(self) -> list[LabelledValue]:
        return [pair for line in self.lines for pair in line.pairs]

    @property
    def headings(self) -> list[PageLine]:
        return [line for line in self.before if line.heading]

    @property
    def is_monster(self) -> bool:
        """Whether it has figures enough. A table of hit dice by age has not."""
        figures = {pair.key for pair in self.pairs if is_figure(pair.value) or len(pair.value) < 20}
        figures = {"ac" if key == "aac" else key for key in figures} & FIGURES
        return len(figures) > 1 and bool(figures & {"ac", "hd"}) and figures != {"hd", "max_hp"}

    def add(self, line: PageLine) -> None:
        self.lines.append(line)
        self.keys |= {pair.key for pair in line.pairs}


def blocks(lines: Iterable[PageLine]) -> list[FigureBlock]:
    """Return the blocks that are monsters, then an empty one with the lines after the last."""
    found: list[FigureBlock] = []
    loose: list[PageLine] = []
    for run in _rejoined(_runs(_with_pairs(lines))):
        loose += run.before
        if run.is_monster:
            found.append(replace(run, before=loose))
            loose = []
        else:
            loose += run.lines
    return _without_family_figures([*found, FigureBlock(loose)])


def _without_family_figures(found: list[FigureBlock]) -> list[FigureBlock]:
    """Take as prose the stat lines that introduce a family, whose members have whole blocks under lesser headings."""
    kept: list[FigureBlock] = []
    for block in found:
        below = next((line.heading for line in block.before if line.heading), 0) if len(block.lines) > 3 else 0
        first = len(kept) - 1
        while below and first > 0 and kept[first].lines[0].name and not kept[first].headings:
            first -= 1
        if below and kept and kept[first].lines[0].name and kept[first].headings:
            family = kept[first].headings[-1]
            if is_name(family) and family.heading < below:
                prose = [line for each in kept[first:] for line in (*each.before, *map(_as_prose, each.lines))]
                block = replace(block, before=prose + block.before)
                del kept[first:]
        kept.append(block)
    return kept


def _as_prose(line: PageLine) -> PageLine:
    return PageLine(line.text) if line.name else line


def _runs(lines: Iterable[PageLine]) -> Iterator[FigureBlock]:
    run, between = FigureBlock([]), list[PageLine]()
    for line in lines:
        if not line.pairs:
            between.append(line)
            continue
        if _starts_another(run, line, between):
            yield run
            run, between = FigureBlock(between), []
        for interruption in between:
            run.add(interruption)
        run.add(line)
        between = []
    yield run
    yield FigureBlock(between)


def _rejoined(runs: Iterable[FigureBlock]) -> Iterator[FigureBlock]:
    """Join the two parts of a block that a page's number or running head has cut."""
    held = FigureBlock([])
    for run in runs:
        if not _continues(held, run):
            yield held
            held = run
            continue
        for line in run.before:
            doubt = f"{quoted(line.plain)} stands among its figures, so check that they are all one monster's."
            held.add(line if is_page_number(line) or is_subsection(line.plain) else replace(line, flags=(doubt,)))
        for line in run.lines:
            held.add(line)
    yield held


def _continues(first: FigureBlock, second: FigureBlock) -> bool:
    if not (first.lines and second.lines and 0 < len(second.before) <= 3):
        return False
    end, start = first.lines[-1], second.lines[0]
    if end.data or start.data or start.name or start.variant or first.lines[0].name or first.lines[0].variant:
        return False
    if any(line.heading or len(line.plain) > _LONGEST_HEAD or line.plain[-1:] in ".:" for line in second.before):
        return False
    labelled_ends = end.pairs and key_of(end.pairs[-1].label) and key_of(start.pairs[0].label)
    titled = first.is_monster or first.headings or on_its_own_line(first.before)[0] is not None
    return bool(labelled_ends and titled) and first.keys & second.keys <= {UNKNOWN}


def _starts_another(run: FigureBlock, line: PageLine, between: list[PageLine]) -> bool:
    if not run.lines or line.name or line.variant or line.data != run.lines[-1].data:
        return True
    keys = {pair.key for pair in line.pairs}
    if keys & run.keys & _ONCE or (run.keys & FIGURES and "name" in keys and run.lines[0].pairs[0].key == "name"):
        return True
    if between:
        # A picture's caption or a sentence may part the armour class from the hit dice.
        half = bool(run.keys & FIGURES) and not ("ac" in run.keys and run.keys & {"hd", "max_hp"})
        titled = any(each.heading for each in between) or on_its_own_line(between)[0] is not None
        return not half or len(between) > 3 or bool(keys & run.keys & FIGURES) or titled
    return bool(run.keys & FIGURES) and line.pairs[0].label == run.lines[0].pairs[0].label


def _with_pairs(lines: Iterable[PageLine]) -> Iterator[PageLine]:
    for is_table, run in groupby(lines, key=lambda line: bool(line.cells)):
        if is_table:
            for rows in _tables(run):
                yield from grids.read(rows)
        else:
            for line in _unwrapped(run):
                yield from labelled(line)


def _tables(rows: Iterable[PageLine]) -> Iterator[list[PageLine]]:
    """Split rows where a new paragraph starts another table. Some tables have a blank line after every row."""
    table: list[PageLine] = []
    for row in rows:
        if row.opens and len(table) > 1 and not table[-1].opens:
            yield table
            table = []
        table.append(row)
    yield table


def _unwrapped(lines: Iterable[PageLine]) -> Iterator[PageLine]:
    """Join the lines of a value or a stat line that the page has wrapped."""
    held: PageLine | None = None
    whole = False  # it began as a label with its value, so a bare number after it is not a further column's
    for line in lines:
        apart = held is not None and whole and is_page_number(line) and not _is_unfinished(held.plain)
        if held is not None and not apart and len(held.text) < _LONGEST_JOINED and (joint := _joint(held, line)):
            held = replace(held, text=f"{held.text}{joint}{line.text}")
            continue
        if held is not None:
            yield held
        held, whole = line, _ONE_VALUE.fullmatch(line.plain) is not None
    if held is not None:
        yield held


def _has_open_bracket(text: str) -> bool:
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _is_unfinished(text: str) -> bool:
    return bool(_has_open_bracket(text) or _UNFINISHED.search(text) or key_of(text.rpartition(" ")[2]))


def _joint(first: PageLine, second: PageLine) -> str:
    """Return what joins two lines that are one, or "" if they are not."""
    text, following = first.plain, second.plain
    if second.heading or first.data or second.data or key_of(following):
        return ""
    if (key := key_of(text)) and key != "name":
        alone = text.endswith(":") or (is_figure(following) and not first.heading) or key in (UNKNOWN, "alignment")
        if alone and not first.heading and not _has_known_label(second):
            return " " if text.endswith(":") else ": "
    # Some copies put a blank line after every line.
    parted = second.opens and (following[0].isupper() or not _is_unfinished(text))
    if parted or first.heading or re.match(r"\d+[.)] ", following):
        return ""
    runs_on = not following[0].isupper() and not text.endswith(".") and following[0] not in "#%"
    if not (runs_on or _is_unfinished(text)):
        return ""
    pairs = [pair for line in labelled(first) for pair in line.pairs]
    later = [pair for line in labelled(second) for pair in line.pairs]
    if {pair.key for pair in pairs} & {pair.key for pair in later} & _ONCE:
        return ""
    if _has_open_bracket(text) and (pairs or later):
        return " "
    starts_labelled = bool(later) and following.startswith(later[0].label)
    if starts_labelled and following[0].islower() and not key_of(later[0].label):
        starts_labelled = not _UNFINISHED.search(text)  # "goat:" in a list of attacks is no label
    return " " if pairs and not starts_labelled else ""


def _has_known_label(line: PageLine) -> bool:
    return any(pair.key != UNKNOWN or key_of(pair.label) for each in labelled(line) for pair in each.pairs)
