"""A creature's card: a small tab above the arena, or a row of the referee's overview."""

from collections import Counter
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPaintEvent, QPen

from claysim.engine.cards import Card
from claysim.rulesets.clay.melee import Creature, Melee
from claysim_ui.games.clay.figure import ClayFigure, paint_lump, paint_portrait
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import CENTRE, RIGHT, fitting_font, painting, rounded, write
from claysim_ui.kit.text import announce, set_tip
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS
from claysim_ui.widgets.stage.fighter_card import FighterCard


def team_name(melee: Melee, creature: Creature) -> str:
    """Return the letter of a creature's team, or "" in a free-for-all."""
    return ascii_uppercase[creature.side] if max(Counter(p.side for p in melee.players).values()) > 1 else ""


class CreatureCard(FighterCard):
    """A click selects it. The referee's menu is on the right button, the menu key, and Enter."""

    menu_wanted = Signal(QPoint)

    melee: Melee
    creature: Creature
    selected = False

    def show_creature(self, melee: Melee, creature: Creature, card: Card, seconds: float | None) -> None:
        self.melee, self.creature = melee, creature
        self.portrait = partial(paint_portrait, figure=ClayFigure.of_creature(melee, creature))
        self.selected = False
        self.show_card(card, seconds)

    def explain(self, power: str, summary: str) -> None:
        """Make the tooltip a list of the card's figures, followed by what the creature's power does."""
        card = self.card
        lines = [card.name, f"{card.health_label}: {card.health} of {card.full_health}", *map(": ".join, card.stats)]
        set_tip(
            self,
            "\n".join([*lines, *(chip.text for chip in card.chips), *(("", f"{power}: {summary}") if power else ())]),
        )

    def set_selected(self, selected: bool) -> None:
        self.selected = selected
        announce(self, f"{self.card.name} is selected" if selected else "")
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.menu_wanted.emit(self.mapToGlobal(QPoint(12, self.height() - 6)))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.selected:
            with painting(self) as painter:
                rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("focus", 0.12), look.colour("focus"), 3)

    def _stat(self, label: str) -> str:
        return dict(self.card.stats)[label]


class CreatureTab(CreatureCard):
    """A small card beside or above the arena. It is made compact at a crowded table."""

    def sizeHint(self) -> QSize:
        return QSize(look.px(150), look.px(42 if self._compact else 56))

    def _paint_inside(self, painter: QPainter, whole: QRectF) -> None:
        px, card, size = look.px, self.card, 12 if self._compact else 14
        side = min(whole.height() - px(10), whole.width() * 0.26)
        self._paint_portrait(painter, QRectF(px(5), (whole.height() - side) / 2, side, side))
        left, middle = side + px(10), whole.height() / 2
        line = QRectF(left, middle - px(size + 5), whole.width() - left - px(9), px(size + 5))
        below = line.translated(0, line.height() + (0 if self._compact else px(1)))
        health = write(painter, line, str(card.health), look.font(size, BOLD, tabular=True), self._ink(), RIGHT)
        write(painter, line.adjusted(0, 0, -health - 4, 0), card.name, look.font(size, BOLD), self._ink())
        below.setWidth(below.width() - self._paint_change(painter, below, 12))
        about = card.chips[0].text if card.chips else self._stat("Power")
        ink = look.tone(card.chips[0].tone) if card.chips else look.colour("quiet")
        write(painter, below, about, fitting_font(about, below.width(), (size - 2, size - 3, 9.5)), ink)


class CreatureRow(CreatureCard):
    """A row of the referee's overview. It is made compact at a crowded table."""

    def sizeHint(self) -> QSize:
        return QSize(look.px(400), look.px(44 if self._compact else 68))

    def _paint_inside(self, painter: QPainter, whole: QRectF) -> None:
        px, card = look.px, self.card
        self._paint_order(painter, QRectF(px(8), 0, px(20), whole.height()))
        side = whole.height() - px(10)
        self._paint_portrait(painter, QRectF(px(30), px(5), side, side))
        name, health, attacks, rest = columns(whole.width())
        pitch = px(17 if self._compact else 22)
        upper, lower = (QRectF(0, whole.height() / 2 + line * pitch, 0, pitch) for line in (-1, 0))

        def cell(line: QRectF, column: tuple[float, float]) -> QRectF:
            return QRectF(column[0], line.y(), column[1], line.height())

        name = px(36) + side, name[0] + name[1] - px(36) - side
        write(painter, cell(upper, name), card.name, look.font(13 if self._compact else 15, BOLD), self._ink())
        team, power = team_name(self.melee, self.creature), self._stat("Power")
        about = f"Team {team} · {power}" if team else power
        self._paint_words(painter, cell(lower, name), about, look.colour("quiet"))
        number = cell(upper, health)
        used = write(painter, number, str(card.health), look.font(16, BOLD, tabular=True), self._ink())
        write(painter, number.adjusted(used + 3, 2, 0, 0), f"/ {card.full_health}", look.font(12), look.colour("quiet"))
        self._paint_change(painter, number, 13)
        self._paint_bar(painter, QRectF(health[0], lower.center().y() - px(3), health[1], px(6)))
        if not card.out:
            missiles = self._stat("Missiles") if self.creature.missiles else "No missiles"
            self._paint_attacks(painter, cell(upper, attacks))
            moves = f"Moves {self.creature.body.spans}"
            self._paint_words(painter, cell(upper, rest), f"{moves} · {missiles}" if card.chips else moves, self._ink())
            self._paint_words(painter, cell(lower, rest), "" if card.chips else missiles, self._ink())
            self._paint_words(painter, cell(lower, attacks), self._stat("Strikes"), look.colour("quiet"))
        self._paint_chips(painter, cell(lower, rest).adjusted(0, 1, 0, 0))

    def _paint_words(self, painter: QPainter, rect: QRectF, text: str, ink: QColor) -> None:
        write(painter, rect, text, fitting_font(text, rect.width(), (12.5, 11.5, 10.5, 9.5)), ink)

    def _paint_order(self, painter: QPainter, rect: QRectF) -> None:
        melee, place = self.melee, self.creature.place
        moving = melee.move is not None and melee.move.who == place
        if self.card.out or not melee.order:
            return
        if moving or place in melee.queue or not melee.round:
            colour = look.colour("accent" if moving else "quiet")
            write(painter, rect, str(melee.order.index(place) + 1), look.font(13, BOLD, tabular=True), colour, CENTRE)
        else:
            paint_icon(painter, "check", rect.adjusted(3, 0, -3, 0), look.colour("quiet"))

    def _paint_attacks(self, painter: QPainter, rect: QRectF) -> None:
        """Paint a ball for each attack that is left and a ring for each that is spent, sized by its damage."""
        unused, strikes = list(self.creature.body.pool), self.creature.body.strikes()
        pitch = min(look.px(19), rect.width() / max(len(strikes), 1))
        for place, limb in enumerate(strikes):
            at = QPointF(rect.left() + (place + 0.45) * pitch, rect.center().y())
            radius = pitch * (0.24 + 0.04 * min(limb.dice, 5))
            if limb in unused:
                unused.remove(limb)
                paint_lump(painter, at, radius, radius, self.card.colour)
            else:
                painter.setPen(QPen(look.colour("quiet", 0.7), 1.2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(at, radius - 1, radius - 1)


def columns(width: float) -> list[tuple[float, float]]:
    """Return the left edge and the width of each column of the overview."""
    edges = [width * share for share in (0, 0.3, 0.46, 0.73, 1)]
    return [(left, right - left - look.px(14)) for left, right in pairwise(edges)]
