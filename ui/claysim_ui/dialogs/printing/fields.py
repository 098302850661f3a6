"""Chooses the fields of a sheet to print, and their shapes, from its ruleset's declaration."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Number, Pick, Recorded, Rows, Sheet, Slot, Switch, Text
from claysim.sheets.common_fields import Photo, Tags
from claysim_ui.kit.pictures import Drawing
from claysim_ui.widgets.game_parts import parts_of
from claysim_ui.widgets.portrait import portrait_of
from claysim_ui.widgets.printed_form import EmptyTable, Lines, PrintedSections, Ticks

_MOST_TICKS = 6
_SHORT = 8  # letters in a value that can stand as a large figure


class FieldShape(Enum):
    FIGURE = auto()  # one of the few that matter most
    NUMBER = auto()
    WORDS = auto()
    LIST = auto()
    PROSE = auto()
    TABLE = auto()  # empty, with its entries as headings


@dataclass(frozen=True)
class PrintedField:
    label: str
    shape: FieldShape
    value: str = ""
    section: str = ""
    entries: tuple[str, ...] = ()  # of a list; or, on a blank sheet, the choices to tick
    of: str | None = None  # the initial score, beside a current one
    usual: bool = False  # a card can do without it: it is nothing, or a side matter that was never filled in
    ticked: tuple[str, ...] = ()  # among the choices
    room: int = 0  # the entries of a list, or the rows of a table, to leave room for
    numbered: bool = False


@dataclass(frozen=True)
class PrintedSheet:
    """A sheet's printable content. A blank one has no name and no portrait."""

    name: str
    portrait: Drawing | None
    fields: tuple[PrintedField, ...]
    series: str = ""  # this and the credit replace the ruleset's
    credit: str = ""

    @property
    def figures(self) -> list[PrintedField]:
        return [field for field in self.fields if field.shape == FieldShape.FIGURE]


def filled(ruleset: AnyRuleset, entry: AnyEntry, *, card: bool = False) -> PrintedSheet:
    """Return a sheet's content: its fields, unless its game has sections of its own for it."""
    sheet, parts = entry.sheet, parts_of(ruleset)
    if parts.printed_form and (form := parts.printed_form(sheet)):
        fields = tuple(_own_fields(form.sections))
        return PrintedSheet(sheet.name, portrait_of(ruleset, sheet), fields, form.title, form.credit)
    own = parts.printed_card if card else parts.printed_page
    fields = tuple(_own_fields(own(sheet))) if own is not None else ()
    return PrintedSheet(sheet.name, portrait_of(ruleset, sheet), fields or _fields(sheet, blank=False))


def _own_fields(sections: PrintedSections) -> Iterator[PrintedField]:
    for at, (heading, content) in enumerate(sections.items()):
        if isinstance(content, str):
            yield PrintedField(heading, FieldShape.PROSE, content, usual=not content)
        elif isinstance(content, list | Lines):
            lines = content if isinstance(content, Lines) else Lines(tuple(content))
            field = PrintedField(heading, FieldShape.LIST, "; ".join(lines.entries), heading, lines.entries)
            yield replace(field, usual=not lines.entries, room=lines.room, numbered=lines.numbered)
        elif isinstance(content, Ticks):
            field = PrintedField(heading, FieldShape.WORDS, ", ".join(content.ticked), heading, content.choices)
            yield replace(field, usual=not content.ticked, ticked=content.ticked)
        elif isinstance(content, EmptyTable):
            yield PrintedField(heading, FieldShape.TABLE, "", heading, content.columns, room=content.rows)
        else:
            for label, text in content.items():
                shape = FieldShape.NUMBER if 0 < len(text) <= _SHORT else FieldShape.WORDS
                yield PrintedField(label, shape if at else FieldShape.FIGURE, text, heading, usual=not text)


def unfilled(ruleset: AnyRuleset, pattern: Sheet) -> PrintedSheet:
    """Return a blank sheet with the fields that apply to `pattern`: an adventurer's are not a monster's."""
    parts = parts_of(ruleset)
    if parts.printed_form and (form := parts.printed_form(pattern)):
        return PrintedSheet("", None, tuple(map(_emptied, _own_fields(form.sections))), form.title, form.credit)
    return PrintedSheet("", None, _fields(pattern, blank=True))


def _emptied(field: PrintedField) -> PrintedField:
    return replace(field, value="", ticked=(), entries=() if field.shape == FieldShape.LIST else field.entries)


def _fields(sheet: Sheet, *, blank: bool) -> tuple[PrintedField, ...]:
    fields = [_field(sheet, slot, blank) for slot in printable(sheet) if slot.key != "name"]
    fields += (
        PrintedField(label_of_derived(sheet, key), _shape_of_text(value), "" if blank else value)
        for key, value in sheet.derived_as_shown().items()
        if value
    )
    return tuple(fields)


def printable(sheet: Sheet) -> list[Slot]:
    """Return the fields that are printed on their own. An initial score goes beside its current one instead."""
    return [
        slot
        for key, slot in sheet.slots().items()
        if sheet.shows(key) and key not in sheet.ceilings().values() and not isinstance(slot.field, Recorded | Photo)
        if not isinstance(slot.field, Tags) or getattr(sheet, key)
    ]


def label_of_derived(sheet: Sheet, key: str) -> str:
    return next((figure.label for figure in sheet.figures() if figure.key == key), key.replace("_", " ").capitalize())


def shown(sheet: Sheet, key: str) -> str:
    """Return a field's value as readable text."""
    field, value = sheet.slots()[key].field, getattr(sheet, key)
    if isinstance(field, Rows):
        return "; ".join(_entries(sheet, key, field))
    if isinstance(field, Switch):
        return "Yes" if value else "No"
    return field.among.get(value, "") if isinstance(field, Pick) else sheet.cell(key) or sheet.implied().get(key, "")


def _entries(sheet: Sheet, key: str, field: Rows) -> tuple[str, ...]:
    return tuple(field.write((row,)) for row in getattr(sheet, key))


def _shape_of_text(value: str) -> FieldShape:
    return FieldShape.FIGURE if len(value) <= _SHORT else FieldShape.WORDS


def _field(sheet: Sheet, slot: Slot, blank: bool) -> PrintedField:
    key, field = slot.key, slot.field
    label, value = sheet.label(key), shown(sheet, key)
    aside = bool(field.section) and not (slot.required or field.listed) and getattr(sheet, key) == slot.default
    usual = aside or not value or getattr(sheet, key) is False
    entries: tuple[str, ...] = ()
    of = None
    if isinstance(field, Rows):
        shape, entries, usual = FieldShape.LIST, () if blank else _entries(sheet, key, field), not value
    elif isinstance(field, Text) and field.lines:
        shape = FieldShape.PROSE
    elif isinstance(field, Pick | Switch):
        choices = tuple(field.among.values()) if isinstance(field, Pick) else ("Yes", "No")
        shape, entries = FieldShape.WORDS, choices if blank and len(choices) <= _MOST_TICKS else ()
    elif initial := sheet.ceilings().get(key):
        shape, of = FieldShape.FIGURE, "" if blank else sheet.cell(initial)
    elif field.listed and value and len(value) <= _SHORT and (isinstance(field, Number) or value[0].isdigit()):
        shape = FieldShape.FIGURE
    else:
        shape = FieldShape.NUMBER if isinstance(field, Number) else FieldShape.WORDS
    return PrintedField(label, shape, "" if blank else value, field.section, entries, of, usual)
