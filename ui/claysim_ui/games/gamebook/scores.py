"""The panels for the sheet's numbers. A change made here is a sheet action, and so goes into the journal."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.gamebook.sheet import SCORES, Adventurer
from claysim.sheets import BadFields, Form
from claysim_ui.games.gamebook.stepper import Stepper
from claysim_ui.kit.layouts import Tiles, column
from claysim_ui.kit.text import Label
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.sheet_panel import SheetPanel

_PACK = ("gold", "provisions")
_WOUNDS = {"-": "-1", "+": "+1", "=": "+1"}


class _Steppers(SheetPanel):
    _entry: AnyEntry

    def _retype(self, stepper: Stepper, action: str, form: Form, key: str, text: str) -> None:
        try:
            by = getattr(form.edited(key, text), key) - getattr(form, key)
        except BadFields as bad:
            stepper.show_problem(bad.problems[key])
        else:
            if by:
                self.sheet_action_wanted.emit(action, str(by))


class ScoresPanel(_Steppers):
    owns = (*SCORES, *(f"initial_{score}" for score in SCORES))

    def __init__(self) -> None:
        super().__init__()
        self.steppers = {score: Stepper(large=True) for score in SCORES}
        self.initials = {score: Input(Adventurer.slots()[f"initial_{score}"].field, role="inline") for score in SCORES}
        for score, stepper in self.steppers.items():
            stepper.stepped.connect(partial(self.sheet_action_wanted.emit, f"change:{score}"))
            stepper.typed.connect(partial(self._typed, score))
            initial = self.initials[score]
            initial.typed.connect(partial(self.edited.emit, f"initial_{score}"))
            stepper.under.addStretch(3)
            stepper.under.addWidget(Label("Initial", "field"))
            stepper.under.addWidget(initial.widget, 4)
        self._tiles = Tiles(108)
        self._tiles.set_widgets(self.steppers.values())
        self.setLayout(column(self._tiles))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._entry, sheet = entry, entry.sheet
        self._tiles.set_widgets(stepper for score, stepper in self.steppers.items() if sheet.shows(score))
        for score, stepper in self.steppers.items():
            stepper.show_value(sheet.label(score), getattr(sheet, score), afresh=afresh)
            self.initials[score].show(sheet.cell(f"initial_{score}"), afresh=afresh)
            self.initials[score].widget.setAccessibleName(sheet.label(f"initial_{score}"))

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        if key in self.owns:
            score, why = key.removeprefix("initial_"), "" if bad is None else "; ".join(bad.problems.values())
            if self.initials[score].widget.hasFocus() or not why:
                self.initials[score].mark(why)
                self.steppers[score].problem.say(why)
            else:
                self.steppers[score].show_problem(why)

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text() in _WOUNDS:
            self.sheet_action_wanted.emit("change:health", _WOUNDS[event.text()])
        return event.text() in _WOUNDS

    def _typed(self, score: str, text: str) -> None:
        sheet, initial = self._entry.sheet, f"initial_{score}"
        # Until play begins the hero is still being made, and one number sets both.
        if not self._entry.journal and getattr(sheet, score) == getattr(sheet, initial):
            self.edited.emit(initial, text, None)
        else:
            self._retype(self.steppers[score], f"change:{score}", sheet, score, text)


class TalliesPanel(_Steppers):
    """Steppers for gold, provisions, and whatever else the book has the reader count."""

    owns = _PACK

    def __init__(self) -> None:
        super().__init__()
        self.steppers: list[Stepper] = []
        self._tiles = Tiles(108, fill=False)
        self.setLayout(column(Label("Pack and counters", "capitals"), self._tiles))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._entry, sheet = entry, entry.sheet
        numbers = [(sheet.label(key), getattr(sheet, key)) for key in _PACK]
        numbers += [(counter.name, counter.value) for counter in sheet.counters]
        while len(self.steppers) < len(numbers):
            stepper = Stepper(large=False)
            stepper.stepped.connect(partial(self._stepped, len(self.steppers)))
            stepper.typed.connect(partial(self._typed, len(self.steppers)))
            self.steppers.append(stepper)
        for stepper, (label, value) in zip(self.steppers, numbers, strict=False):
            stepper.show_value(label, value, afresh=afresh)
        self._tiles.set_widgets(self.steppers[: len(numbers)])

    def _tally(self, place: int) -> tuple[str, Form, str]:
        """Return the sheet action that changes a number, and the form and key that hold it."""
        if place < len(_PACK):
            return f"change:{_PACK[place]}", self._entry.sheet, _PACK[place]
        counter = self._entry.sheet.counters[place - len(_PACK)]
        return f"count:{counter.name}", counter, "value"

    def _stepped(self, place: int, by: str) -> None:
        self.sheet_action_wanted.emit(self._tally(place)[0], by)

    def _typed(self, place: int, text: str) -> None:
        self._retype(self.steppers[place], *self._tally(place), text)
