"""Sheet actions on what the hero has: items, spells, codewords and companions."""

from typing import TypeVar

from claysim.api import Refused, Row, Rows, Table, quoted
from claysim.rulesets.gamebook import log
from claysim.rulesets.gamebook.actions import numbers
from claysim.rulesets.gamebook.companions import Companion, UnrolledCompanion
from claysim.rulesets.gamebook.gear import Effect, Item, Spell
from claysim.rulesets.gamebook.sheet import Adventurer

R = TypeVar("R", bound=Row)


def read_row(shape: type[R], text: str) -> R:
    return shape.from_notation(*shape.split(" ".join(text.split())))


def held(rows: tuple[R, ...], name: str) -> R | None:
    """Find an entry by its name in any case, or by its singular or plural."""
    wanted = " ".join(name.split()).casefold()
    spellings = (wanted, f"{wanted}s", f"{wanted}es", wanted.removesuffix("s"), wanted.removesuffix("es"))
    by_name = {row.name.casefold(): row for row in rows}
    return next((by_name[each] for each in spellings if each in by_name), None)


def gain_item(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    item = read_row(Item, text)
    table.tell(log.note, "Gains", item.name + item.suffix())
    return with_item(sheet, item)


def with_item(sheet: Adventurer, item: Item) -> Adventurer:
    """Add to the pack. An item that is held already is counted up, or takes on the effect that it is now given."""
    if (old := held(sheet.items, item.name)) is None:
        return _with_rows(sheet, "items", (*sheet.items, item))
    if item.effect == Effect.NONE or (item.effect, item.amount) == (old.effect, old.amount):
        return _swapped(sheet, "items", old, old.edited("count", str(old.count + item.count)))
    return _swapped(sheet, "items", old, item.but(count=max(old.count, item.count)))


def lose_item(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    lost = Item(name=whole.name) if (whole := held(sheet.items, text)) else read_row(Item, text)
    item = _needed(sheet.items, lost.name, "in the pack")
    if lost.count > item.count:
        raise Refused(f"The pack holds only {item.count} of {quoted(item.name)}.")
    table.tell(log.note, "Loses", item.name + (f" x{lost.count}" if lost.count > 1 else ""))
    return _swapped(sheet, "items", item, item.but(count=item.count - lost.count) if item.count > lost.count else None)


def rewrite_item(sheet: Adventurer, name: str, text: str, table: Table) -> Adventurer:
    old, new = _needed(sheet.items, name, "in the pack"), read_row(Item, text)
    if any(each is not old and each.name.casefold() == new.name.casefold() for each in sheet.items):
        raise Refused(f"{quoted(new.name)} is in the pack already.")
    table.tell(log.note, f"{old.name} is now", new.name + new.suffix())
    return _swapped(sheet, "items", old, new)


def wield(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    """Put a piece of equipment away, or take it up again."""
    item = _needed(tuple(item for item in sheet.items if item.lasts), name, "among the equipment")
    table.tell(log.note, "Takes up" if item.away else "Puts away", item.name)
    return _swapped(sheet, "items", item, item.but(away=not item.away))


def learn(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    spell = read_row(Spell, text)
    table.tell(log.note, "Learns", spell.name + spell.suffix())
    return with_spell(sheet, spell)


def with_spell(sheet: Adventurer, spell: Spell) -> Adventurer:
    if (old := held(sheet.spells, spell.name)) is None:
        return _with_rows(sheet, "spells", (*sheet.spells, spell))
    more = old.edited("uses", str(old.uses + (spell.uses or 1))) if old.uses else spell
    return _swapped(sheet, "spells", old, more)


def unlearn(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    spell = _needed(sheet.spells, name, "among the spells")
    table.tell(log.note, "Forgets", spell.name)
    return _swapped(sheet, "spells", spell, None)


def gain_codeword(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    word = Row.from_cells({"name": text})
    if any(each.name.casefold() == word.name.casefold() for each in sheet.codewords):
        raise Refused(f"{sheet.name} has the codeword {quoted(word.name)} already.")
    table.tell(log.note, "Gains the codeword", word.name)
    return with_codeword(sheet, word)


def with_codeword(sheet: Adventurer, word: Row) -> Adventurer:
    return _with_rows(sheet, "codewords", (*sheet.codewords, word))


def lose_codeword(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    word = _needed(sheet.codewords, name, "among the codewords")
    table.tell(log.note, "Loses the codeword", word.name)
    return _swapped(sheet, "codewords", word, None)


async def gain_companion(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    return await with_companion(sheet, read_row(UnrolledCompanion, text), table)


async def with_companion(sheet: Adventurer, new: UnrolledCompanion, table: Table) -> Adventurer:
    """Roll a companion's scores and add it, in the place of any with the same name."""
    cells = new.cells()
    for key in ("skill", "health"):
        label = f"{new.name}'s {cells[f'{key}_word'] or sheet.label(key).lower()}"
        throw = await numbers.roll(sheet, cells[key] or "0", label, table)
        cells[key] = str(max(throw.total, 0))
        if "d" in getattr(new, key):
            table.tell(log.new_score, label, throw)
    companion = Companion.from_cells(cells)
    table.tell(log.note, "Is joined by", companion.name + companion.suffix())
    others = (each for each in sheet.companions if each.name.casefold() != companion.name.casefold())
    return _with_rows(sheet, "companions", (*others, companion))


def lose_companion(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    companion = _needed(sheet.companions, name, "among the companions")
    table.tell(log.note, "Parts from", companion.name)
    return _swapped(sheet, "companions", companion, None)


def lose_score(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    counter = _needed(sheet.counters, name, "among the book's own scores")
    table.tell(log.note, "Stops counting", counter.name)
    return _swapped(sheet, "counters", counter, None)


def _needed(rows: tuple[R, ...], name: str, where: str) -> R:
    if (row := held(rows, name)) is None:
        raise Refused(f"{quoted(name)} is not {where}.")
    return row


def _swapped(sheet: Adventurer, key: str, old: Row, new: Row | None) -> Adventurer:
    rows = (new if row is old else row for row in getattr(sheet, key))
    return sheet.but(**{key: tuple(row for row in rows if row is not None)})


def _with_rows(sheet: Adventurer, key: str, rows: tuple[Row, ...]) -> Adventurer:
    field = sheet.slots()[key].field
    assert isinstance(field, Rows)
    if len(rows) > field.most:
        raise Refused(f"A sheet holds at most {field.most:,} {field.label.lower()}.")
    return sheet.but(**{key: rows})
