"""The map as a widget: it pans and zooms, and its paragraphs can be clicked and dragged."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from claysim.campaigns.gamebook.book import Paragraph
from claysim_ui.games.gamebook.adventure.map_picture import COLUMN, ROW, MapPicture
from claysim_ui.kit.paint import focus_ring, painting
from claysim_ui.kit.text import tip
from claysim_ui.theme.look import look

_FARTHEST, _NEAREST = 0.15, 2.0
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {Qt.Key.Key_PageUp: 1.25, Qt.Key.Key_PageDown: 0.8}


class MapView(QWidget):
    picked = Signal(Paragraph, QPoint)
    moved = Signal(str, float, float)

    def __init__(self) -> None:
        super().__init__()
        self.picture: MapPicture | None = None
        self.zoom, self._middle = 1.0, QPointF()
        self._pressed: QPointF | None = None
        self._held: Paragraph | None = None
        self._dragging = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so that panning paints nothing behind it
        self.setAccessibleName("Map")
        self.setAccessibleDescription(
            "Arrows pan it, and Page Up and Page Down zoom. The list beside it has the same in words."
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 50)

    def show_picture(self, picture: MapPicture, *, afresh: bool) -> None:
        before, self.picture = self.picture, picture
        if afresh or before is None or before.here != picture.here or len(before.paragraphs) < len(picture.paragraphs):
            self.reveal(picture.here, centred=afresh)
        self.update()

    def reveal(self, number: str, *, centred: bool = False) -> None:
        """Pan as little as will show a paragraph and the row under it."""
        if self.picture is None or (paragraph := self.picture.paragraphs.get(number)) is None:
            return
        wanted = self.picture.centre(paragraph) + QPointF(0, min(look.px(ROW / 2), self.height() / 5))
        if centred:
            fits = self.picture.bounds.height() * self.zoom < self.height()
            self._middle = QPointF(
                wanted.x(), self.picture.bounds.top() + self.height() / 2 / self.zoom if fits else wanted.y()
            )
        across = max(self.width() / 2 / self.zoom - look.px(COLUMN * 1.5), 0)
        down = max(self.height() / 2 / self.zoom - look.px(ROW * 1.1), 0)
        self._middle.setX(min(max(self._middle.x(), wanted.x() - across), wanted.x() + across))
        self._middle.setY(min(max(self._middle.y(), wanted.y() - down), wanted.y() + down))
        self.update()

    def place_of(self, paragraph: Paragraph) -> QPoint:
        """Return where in the widget a paragraph is drawn."""
        return ((MapPicture.centre(paragraph) - self._middle) * self.zoom + QRectF(self.rect()).center()).toPoint()

    def pan(self, by: QPointF) -> None:
        self._middle += by / self.zoom
        self.update()

    def zoom_by(self, factor: float) -> None:
        self.zoom = min(max(self.zoom * factor, _FARTHEST), _NEAREST)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with painting(self) as painter:
            painter.fillRect(self.rect(), look.colour("card"))
            if self.hasFocus():
                focus_ring(painter, whole, 8)
            if self.picture is None or not self.picture.paragraphs:
                painter.setPen(look.colour("quiet"))
                words = "The map draws itself as you turn to paragraphs."
                painter.drawText(whole, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words)
                return
            painter.translate(whole.center())
            painter.scale(self.zoom, self.zoom)
            painter.translate(-self._middle)
            self.picture.paint(
                painter, QRectF(self._on_map(whole.topLeft()), self._on_map(whole.bottomRight())), self.zoom
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.picture is not None:
            self.reveal(self.picture.here, centred=event.oldSize().width() != event.size().width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._held, self._dragging = event.position(), self._under(event.position()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.picture is None:
            return
        self._dragging |= (event.position() - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if self._dragging and self._held is not None:
            at = self._on_map(event.position()) / look.scale
            self._held = self.picture.paragraphs[self._held.id] = self._held.but(
                x=round(at.x() / COLUMN, 2), y=round(at.y() / ROW, 2)
            )
            self.update()
        elif self._dragging:
            self.pan(self._pressed - event.position())
            self._pressed = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held, self._pressed = self._held, None, None
        if held is not None and self._dragging:
            self.moved.emit(held.id, held.x, held.y)
        elif held is not None:
            self.picked.emit(held, event.globalPosition().toPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Pan with a touchpad. Zoom about the pointer with a wheel, or with Ctrl."""
        if (
            not event.pixelDelta().isNull()
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and event.phase() != Qt.ScrollPhase.NoScrollPhase
        ):
            self.pan(-QPointF(event.pixelDelta()))
            return
        under = self._on_map(event.position())
        self.zoom_by(1.0015 ** event.angleDelta().y())
        self._middle += under - self._on_map(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.pan(QPointF(*_ARROWS[event.key()]) * look.px(60))
        elif event.key() in _ZOOMS:
            self.zoom_by(_ZOOMS[event.key()])
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.picture is not None:
            under = self._under(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), "" if under is None else tip(" · ".join(self.picture.described(under))), self
            )
            return True
        return super().event(event)

    def _on_map(self, point: QPointF) -> QPointF:
        return (point - QRectF(self.rect()).center()) / self.zoom + self._middle

    def _under(self, point: QPointF) -> Paragraph | None:
        return None if self.picture is None else self.picture.at(self._on_map(point))
