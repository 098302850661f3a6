"""A stat block at the table, with a button for each thing that can be done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QSizePolicy

from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.paint import CENTRE, RIGHT, focus_ring, painting, rounded, width_of, write
from claysim_ui.kit.text import Elided, Label, set_tip
from claysim_ui.theme.fonts import SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS

_SHORT = {"Hit points": "hp", "Armour class": "AC", "Attacks": "D", "Saves": "SV", "Morale": "ML", "Move": "MV"}


@dataclass(frozen=True)
class BlockAction:
    key: str  # a digit to press with Alt, or the word to type
    name: str
    detail: str
    does: Callable[[], object] = field(compare=False)
    chosen: bool = False
    blocked: bool = False


class _ActionButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.action = BlockAction("", "", "", list)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: self.action.does())

    def show_action(self, action: BlockAction) -> None:
        before, self.action = self.action, action
        if action == before:
            return
        how = f"Alt+{action.key}" if action.key.isdecimal() else f"Type “{action.key}”" if action.key else ""
        self.setAccessibleName(action.name)
        self.setAccessibleDescription(". ".join(filter(None, (action.detail, "Chosen" if action.chosen else "", how))))
        set_tip(self, f"{action.name}\n{self.accessibleDescription()}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, look.px(30))

    def paintEvent(self, event: QPaintEvent) -> None:
        px, action, whole = look.px, self.action, QRectF(self.rect())
        small, bold = look.font(11.5, SEMIBOLD), look.font(13, SEMIBOLD)
        with painting(self) as painter:
            fill = look.colour("accent", 0.14) if action.chosen else look.colour("raised")
            rounded(painter, whole, px(8), fill, look.colour("accent") if action.chosen else None)
            line = whole.adjusted(px(6), 0, -px(8), 0)
            if action.key:
                key = QRectF(line.x(), line.center().y() - px(9), max(width_of(action.key, small) + 8, px(19)), px(18))
                rounded(painter, key, px(5), look.colour("line"))
                write(painter, key, action.key, small, look.colour("text"), CENTRE)
                line.setLeft(key.right() + px(7))
            detail = min(width_of(action.detail, look.font(12)), max(line.width() - px(70), 0))
            crowded = width_of(action.name, bold) + detail + 4 > line.width()
            words, detail = ("", 0) if crowded and not action.key.isdecimal() else (action.detail, detail)
            ink = look.colour("quiet" if action.blocked else "text")
            taken = write(painter, line.adjusted(0, 0, -detail - 4, 0), action.name, bold, ink)
            write(painter, line.adjusted(taken + 4, 0, 0, 0), words, look.font(12), look.colour("quiet"), RIGHT)
            if self.hasFocus():
                focus_ring(painter, whole, px(8))


def _run_on(facts: Mapping[str, str]) -> str:
    return " · ".join(f"{_SHORT.get(label, label)}\N{NO-BREAK SPACE}{text}" for label, text in facts.items())


class StatBlockCard(QFrame):
    """Its edge has the colour that marks the same combatant in the turn order."""

    def __init__(self, name: str, token: str) -> None:
        super().__init__()
        self._token = token
        self.compact = False  # the facts run on in one paragraph, as a module prints them
        self.title, self.kind, self.notes = Elided("", "heading"), Label("", "quiet"), Label("", "quiet", wrap=True)
        self._run = Label("", wrap=True)
        self.buttons: list[_ActionButton] = []
        self.facts: Mapping[str, str] = {}
        self._lines: list[tuple[Label, Label]] = []
        self._buttons, self._grid = column(gap=4), QGridLayout()
        self._grid.setSpacing(4)
        self._grid.setColumnStretch(1, 1)
        self._area = scrolled(
            framed(column(self._buttons, self._grid, self._run, self.notes, STRETCH, margin=(0, 0, 4, 0)))
        )
        self.setLayout(
            column(row((self.title, 1), self.kind, margin=(0, 0, 4, 0)), self._area, gap=6, margin=(12, 10, 8, 8))
        )
        self.setAccessibleName(name)

    def show_block(
        self, title: str, kind: str, facts: Mapping[str, str], notes: str, actions: Sequence[BlockAction] = ()
    ) -> None:
        self.facts = facts
        run = _run_on(facts) if self.compact else ""
        self._run.setVisible(bool(run))
        for label, text in ((self.title, title), (self.kind, kind), (self.notes, notes), (self._run, run)):
            if label.text() != text:
                label.setText(text)
        while len(self.buttons) < len(actions):
            self.buttons.append(_ActionButton())
            self._buttons.addWidget(self.buttons[-1])
        for at, button in enumerate(self.buttons):
            button.setVisible(at < len(actions))
            if at < len(actions):
                newly_chosen = actions[at].chosen and not button.action.chosen
                button.show_action(actions[at])
                if newly_chosen:
                    self._area.ensureWidgetVisible(button, 0, 0)
        self._show_facts([] if self.compact else list(facts.items()))

    def _show_facts(self, facts: list[tuple[str, str]]) -> None:
        while len(self._lines) < len(facts):
            label, value = Label("", "quiet"), Label("", wrap=True)
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            value.setMinimumWidth(40)
            self._grid.addWidget(label, len(self._lines), 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(value, len(self._lines), 1)
            self._lines.append((label, value))
        for at, pair in enumerate(self._lines):
            for label, text in zip(pair, facts[at] if at < len(facts) else ("", ""), strict=True):
                label.setVisible(bool(text))
                label.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("card"), look.colour(self._token))
