"""Forms: frozen values whose annotations declare their fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Annotated, Any, Self, get_type_hints

import msgspec

from claysim.errors import Refused
from claysim.sheets.common_fields import Photo, Tags
from claysim.sheets.fields import Field, Number, Pick, Recorded, Switch, Text, fold_label

COMMON_FIELDS = ("tags", "parties", "photo")  # on every sheet, after the game's own fields


class BadFields(Refused):
    """What is wrong with a form, by field."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__("\n".join(f"{key}: {problem}" for key, problem in problems.items()))
        self.problems = dict(problems)


@dataclass(frozen=True)
class Slot:
    """A field with its key and default on one form."""

    key: str
    field: Field
    required: bool
    default: Any = None

    def read(self, text: str) -> Any:
        try:
            value = self.field.read(text)
            if type(value) is str and value != text:
                self.field.read(value)  # tidying may lengthen it, and what is kept must be readable again
        except Refused as refusal:
            raise BadFields({self.key: str(refusal)}) from None
        if self.required and value == "":
            raise BadFields({self.key: "cannot be empty"})
        return value


@cache
def _slots(form: type["Form"]) -> dict[str, Slot]:
    hints = get_type_hints(form, include_extras=True)
    return {
        member.name: Slot(member.name, hints[member.name].__metadata__[0], member.required, member.default)
        for member in sorted(msgspec.structs.fields(form), key=lambda member: member.name in COMMON_FIELDS)
    }


@cache
def _ceilings(form: type["Form"]) -> dict[str, str]:
    return {k: s.field.ceiling for k, s in form.slots().items() if isinstance(s.field, Number) and s.field.ceiling}


@cache
def _slots_to_check(form: type["Form"]) -> tuple[Slot, ...]:
    """Return the fields whose stored values need more than a type check."""
    free = (Text, Photo, Tags, Recorded, Pick, Switch)
    return tuple(slot for slot in form.slots().values() if type(slot.field) not in free)


_reload = lru_cache(maxsize=4096)(Slot.read)


class Form(msgspec.Struct, frozen=True, kw_only=True):
    """A sheet, a line of one, or a battle's options.

    class Warlord(Sheet, frozen=True, kw_only=True):
        armies: Annotated[int, Number("Armies", low=1, high=99)] = 4
    """

    @classmethod
    def slots(cls) -> Mapping[str, Slot]:
        return _slots(cls)

    @classmethod
    def ceilings(cls) -> Mapping[str, str]:
        """Return the key of each current score, with the key of the initial score that bounds it."""
        return _ceilings(cls)

    @classmethod
    def key_for(cls, heading: str) -> str | None:
        """Return the key of the field that a column heading or a typed label means, if any."""
        wanted = fold_label(heading)
        for key, slot in cls.slots().items():
            if wanted in map(fold_label, (key, *slot.field.aliases)):
                return key
        return next((key for key, slot in cls.slots().items() if wanted == fold_label(slot.field.label)), None)

    @classmethod
    def from_cells(cls, cells: Mapping[str, str]) -> Self:
        """Read a form from text by key. An empty cell takes its default, and every problem is named at once."""
        filled = {key: text for key, text in cells.items() if text.strip()}
        values: dict[str, Any] = {}
        problems: dict[str, str] = {}
        for key, text in filled.items():
            try:
                values[key] = cls.slots()[key].read(text)
            except BadFields as bad:
                problems |= bad.problems
        implied = set()
        for current, initial in cls.ceilings().items():
            for given, other in ((current, initial), (initial, current)):
                if given in filled and other not in filled:
                    implied.add(other)
                    if given in values:
                        values[other] = values[given]
        for key, slot in cls.slots().items():
            if slot.required and key not in filled and key not in implied and key not in cls.ceilings().values():
                problems[key] = "cannot be empty"
        if problems:
            raise BadFields(problems)
        return cls(**values)._checked()

    def cells(self) -> dict[str, str]:
        return {key: self.cell(key) for key in self.slots()}

    def cell(self, key: str) -> str:
        return self.slots()[key].field.write(getattr(self, key))

    def but(self, **values: Any) -> Self:
        return msgspec.structs.replace(self, **values)

    def edited(self, key: str, text: str) -> Self:
        """Return a copy with one field read from text. A current score that was full follows its initial score."""
        values = {key: self.slots()[key].read(text)}
        for current, initial in self.ceilings().items():
            if initial == key and getattr(self, current) >= min(getattr(self, initial), values[key]):
                values[current] = values[key]
        return self.but(**values)._checked()

    def label(self, key: str) -> str:
        """Return a field's label on this form. A preset may rename some."""
        return self.slots()[key].field.label

    def shows(self, key: str) -> bool:
        """Return whether a field applies, given the others. One that does not is hidden, and left out of lists."""
        return True

    def check_stored(self) -> None:
        """Raise `BadFields` for stored values that have the right type but that neither typing nor play can give."""
        for slot in _slots_to_check(type(self)):
            value, field = getattr(self, slot.key), slot.field
            if value == slot.default:
                continue
            if isinstance(value, tuple):
                for row in value:
                    if isinstance(row, Form):
                        row.check_stored()
            elif isinstance(value, str):
                if _reload(slot, value) and not value:
                    raise BadFields({slot.key: "cannot be empty"})
            elif isinstance(value, int) and isinstance(field, Number):
                # Play may take a number past what can be typed, and that must not cost anybody a sheet.
                far = 100 * max(field.high, -field.low, 1)
                if not (0 if slot.key == "count" else -far) <= value <= far:
                    raise BadFields({slot.key: "is far out of range"})

    def _checked(self) -> Self:
        problems = {
            current: f"{getattr(self, current)} is more than the maximum, {getattr(self, initial)}. "
            f"To go higher, raise {self.label(initial)} first"
            for current, initial in self.ceilings().items()
            if getattr(self, current) > getattr(self, initial)
        }
        if problems:
            raise BadFields(problems)
        return self


@dataclass(frozen=True, slots=True)
class Draft:
    """A row read from a file, before it becomes a sheet."""

    row: int
    cells: Mapping[str, str]
    extras: Mapping[str, str] = field(default_factory=dict)  # by heading: what no field is for
    problems: Mapping[str, str] = field(default_factory=dict)  # by field, or under "" for the whole row
    doubts: Mapping[str, str] = field(default_factory=dict)  # problems that the row comes in with, flagged
    remarks: tuple[str, ...] = ()  # how its file was read, in words that other rows may share
    derived: Mapping[str, str] = field(default_factory=dict)  # what the file has for figures that are worked out
    headings: Mapping[str, str] = field(default_factory=dict)  # by field: what the file calls its column


@dataclass(frozen=True)
class Figure:
    """One of a sheet's derived figures that has a column in the roster."""

    key: str
    label: str
    bar: bool = False


class Sheet(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Name", aliases=("character", "fighter", "hero", "boxer"), listed=True)]
    tags: Annotated[tuple[str, ...], Tags("Tags", aliases=("tag",))] = ()
    parties: Annotated[tuple[str, ...], Tags("Parties", aliases=("party",))] = ()
    photo: Annotated[str, Photo("Photo")] = ""

    @classmethod
    def figures(cls) -> tuple[Figure, ...]:
        return ()

    def derived(self) -> dict[str, str]:
        """Return the figures that follow from the fields, by column. An export adds them; an import skips them."""
        return {}

    def derived_as_shown(self) -> dict[str, str]:
        """Return the derived figures for a person to read. One may be a word, where an export has a number."""
        return self.derived()

    @property
    def to_check(self) -> list[str]:
        """What a person should look at on this sheet. A line about one field starts with its label and a colon."""
        return []

    def implied(self) -> dict[str, str]:
        """Return what each empty field stands for, where the rules give a figure. Exports and print fill it in."""
        return {}

    @classmethod
    def tidied(cls, rows: list[Draft]) -> list[Draft]:
        """Return a whole file's rows, with published spellings converted to those that the fields read."""
        return rows
