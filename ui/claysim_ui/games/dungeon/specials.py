"""A monster's special powers: as typed, and as the rules understand them."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.dungeon.notation import specials
from claysim.rulesets.dungeon.notation.specials import SPECS, Power, Special
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.sheets import BadFields
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import Flow, column, row
from claysim_ui.kit.paint import chip_width, paint_chip, painting
from claysim_ui.kit.text import Label, ProblemLabel, set_tip
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.sheet_panel import SheetPanel


class _Chip(QWidget):
    def __init__(self, special: Special) -> None:
        super().__init__()
        self._known = special.power is not None
        self._text = f"{special.power.capitalize()} × {special.multiplier:g}" if special.power else special.text
        if special.power not in (None, Power.MAGIC):
            self._text += f" · {special.does[0].lower()}{special.does[1:]}"
        self.setAccessibleName(self._text)
        set_tip(self, special.does)

    def sizeHint(self) -> QSize:
        return QSize(round(chip_width(self._text)), look.px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            paint_chip(painter, QRectF(self.rect()), self._text, look.colour("good" if self._known else "quiet"))


class SpecialsPanel(SheetPanel):
    owns = ("specials",)

    def __init__(self) -> None:
        super().__init__()
        self._text, self._shown = "", ""
        self.input, self.problem, self.chips = Input(StatBlock.slots()["specials"].field), ProblemLabel(), Flow()
        assert isinstance(self.input.widget, LineEdit)
        self.input.widget.setPlaceholderText("None. Type them, or pick with +")
        self.input.typed.connect(partial(self.edited.emit, "specials"))
        self.add = menu_button(Button("Add a special", "plus", bare=True), self._fill)
        line = row((self.input.widget, 1), self.add)
        self.setLayout(column(Label("Specials", "capitals"), line, self.problem, self.chips, gap=6))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        sheet: StatBlock = entry.sheet
        self._text = sheet.specials
        self.setVisible(sheet.is_monster)
        self.input.show(sheet.specials, afresh=afresh)
        if afresh:
            self.problem.say("")
        if sheet.all_specials != self._shown:
            self._shown = sheet.all_specials
            self.chips.refill(map(_Chip, specials.parse(self._shown)))

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        if key == "specials":
            why = "" if bad is None else bad.problems[key]
            self.problem.say(why)
            self.input.mark(why)

    def _fill(self, menu: QMenu) -> None:
        for power in Power:
            # With its figure, so that the referee sees what can be changed.
            words = f"{power} {SPECS[power].figure}".removesuffix(" 0")
            add = partial(self.edited.emit, "specials", specials.joined(self._text, [words]), None)
            label = f"{power.capitalize()}\t× {SPECS[power].multiplier:g}"
            add_action(menu, label, add, enabled=power not in specials.powers(self._text))
