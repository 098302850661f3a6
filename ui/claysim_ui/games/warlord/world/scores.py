"""A strip above the board, with each player's counter, name and holdings."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim.api import Card, counted
from claysim_ui.games.warlord.world.painting import paint_counter
from claysim_ui.kit.paint import painting, rounded, width_of, write
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CONTROL_RADIUS
from claysim_ui.widgets.stage.fighter_card import described

_ROOMY = 96  # the least width of a player's two lines


class Scores(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._cards: Sequence[Card] = ()
        self._cities: Sequence[int] = ()
        self.setAccessibleName("The players")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_cards(self, cards: Sequence[Card], cities: Sequence[int]) -> None:
        self._cards, self._cities, words = cards, cities, "\n".join(map(described, cards))
        set_tip(self, words)
        self.setAccessibleDescription(words)
        self.updateGeometry()
        self.update()

    @property
    def crowded(self) -> bool:
        """Whether each player has room for only one line: a counter that shows their cities, and their name."""
        return self.width() < len(self._cards) * look.px(_ROOMY)

    def sizeHint(self) -> QSize:
        return QSize(300, look.px(24 if self.crowded else 40))

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self.updateGeometry)  # Qt ignores changes to a layout during a resize

    def paintEvent(self, event: QPaintEvent) -> None:
        gap = 3 if self.crowded else 6
        with painting(self) as painter:
            for place, card in enumerate(self._cards):
                step = (self.width() + gap) / len(self._cards)
                box = QRectF(place * step, 0, step - gap, self.height())
                edge = look.side(card.side, card.colour) if card.active else None
                rounded(painter, box, CONTROL_RADIUS, look.colour("raised"), edge, 2)
                painter.setOpacity(0.5 if card.out else 1)
                if self.crowded:
                    _paint_one_line(painter, box, card, self._cities[place])
                else:
                    _paint_two_lines(painter, box, card)
                painter.setOpacity(1)


def _paint_one_line(painter: QPainter, box: QRectF, card: Card, cities: int) -> None:
    centre = QPointF(box.x() + look.px(13), box.center().y() - 1)
    paint_counter(painter, centre, look.px(7.5), card.side, card.colour, "" if card.out else str(cities))
    words = box.adjusted(look.px(25), 0, -2, 0)
    write(painter, words, card.name, look.font(11.5, BOLD), look.colour("text"))


def _paint_two_lines(painter: QPainter, box: QRectF, card: Card) -> None:
    centre = QPointF(box.x() + look.px(15), box.center().y() - 1)
    paint_counter(painter, centre, look.px(8), card.side, card.colour, "")
    words = QRectF(box.x() + look.px(29), look.px(3), box.width() - look.px(32), look.px(18))
    write(painter, words, card.name, look.font(13, BOLD), look.colour("text"))
    below = words.translated(0, look.px(16))
    write(painter, below, holdings(card, below.width()), look.font(12), look.colour("quiet"))


def holdings(card: Card, width: float) -> str:
    """Return as much of what a player holds as fits. The count of regions goes first, and that of cities never."""
    if card.out:
        return "Out"
    cities, *others = (chip.text for chip in card.chips)
    wordings = [[counted(card.health, "region"), *others], *(others[:kept] for kept in range(len(others), 0, -1))]
    texts = (" · ".join((cities, *parts)) for parts in wordings)
    return next((text for text in texts if width_of(text, look.font(12)) <= width), cities)
