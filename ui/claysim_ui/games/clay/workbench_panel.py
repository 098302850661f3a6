"""The sculptor's bench on the sheet of a one-can creature, with buttons for what the mouse and keys can do on it."""

from functools import partial

from PySide6.QtCore import Qt, Signal

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.clay.colours import colour_of
from claysim.rulesets.clay.sculpture import LARGEST, PartKind, Sculpture
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.games.clay.workbench import Workbench
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed, row
from claysim_ui.kit.text import Label, ProblemLabel
from claysim_ui.theme.look import look
from claysim_ui.widgets.sheet_panel import SheetPanel

_HOW_TO_BEGIN = "Drag from the body: sideways for a limb, down for a leg"
_HINT = "Drag a part to size it. Keys: A arm, L leg, M missile, ← → pick, ↑ ↓ size"
_UNDER_THE_BENCH = 90  # the height of the buttons and words that should stay in sight
_KEYS = {PartKind.LIMB: "A", PartKind.LEG: "L", PartKind.MISSILE: "M"}


class WorkbenchPanel(SheetPanel):
    previewed = Signal(object)  # the sheet with the shape that is on the bench

    _sheet: Claydonian

    def __init__(self) -> None:
        super().__init__()
        self._sheet_id, self._unanswered = "", 0
        self.bench, self.about, self.problem = Workbench(), Label("", wrap=True), ProblemLabel()
        adders = [
            Button(
                kind.capitalize(), "plus", partial(self.bench.add, kind), role="chip", tip=f"Pull out a {kind} ({key})"
            )
            for kind, key in _KEYS.items()
        ]
        for kind, adder in zip(_KEYS, adders, strict=True):
            adder.setAccessibleName(f"Pull out a {kind}")
        self._bigger = Button("Bigger", "arrow-up", partial(self.bench.grow, 1), role="chip")
        self._smaller = Button("Smaller", "arrow-down", partial(self.bench.grow, -1), role="chip")
        self._remove = Button("Push back in", "x", self.bench.remove, role="chip")
        tools = Flow()
        tools.refill((*adders, self._bigger, self._smaller, self._remove))
        # A refusal lies over the top of the bench, where it is in sight and moves nothing in the middle of a drag.
        self._notice = framed(column(self.problem, margin=(8, 4, 8, 4)), "card")
        self._notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bench.setLayout(column(row(look.px(90), (self._notice, 1)), STRETCH, margin=6))
        self._notice.hide()
        self.setLayout(column(self.bench, tools, self.about, Label(_HINT, "quiet", wrap=True), gap=6))
        self.bench.reshaped.connect(self._reshaped)
        self.bench.refused.connect(self._say)
        self.bench.selection_changed.connect(self._show_selection)

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        sheet: Claydonian = entry.sheet
        self.setVisible(sheet.one_can)
        if entry.id != self._sheet_id:
            self.bench.selected = None
        # Answers to earlier edits must not take back later ones, which quick keys have already made.
        self._unanswered = 0 if afresh else max(self._unanswered - 1, 0)
        self._sheet, self._sheet_id, shape = sheet, entry.id, self.bench.sculpture
        if not (self._unanswered or self.bench.dragging) and shape.onto(sheet) != sheet:
            shape = Sculpture.of(sheet)
            self._say("")
        self.bench.show_sculpture(shape, colour_of(sheet.colour))

    def take_focus(self) -> bool:
        self.bench.setFocus()
        return True

    def fit(self, height: int) -> None:
        self.bench.setFixedHeight(min(max(height - look.px(_UNDER_THE_BENCH), look.px(170)), look.px(300)))

    def _reshaped(self, finished: bool) -> None:
        shaped = self.bench.sculpture.onto(self._sheet)
        self.previewed.emit(shaped)
        if finished and (part := self.bench.last_changed) is not None:
            key = {PartKind.LIMB: "limbs", PartKind.LEG: "legs", PartKind.MISSILE: "missiles"}[part]
            self._unanswered += 1
            self.edited.emit(key, shaped.cell(key), None)

    def _say(self, refusal: str) -> None:
        self.problem.say(refusal)
        self._notice.setVisible(bool(refusal))

    def _show_selection(self) -> None:
        part, shape = self.bench.selected, self.bench.sculpture
        size = 0 if part is None else shape.sizes(part.kind)[part.place]
        self._bigger.setEnabled(part is not None and size < LARGEST[part.kind])
        self._smaller.setEnabled(size > 1)
        self._remove.setEnabled(part is not None)
        limbless = f"With no limbs it attacks with its whole body, which takes {shape.cost(PartKind.LIMB)}% of the can."
        self.about.setText(shape.describe(*part) if part is not None else _HOW_TO_BEGIN if shape.limbs else limbless)
