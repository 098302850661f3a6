"""The top of a Claydonian's sheet: the figure and its scores, which follow the form as it is filled in."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.colours import CANS, known_colour
from claysim.rulesets.clay.parts import strikes_text
from claysim.rulesets.clay.sheet import Claydonian
from claysim.text import counted
from claysim_ui.games.clay.figure import ClayFigure, paint_figure, paint_lump
from claysim_ui.kit.layouts import Flow, column, framed, row
from claysim_ui.kit.paint import painting, rounded
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Elided, Label, set_tip
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS
from claysim_ui.widgets.sheet_panel import SheetPanel


class _ColourButton(QAbstractButton):
    """A swatch that sets the colour by mouse. Keyboard users type the colour's name into the form."""

    def __init__(self, name: str) -> None:
        super().__init__(checkable=True)
        self._colour = CANS[name]
        self.setAccessibleName(f"{name.capitalize()} clay")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        set_tip(self, name.capitalize())

    def sizeHint(self) -> QSize:
        return QSize(look.px(24), look.px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with painting(self) as painter:
            paint_lump(painter, whole.center(), whole.width() / 2 - 4, whole.width() / 2 - 4, self._colour)
            if self.isChecked():
                rounded(painter, whole, whole.width() / 2, None, look.colour("text"), 1.5)


class _ScoreTile:
    def __init__(self, title: str) -> None:
        self.value, self.detail = Label("", "title"), Elided("", "field")
        lines = column(Elided(title, "capitals"), self.value, self.detail, gap=0, margin=(10, 8, 4, 8))
        self.frame = framed(lines, "raised")
        self._title = title

    def show(self, value: int, detail: str) -> None:
        self.value.setText(str(value))
        self.detail.setText(detail)
        self.frame.setAccessibleName(f"{self._title} {value}, {detail}")


class ModelPanel(SheetPanel):
    pinned = True

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture(108, lambda painter, rect: None)
        self.scores = {title: _ScoreTile(title) for title in ("Move", "Attacks", "Hit points", "Level")}
        self._cans = {name: _ColourButton(name) for name in CANS}
        for name, can in self._cans.items():
            can.clicked.connect(partial(self._recolour, name))
        cans = Flow(gap=0)
        cans.refill(self._cans.values())
        shares = zip(self.scores.values(), (3, 6, 5, 4), strict=True)
        scores = row(*((score.frame, share) for score, share in shares), gap=6)
        self.setLayout(row(self.picture, (column(scores, cans, gap=6), 1), gap=10, margin=(0, 0, 8, 0)))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self.show_figures(entry.sheet)

    def show_figures(self, sheet: Claydonian) -> None:
        self.picture.draw(partial(_paint_plinth, ClayFigure.of_sheet(sheet)))
        self.picture.setAccessibleName(f"{sheet.name}, with {counted(sheet.legs, 'leg')}")
        share = f"{sheet.body_share}% of the can" if sheet.own_hp is None else "the referee's own"
        self.scores["Move"].show(sheet.spans, "span" if sheet.spans == 1 else "spans")
        self.scores["Attacks"].show(len(sheet.strikes), strikes_text(sheet.strikes))
        self.scores["Hit points"].show(sheet.hit_points, share)
        self.scores["Level"].show(sheet.level, sheet.to_next_level)
        for name, can in self._cans.items():
            can.setChecked(known_colour(sheet.colour) == CANS[name])

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The portrait beside the name shows the same figure.
        self.picture.setVisible(self.width() >= look.px(480))

    def _recolour(self, name: str, *_: object) -> None:
        self.edited.emit("colour", name, None)


def _paint_plinth(figure: ClayFigure, painter: QPainter, rect: QRectF) -> None:
    rounded(painter, rect, CARD_RADIUS, look.colour(ClayORama.colour))
    paint_figure(painter, rect.translated(0, -rect.height() * 0.03), figure, width=3.2 if figure.photo else 4.4)
