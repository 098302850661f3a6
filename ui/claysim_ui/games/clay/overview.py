"""The referee's overview of a game with real clay: a row for each creature, and the Great Hand's animation."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim.rulesets.clay.log import CueKind
from claysim.rulesets.clay.melee import Melee
from claysim_ui.games.clay.creature_cards import CreatureCard, columns
from claysim_ui.games.clay.figure import ClayFigure
from claysim_ui.games.clay.great_hand import paint_great_hand
from claysim_ui.games.clay.timeline import CueTimeline, eased
from claysim_ui.kit.layouts import STRETCH, Tiles, column, framed, scrolled
from claysim_ui.kit.paint import painting, rounded, write
from claysim_ui.kit.text import Label
from claysim_ui.theme.fonts import CAPITALS, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS, DARK

_GAP = 6
_HEADINGS = ("Order of play", "Hit points", "Attacks", "Move and missiles")


class _Headings(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for heading, (left, width) in zip(_HEADINGS, columns(self.width()), strict=True):
                place = QRectF(max(left, look.px(12)), 0, width + look.px(12), self.height())
                write(painter, place, heading.upper(), look.font(CAPITALS - 1, SEMIBOLD), look.colour("quiet"))


class _HandOverlay(QWidget):
    """An overlay that covers the rows while the Great Hand is animated."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.victim: tuple[ClayFigure, float] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.victim is not None:
            (figure, progress), whole = self.victim, QRectF(self.rect())
            with painting(self) as painter:
                dusk = 0.88 * (eased(progress, 0, 0.12) - eased(progress, 0.88, 1))
                rounded(painter, whole, CARD_RADIUS, look.colour(DARK.page, dusk))
                at = QPointF(whole.center().x(), whole.height() * 0.6)
                paint_great_hand(painter, at, whole.height() / 9, figure, progress)


class Overview(QWidget):
    melee: Melee

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[CreatureCard] = ()
        self._tiles, self._headings = Tiles(100, gap=_GAP, most=1), _Headings()
        self._area = scrolled(framed(column(self._tiles, STRETCH, gap=0)))
        self.reminder = Label("", "quiet", wrap=True)
        self.setLayout(column(self._headings, (self._area, 1), 4, self.reminder, gap=2))
        self._overlay = _HandOverlay(self)

    def show_melee(self, melee: Melee, rows: Sequence[CreatureCard], reminder: tuple[str, str]) -> None:
        self.melee, self._rows = melee, rows
        self._tiles.set_widgets(rows)
        self.reminder.setText(": ".join(filter(None, reminder)))
        self._fit()
        if active := next((row for row in rows if row.card.active), None):
            self._area.ensureWidgetVisible(active, 0, active.height())

    def play(self, timeline: CueTimeline, time: float) -> None:
        self._overlay.victim = None
        for cue, progress in timeline.playing(time):
            if cue.kind == CueKind.HAND and cue.fighter is not None:
                self._overlay.victim = ClayFigure.of_creature(self.melee, self.melee.fighters[cue.fighter]), progress
        self._overlay.setVisible(self._overlay.victim is not None)
        self._overlay.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._overlay.setGeometry(self.rect())
        self._fit()

    def _fit(self) -> None:
        self._headings.setFixedHeight(look.px(20))
        crowded = len(self._rows) * (look.px(68) + _GAP) > self.height() - look.px(70)
        for row in self._rows:
            row.set_compact(crowded)
