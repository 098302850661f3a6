"""Makes a draft of each block of figures, with its name, its traits and the prose round it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from claysim.api import Draft, quoted
from claysim.rulesets.dungeon.notation import traits
from claysim.rulesets.dungeon.notation.blocks import columns, grouping, layout, titles
from claysim.rulesets.dungeon.notation.blocks.grouping import FigureBlock
from claysim.rulesets.dungeon.notation.blocks.labels import FIGURES, UNKNOWN, is_figure, key_of
from claysim.rulesets.dungeon.notation.blocks.lines import BOLD, LabelledValue, PageLine

_LONGEST_NOTES = 10_000
_MOST_SHARED = 30
_MOST_ADRIFT = 8  # lines below a stray title that may be the rest of the block above it
_PLAYED = ("attacks", "damage", "morale", "xp_value")
_DASHED = re.compile(r"([A-Z][\w ]{1,24}) [-–—] (.+)")  # as "Grapple - holds its prey"
_UNNAMED = "Unnamed monster"
_EXTRAS = {"aac": "AAC", "bonus": "Attack bonus"}  # known to the import by these headings


@dataclass
class _Monster:
    title: str
    block: FigureBlock
    doubt: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def take(self, lines: Iterable[PageLine], *, fills: bool = True) -> None:
        """Put each line's values in the fields that are still empty, and everything else in the notes."""
        for line in lines:
            self.flags += line.flags
            if not line.pairs and (dashed := _DASHED.fullmatch(line.plain)) and traits.is_ability(*dashed.groups()):
                self.traits.append(f"{dashed[1]}: {dashed[2]}")
            elif not line.pairs and line.plain.strip("| "):
                self.notes.append(line.plain.removeprefix("| "))
            for pair in line.pairs:
                self._take(pair, line, fills)

    def _take(self, pair: LabelledValue, line: PageLine, fills: bool) -> None:
        label, value, key = pair
        is_prose = len(line.pairs) == 1 and len(value.split()) > 5 and not is_figure(value) and line.plain[-1:] == "."
        is_described = is_prose or (len(line.pairs) == 1 and line.text.startswith(BOLD) and value.endswith((".", ":")))
        if value.casefold().startswith("see main entry") and self.traits:
            return
        if key == "name" or not value or self.cells.get(key) == value:
            return
        if key == "specials" and fills:
            self.cells[key] = f"{self.cells[key]}\n{value}" if key in self.cells else value
        elif key != UNKNOWN and key not in self.cells and fills and not is_prose:
            self.cells[key] = value
        elif not key_of(label) and (is_described or traits.is_ability(label, value)):
            self.traits.append(f"{label}: {value}")
        else:
            self.notes.append(f"{label}: {value}")
            if key in FIGURES and fills and is_figure(value) and not line.data and not self.block.lines[0].data:
                self.flags.append(f"{label}: it is given twice, and {quoted(value)} is only in the notes.")

    def draft(self, number: int) -> Draft:
        cells = titles.cells_of(self.title or _UNNAMED) | self.cells
        extras = {heading: cells.pop(key) for key, heading in _EXTRAS.items() if key in cells}
        extras |= {traits.NEEDS_MAGIC: "yes"} if titles.is_starred(self.title) else {}
        notes, abilities = "\n".join(self.notes), "\n".join(self.traits)
        if len(notes) > _LONGEST_NOTES:
            self.flags.append(f"Notes: only the first {_LONGEST_NOTES:,} characters are kept.")
        doubt = self.doubt if self.title else "no name is found above its figures"
        cells |= {"notes": notes[:_LONGEST_NOTES], "flags": "\n".join(self.flags[:20])}
        extras |= {traits.HEADING: abilities} if abilities else {}
        filled = {key: text for key, text in cells.items() if text}
        return Draft(number, filled, extras, doubts={"name": doubt} if doubt else {})


def drafts(text: str) -> list[Draft]:
    blocks = [kind for block in grouping.blocks(layout.lines(text)) for kind in columns.separated(block)]
    monsters = list(_merged(_monsters(blocks)))
    if not any(
        each.cells.keys() & {"ac", "aac"} and each.cells.keys() & {"hd", "max_hp", "level"} for each in monsters
    ):
        return []
    return [monster.draft(number) for number, monster in enumerate(monsters, 1)]


def _monsters(blocks: Sequence[FigureBlock]) -> list[_Monster]:
    monsters: list[_Monster] = []
    kin: list[_Monster] = []  # those of the latest table, who share the text after it
    family = ""  # the latest title that is not one monster's alone
    shared: list[tuple[int, list[PageLine]]] = []
    for block, following in pairwise(blocks):
        shared = _family_traits(shared, block.before)
        first, above = block.lines[0], block.before
        start, title, doubt = _title(block, following)
        _describe(kin, above[:start])
        own = next((pair.value for pair in block.pairs if pair.key == "name"), "")
        family = title or family
        if first.name and not titles.is_subsection(lead := titles.before_stats(first.name)[0]):
            own, doubt = lead, titles.before_stats(first.name)[1]
        elif own:
            doubt = ""
        elif not title and family and not first.variant and not (kin and kin[-1].block.lines[0].data):
            doubt = f"it has no title of its own, so it takes the one above, {quoted(family)}"
        lone = bool(title) and (not following.lines or not following.lines[0].variant or bool(following.before))
        name = own or (title if lone and len(block.lines) > 1 else titles.with_variant(family, first.variant))
        monster = _Monster(name, block, doubt or ("" if "name" in block.keys else titles.doubt_about(name)))
        monster.take((line for _, lines in shared[:-1] for line in lines), fills=False)
        monster.take(block.lines)
        monster.take(above[start + 1 :])
        kin = [*kin, monster] if first.variant and not above and len(kin) < 60 else [monster]
        monsters.append(monster)
    _describe(kin, blocks[-1].before)
    return monsters


def _family_traits(
    shared: list[tuple[int, list[PageLine]]], above: Sequence[PageLine]
) -> list[tuple[int, list[PageLine]]]:
    """Return the level of each heading over a block, with the traits that it gives to the monsters under it."""
    traits: list[PageLine] = []
    for line in above:
        if line.heading and not titles.is_subsection(line.plain):
            shared, traits = [each for each in shared if each[0] < line.heading], []
            shared.append((line.heading, traits if titles.is_name(line) and line.heading > 1 else []))
        elif line.pairs and line.text.startswith(BOLD) and len(traits) < _MOST_SHARED:
            traits.append(line)
    return shared


def _title(block: FigureBlock, following: FigureBlock) -> tuple[int, str, str]:
    """Return where a block's own text starts among the lines above it, with the title there and any doubt."""
    above, first = block.before, block.lines[0]
    headings = [at for at, line in enumerate(above) if line.heading and not titles.is_subsection(line.plain)]
    start = headings[-1] if headings else -1
    heading = above[start].plain if headings and titles.is_name(above[start]) else ""
    shared = bool(following.lines) and not any(line.heading for line in following.before)
    named = first.name or "name" in block.keys
    # Under a heading that covers several monsters, each has a title of its own.
    bold = any(line.text.startswith(BOLD) and not line.pairs for line in above[start + 1 :])
    several = shared and (titles.on_its_own_line(following.before)[0] is not None or (bold and following.lines[0].name))
    if heading and (named or not several):
        if named or first.opens or first.cells or not (rival := titles.just_above(above[start + 1 :], heading)):
            return start, heading, ""
        if above[start].heading > 1:
            return start, heading, f"its name may be {quoted(rival)} instead"
        return len(above) - 1, rival, f"its name may be {quoted(heading)} instead"
    if not named or titles.is_subsection(titles.before_stats(first.name)[0]):
        at, doubt = titles.on_its_own_line(above[start + 1 :])
        if at is not None:
            return start + 1 + at, above[start + 1 + at].plain, doubt
    return start if headings else len(above), heading, ""


def _describe(monsters: Sequence[_Monster], below: Sequence[PageLine]) -> None:
    """Give monsters the text below their figures, up to the next entry. Under a title of its own it fills no field."""
    level = next((line.heading for monster in monsters[:1] for line in monster.block.headings[-1:]), 0)
    below = list(_with_headed_abilities(below, level)) if level else below
    own = list(takewhile(lambda line: not line.heading or titles.is_subsection(line.plain), below))
    titled = next((at for at, line in enumerate(own) if titles.on_its_own_line([line])[0] is not None), len(own))
    for monster in monsters:
        monster.take(own[:titled])
        monster.take(own[titled:], fills=False)
        for label, value, key in (pair for line in own[titled:][:_MOST_ADRIFT] for pair in line.pairs):
            if key in _PLAYED and key not in monster.cells and is_figure(value):
                monster.flags.append(f"{label}: {quoted(value)} is apart from its figures, and is only in the notes.")


def _with_headed_abilities(lines: Sequence[PageLine], level: int) -> Iterator[PageLine]:
    """Make a labelled line of each ability that has a heading of its own, below a monster's `level`."""
    held: list[PageLine] = []
    for line in lines:
        if held and held[0].heading > level and not line.heading and traits.is_ability(held[0].plain, line.plain):
            yield PageLine(line.text, pairs=(LabelledValue(held.pop().plain, line.plain, UNKNOWN),))
        else:
            yield from held
            held = [line]
    yield from held


def _merged(monsters: Iterable[_Monster]) -> Iterator[_Monster]:
    """Join a monster's front matter to the page below it, which says the same again."""
    held: _Monster | None = None
    for monster in monsters:
        if held is not None and held.block.lines[0].data and _repeats(held, monster):
            monster.cells = held.cells | monster.cells
            monster.notes = list(dict.fromkeys(held.notes + monster.notes))
            monster.traits = list(dict.fromkeys(held.traits + monster.traits))
        elif held is not None:
            yield held
        held = monster
    if held is not None:
        yield held


def _repeats(first: _Monster, second: _Monster) -> bool:
    names = {titles.cells_of(monster.title)["name"].casefold() for monster in (first, second)}
    shared = first.cells.keys() & second.cells.keys() & {"ac", "hd", "max_hp"}
    figures = ([re.findall(r"\d+", monster.cells[key])[:1] for key in sorted(shared)] for monster in (first, second))
    return len(names) == 1 and next(figures) == next(figures)
