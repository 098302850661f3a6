"""A fighter's card: name, scores, an animated health bar, and chips."""

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from claysim.engine.cards import Card
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import RIGHT, chip_width, focus_ring, paint_badge, paint_chip, painting, rounded, write
from claysim_ui.kit.photos import paint_photo
from claysim_ui.kit.pictures import Drawing
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD, CAPITALS, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS


def described(card: Card) -> str:
    health = card.health_text or f"{card.health} of {card.full_health}"
    parts = [f"{card.health_label} {health}", *(" ".join(stat) for stat in card.stats), *(c.text for c in card.chips)]
    return f"{card.name}: {', '.join(parts)}"


class FighterCard(QAbstractButton):
    def __init__(self, card: Card) -> None:
        super().__init__()
        self.card = card
        self.portrait: Drawing | None = None  # in place of its icon
        self._compact = False
        self._from, self._change = float(card.health), 0
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self.update)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_card(card, 0)

    def show_card(self, card: Card, seconds: float | None) -> None:
        """Show a card. Unless `seconds` is None, animate any change of health and show it as a number."""
        self._from = self.card.health
        self._change = 0 if seconds is None or card.health_text else card.health - self.card.health
        self._animation.stop()
        if seconds and card.health != self.card.health:
            self._animation.setDuration(round(seconds * 900))
            self._animation.start()
        self.card = card
        self.setAccessibleName(described(card))
        set_tip(self, described(card))
        self.update()

    def set_compact(self, compact: bool) -> None:
        self._compact = compact
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(200), look.px(84 if self._compact else 164))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, card = QRectF(self.rect()), self.card
        with painting(self) as painter:
            edge = look.colour("accent" if card.active else "line")
            rounded(painter, whole, CARD_RADIUS, look.colour("page" if card.out else "card"), edge, 1 + card.active)
            if self.hasFocus():
                focus_ring(painter, whole, CARD_RADIUS)
            self._paint_inside(painter, whole)

    def _paint_inside(self, painter: QPainter, whole: QRectF) -> None:
        margin = look.px(10 if self._compact else 16)
        inside = whole.adjusted(margin + 2, margin, -margin - 2, -margin)
        (self._paint_compact if self._compact else self._paint_full)(painter, inside)

    def _paint_full(self, painter: QPainter, inside: QRectF) -> None:
        px, (x, y, width) = look.px, (inside.x(), inside.y(), inside.width())
        self._paint_portrait(painter, QRectF(x, y, px(48), px(48)))
        change = self._paint_change(painter, QRectF(x, y, width, px(30)), 26)
        beside = QRectF(x + px(60), y + px(2), width - px(60), px(24))
        write(painter, beside.adjusted(0, 0, -change, 0), self.card.name, look.font(18, BOLD), self._ink())
        self._paint_stats(painter, beside.translated(0, px(23)))
        line = QRectF(x, y + px(54), width, px(30))
        numbers = self._paint_health(painter, line, 26)
        label = line.adjusted(0, px(8), -numbers, 0)
        write(painter, label, self.card.health_label.upper(), look.font(CAPITALS, SEMIBOLD), look.colour("quiet"))
        self._paint_bar(painter, QRectF(x, y + px(88), width, px(10)))
        self._paint_chips(painter, QRectF(x, y + px(110), width, px(22)))

    def _paint_compact(self, painter: QPainter, inside: QRectF) -> None:
        px, (x, y, width) = look.px, (inside.x(), inside.y(), inside.width())
        # A narrow card has no room for its scores and chips in one row, so its head shrinks to make room for two.
        stacked = bool(self.card.chips and self.card.stats) and width <= px(230)
        y, head = (y - px(3), px(26)) if stacked else (y, px(34))
        self._paint_portrait(painter, QRectF(x, y, head, head))
        line = QRectF(x + head + px(8), y, width - head - px(8), px(20))
        line.setWidth(line.width() - self._paint_health(painter, line, 15) - 6)
        line.setWidth(line.width() - self._paint_change(painter, line, 14))
        write(painter, line, self.card.name, look.font(14, BOLD), self._ink())
        bar = (y + px(21), px(5)) if stacked else (y + px(25), px(7))
        self._paint_bar(painter, QRectF(line.x(), bar[0], inside.right() - line.x(), bar[1]))
        below = QRectF(x, y + px(28 if stacked else 43), width, px(21))
        stats = self._paint_stats(painter, below)
        self._paint_chips(painter, below.translated(0, px(22)) if stacked else below.adjusted(stats, 0, 0, 0))

    def _ink(self) -> QColor:
        return look.colour("quiet" if self.card.out else "text")

    def _paint_portrait(self, painter: QPainter, rect: QRectF) -> None:
        painter.setOpacity(0.45 if self.card.out else 1)
        if self.portrait is not None:
            self.portrait(painter, rect)
        elif self.card.photo:
            paint_photo(painter, rect, self.card.photo)
        else:
            paint_badge(painter, rect, self.card.icon, look.side(self.card.side, self.card.colour))
        painter.setOpacity(1)

    def _paint_change(self, painter: QPainter, rect: QRectF, size: int) -> float:
        if not self._change:
            return 0
        text, colour = f"{self._change:+}".replace("-", "−"), look.colour("bad" if self._change < 0 else "good")
        rise = (1 - self._eased(0, 0.5)) * size * 0.5
        colour.setAlphaF(self._eased(0, 0.25))
        return write(painter, rect.translated(0, rise), text, look.font(size, BOLD), colour, RIGHT) + 6

    def _paint_health(self, painter: QPainter, rect: QRectF, size: int) -> float:
        card = self.card
        if card.health_text:
            return write(painter, rect, card.health_text, look.font(13, SEMIBOLD), look.colour("quiet"), RIGHT)
        full = 0.0
        if rect.width() > look.px(170):
            low = rect.adjusted(0, look.px(size - 13) * 0.7, 0, 0)
            full = write(painter, low, f" / {card.full_health:,}", look.font(13), look.colour("quiet"), RIGHT) + 2
        font = look.font(size, BOLD, tabular=True)
        return full + write(painter, rect.adjusted(0, 0, -full, 0), f"{card.health:,}", font, self._ink(), RIGHT)

    def _paint_stats(self, painter: QPainter, rect: QRectF) -> float:
        room = QRectF(rect)
        for label, value in self.card.stats:
            if room.width() < look.px(36):
                break
            small, quiet = look.font(CAPITALS, SEMIBOLD), look.colour("quiet")
            room.setLeft(room.left() + write(painter, room.adjusted(0, 2, 0, 0), label.upper(), small, quiet) + 5)
            room.setLeft(room.left() + write(painter, room, value, look.font(14, BOLD), self._ink()) + look.px(12))
        return room.left() - rect.left()

    def _paint_bar(self, painter: QPainter, rect: QRectF) -> None:
        card, radius = self.card, rect.height() / 2
        if card.full_health <= 0:
            return
        share = card.health / card.full_health
        token = "good" if share > 0.5 else "warning" if share > 0.25 else "bad"
        rounded(painter, rect, radius, look.colour("line"))
        # The lost part lingers, paler, so that the eye can catch how much it was.
        for alpha, late in ((0.4, self._eased(0.45, 1)), (1.0, self._eased(0, 0.4))):
            health = self._from + (card.health - self._from) * late
            if health > 0:
                width = max(rect.width() * min(health / card.full_health, 1), rect.height())
                rounded(painter, QRectF(rect.x(), rect.y(), width, rect.height()), radius, look.colour(token, alpha))

    def _paint_chips(self, painter: QPainter, rect: QRectF) -> None:
        x = rect.left()
        for place, chip in enumerate(self.card.chips):
            later = len(self.card.chips) - place - 1
            room = rect.right() - x - (chip_width(f"+{later}") + 6 if later else 0)
            if chip_width(chip.text) > room < look.px(70):
                more = f"+{later + 1}"
                paint_chip(painter, QRectF(x, rect.y(), chip_width(more), rect.height()), more, look.colour("quiet"))
                return
            width = min(chip_width(chip.text), room)
            paint_chip(painter, QRectF(x, rect.y(), width, rect.height()), chip.text, look.tone(chip.tone))
            x += width + 6

    def _eased(self, start: float, end: float) -> float:
        """Return the eased progress, from 0 to 1, through one part of the health animation."""
        if self._animation.state() != QVariantAnimation.State.Running:
            return 1
        progress = min(max((self._animation.currentValue() - start) / (end - start), 0), 1)
        return QEasingCurve(QEasingCurve.Type.OutCubic).valueForProgress(progress)
