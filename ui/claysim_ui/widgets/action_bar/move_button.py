"""The button for one offer in the action bar."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import CENTRE, RIGHT, fitting_font, painting, rounded, width_of, write
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD, CAPITALS, MEDIUM, SEMIBOLD
from claysim_ui.theme.look import faded, look
from claysim_ui.widgets.action_bar.offers import Offer

TALL, SHORT, GAP = 72, 33, 6


class MoveButton(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.offer = Offer("", lambda: None)
        self.default = self._short = self._small = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: self.offer.does())

    def show_offer(self, offer: Offer, *, default: bool, short: bool, small: bool) -> None:
        """Show an offer. A `short` button has a single line, and a `small` one sits beside the prompt."""
        self.offer, self.default, self._short, self._small = offer, default, short and not small, small
        self.setEnabled(not offer.blocked)
        wide = QSizePolicy.Policy.Fixed if self._small else QSizePolicy.Policy.Ignored
        self.setSizePolicy(wide, QSizePolicy.Policy.Fixed)
        keys = " or ".join(dict.fromkeys(filter(None, (self._key(), offer.key))))
        about = ". ".join(filter(None, (offer.blocked or offer.detail, offer.figure, keys and f"Key: {keys}")))
        self.setAccessibleName(offer.label)
        self.setAccessibleDescription(about)
        set_tip(self, f"{offer.label}. {about}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        if self._small:
            width = width_of(self.offer.label, look.font(12, MEDIUM)) + self._key_width() + look.px(16)
            return QSize(round(width), look.px(26))
        return QSize(look.px(150), look.px(SHORT if self._short else TALL))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self.click()
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, offer = QRectF(self.rect()), self.offer
        accent, hover = self.default and not offer.blocked, self.underMouse() and self.isEnabled()
        ink = look.colour("on_accent" if accent else "quiet" if offer.blocked or self._small else "text")
        fill = look.colour("accent").lighter(112 if hover else 100) if accent else look.colour("raised")
        if not accent and not hover:
            fill = look.colour("page" if offer.blocked or self._small else "card")
        edge = None if accent or self._small else look.colour("line")
        with painting(self) as painter:
            rounded(painter, whole, 8 if self._small or self._short else 10, fill, edge)
            if self.hasFocus():
                rounded(painter, whole, 9, None, look.colour("text" if accent else "focus"), 2)
            if self._small:
                self._paint_line(painter, whole.adjusted(look.px(6), 0, -3, 0), ink, 12)
            elif self._short:
                self._paint_line(painter, whole.adjusted(look.px(10), 0, -look.px(7), 0), ink, 13)
            else:
                self._paint_tall(painter, whole.adjusted(look.px(13), look.px(11), -look.px(11), -look.px(10)), ink)

    def _paint_tall(self, painter: QPainter, inside: QRectF, ink: QColor) -> None:
        """Paint the two-line form. The key goes on the lower line if the label needs all of the upper."""
        offer, quiet = self.offer, ink if self.default and not self.offer.blocked else look.colour("quiet")
        above = QRectF(inside.x(), inside.y(), inside.width(), look.px(24))
        below = inside.adjusted(0, look.px(29), 0, 0)
        if self._fits(offer.label, above, 15) or (offer.figure and self._key() != "Space"):
            above = self._paint_key(painter, above, ink)
        elif not offer.blocked:  # its key does nothing, and the reason needs the room
            below = self._paint_key(painter, below, ink)
        self._paint_label(painter, above, ink, 15)
        figure = write(painter, below, offer.figure, look.font(15, BOLD, tabular=True), ink, RIGHT)
        below.setRight(below.right() - figure - 4 * bool(figure))
        words = offer.blocked or offer.detail
        font = fitting_font(words, below.width(), (12.5, 11.5, 11))
        # Beside a figure, half a phrase is worse than none. The tooltip has it whole.
        if below.width() > look.px(36) and not (figure and width_of(words, font) > below.width()):
            write(painter, below, words, font, quiet)

    def _paint_line(self, painter: QPainter, rect: QRectF, ink: QColor, size: float) -> None:
        figure = self.offer.figure if self._short else ""
        # Its colour already says that Space takes it, so the label has first call on the room.
        if self._key() != "Space" or self._fits(f"{self.offer.label} {figure}", rect, size):
            rect = self._paint_key(painter, rect, ink)
        if figure:
            used = write(painter, rect, figure, look.font(size, BOLD, tabular=True), ink, RIGHT)
            rect = rect.adjusted(0, 0, -used - 5, 0)
        self._paint_label(painter, rect, ink, size)

    def _paint_key(self, painter: QPainter, rect: QRectF, ink: QColor) -> QRectF:
        """Paint the key cap at the right of `rect`, and return the room that is left."""
        if not self._key():
            return rect
        cap = QRectF(rect.right() - self._key_width(), rect.center().y() - look.px(10), self._key_width(), look.px(20))
        rounded(painter, cap, 5, faded(ink, 0.12))
        write(painter, cap, self._key(), look.font(CAPITALS, SEMIBOLD), ink, CENTRE)
        return rect.adjusted(0, 0, -cap.width() - 5, 0)

    def _paint_label(self, painter: QPainter, rect: QRectF, ink: QColor, size: float) -> None:
        fonts = self._fonts(size)
        font = next((each for each in fonts if width_of(self.offer.label, each) <= rect.width()), fonts[-1])
        write(painter, rect, self.offer.label, font, ink)

    def _fits(self, words: str, rect: QRectF, size: float) -> bool:
        return width_of(words, self._fonts(size)[-1]) + self._key_width() + 5 <= rect.width()

    def _fonts(self, size: float) -> list[QFont]:
        """Return the fonts to try for the label, largest first."""
        return [look.font(max(size - less, 12), MEDIUM if self._small else SEMIBOLD) for less in range(3)]

    def _key(self) -> str:
        return "Space" if self.default and self.offer.key != "Enter" else self.offer.key

    def _key_width(self) -> float:
        key = self._key()
        return max(width_of(key, look.font(CAPITALS, SEMIBOLD)) + look.px(11), look.px(20)) if key else 0
