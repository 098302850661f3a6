"""Recovers a table of several kinds of one monster whose columns have run together, as text copied from a PDF does.

Giant Huge
Armor Class: 17 15
Hit Dice: 4 2
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from claysim.rulesets.dungeon.notation.blocks.grouping import FigureBlock
from claysim.rulesets.dungeon.notation.blocks.lines import LabelledValue, PageLine

_GUESSED = "Its table had lost its columns, so check that each figure is this kind's own."
_MOST_KINDS = 8
_NEXT_FIGURE = re.compile(r"(?<![,/+×x&:-])(?<!\bor)(?<!\bto)(?<!\band)(?<!\bplus) (?=-?\d)(?![^()\[\]]*[)\]])")


def separated(block: FigureBlock) -> Iterator[FigureBlock]:
    """Yield a block for each kind, if the armour class and the hit dice each have a figure for every one."""
    counts = {len(_NEXT_FIGURE.split(pair.value)) for pair in block.pairs if pair.key in ("ac", "hd")}
    armour = next((pair.value for pair in block.pairs if pair.key == "ac"), "")
    kinds = counts.pop() if len(counts) == 1 and "hd" in block.keys and not re.search(r"[a-z]{2}", armour) else 1
    if not armour or not 1 < kinds <= _MOST_KINDS or block.lines[0].name or block.lines[0].variant:
        yield block
        return
    before, names = _headings(block.before, kinds)
    for at, name in enumerate(names):
        line = PageLine(
            name, pairs=tuple(_own(pair, at, kinds) for pair in block.pairs), variant=name, flags=(_GUESSED,)
        )
        loose = [each for each in block.lines if not each.pairs]
        yield replace(block, before=[] if at else before, lines=[line, *loose])


def _headings(above: list[PageLine], kinds: int) -> tuple[list[PageLine], Sequence[str]]:
    """Split the columns' headings from the lines above them. They are words on one line, or a line each."""
    titles = [line.plain if not line.heading and line.plain[-1:].isalpha() else "" for line in above[-kinds:]]
    if len(above) > 1 and len(words := titles[-1].split()) == kinds and "," not in titles[-1]:
        return above[:-1], words
    if len(above) > kinds and all(0 < len(title.split()) <= 3 for title in titles):
        return above[:-kinds], titles
    return above, [f"kind {at + 1}" for at in range(kinds)]


def _own(pair: LabelledValue, at: int, kinds: int) -> LabelledValue:
    """Return one kind's part of a value, or all of it if it does not divide among them."""
    opening = re.escape(pair.value.partition(" ")[0])
    ways = (_NEXT_FIGURE.split(pair.value), re.split(rf" (?={opening}(?: |$))", pair.value))
    return next((pair._replace(value=parts[at]) for parts in ways if len(parts) == kinds), pair)
