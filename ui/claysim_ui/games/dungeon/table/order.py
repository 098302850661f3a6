"""The turn order: every combatant in one painted widget, so that a hundred cost little more than ten."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from claysim.engine.cards import Card
from claysim.library.battles.views import Scene
from claysim.rulesets.dungeon import rules
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.line.names import TAGS
from claysim.rulesets.dungeon.terms import Initiative
from claysim_ui.kit.accessibility import AccessibleItem
from claysim_ui.kit.paint import CENTRE, RIGHT, chip_width, paint_chip, painting, rounded, width_of, write
from claysim_ui.kit.text import tip
from claysim_ui.theme.fonts import BOLD, CAPITALS, MEDIUM, SEMIBOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.widgets.stage.fighter_card import described

_ROOMY, _DENSE, _HEADING, _TWO_COLUMNS, _WITH_ARMOUR = 48, 27, 28, 600, 290
_COMPACT = 21  # the height of rows and headings in a small window


@dataclass(frozen=True)
class Marks:
    actor: int | None = None
    targets: Collection[int] = ()
    cursor: int | None = None


def sections(fight: Fight, *, public: bool) -> list[tuple[str, list[int]]]:
    """Return each heading with its fighters, in the order in which they act. Players do not see the hidden."""
    order = rules.standing_order(fight)
    if fight.terms.initiative == Initiative.EACH:
        groups = [("Turn order", order)]
    else:
        first = order[0] if fight.order else None
        missing = set(order) - set(fight.last_order) if fight.round == 1 and fight.last_order else set()
        notes = {first: " · first"} | dict.fromkeys((*fight.surprised, *missing), " · surprised")
        groups = [(fight.bands[side] + notes.get(side, ""), [me.place for me in fight.members(side)]) for side in order]
    seen = ((title, [at for at in places if not (public and fight.fighters[at].hidden)]) for title, places in groups)
    return [(title, places) for title, places in seen if places]


class TurnOrder(QWidget):
    clicked = Signal(int, bool)  # a fighter, and whether it is to be picked beside the others
    menu_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cards: Sequence[Card] = ()
        self.rows: dict[int, QRectF] = {}  # by fighter, from the top
        self.marks = Marks()
        self._sections: list[tuple[str, list[int]]] = []
        self._headings: list[tuple[QRectF, str]] = []
        self._done: Collection[int] = ()
        self._public = self.compact = False
        self._drawn: dict[int, object] = {}  # by fighter, all that its row shows
        self.setAccessibleName("Turn order")

    def show_scene(self, scene: Scene) -> None:
        fight: Fight = scene.state
        before = self._sections
        self.cards, self._public, self._sections = scene.cards, scene.public, sections(fight, public=scene.public)
        self._done = {me.place for me in fight.fighters if fight.order and me.acted >= fight.round}
        if self._sections != before:
            self.arrange()
        else:
            self._update_changed_rows()

    def mark(self, marks: Marks) -> None:
        self.marks = marks
        self._update_changed_rows()

    def arrange(self) -> None:
        px, parent = look.px, self.parentWidget()
        beside = self.width() >= px(_TWO_COLUMNS) and len(self._sections) == 2
        counts = [len(places) for _, places in self._sections] or [1]
        heading, least = (px(_COMPACT), px(_COMPACT)) if self.compact else (px(_HEADING), px(_DENSE))
        room = (0 if parent is None else parent.height()) - heading * (1 if beside else len(counts))
        height = min(max(room // (max(counts) if beside else sum(counts)), least), px(_ROOMY))
        width, left, top = (self.width() - 12) / 2 if beside else self.width(), 0.0, 0
        self.rows, self._headings = {}, []
        for title, places in self._sections:
            self._headings.append((QRectF(left + px(8), top, width - px(8), heading), title))
            top += heading
            self.rows |= {place: QRectF(left, top + at * height, width, height - 2) for at, place in enumerate(places)}
            left, top = (left + width + 12, 0) if beside else (0, top + len(places) * height)
        self.setMinimumHeight(round(max((row.bottom() for row in self.rows.values()), default=0)))
        self.update()
        self._update_changed_rows()

    def _update_changed_rows(self) -> None:
        marks, was = self.marks, self._drawn
        self._drawn = {
            at: (self.cards[at], at in self._done, at == marks.actor, at in marks.targets, at == marks.cursor)
            for at in self.rows
        }
        for at, row in self.rows.items():
            if self._drawn[at] != was.get(at):
                self.update(row.toAlignedRect())

    def accessible_count(self) -> int:
        return len(self.rows)

    def accessible_item(self, index: int) -> AccessibleItem:
        fighter = list(self.rows)[index]
        words = described(self.cards[fighter]) + (", acts now" if fighter == self.marks.actor else "")
        return AccessibleItem(words, self.rows[fighter], partial(self.clicked.emit, fighter, False))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (fighter := self._at(event.position())) is None:
            event.ignore()
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(fighter)
        else:
            self.clicked.emit(fighter, event.modifiers() != Qt.KeyboardModifier.NoModifier)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            fighter = self._at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if fighter is None else tip(described(self.cards[fighter])), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        exposed = event.region()
        with painting(self) as painter:
            for rect, title in self._headings:
                write(painter, rect, title.upper(), look.font(CAPITALS, SEMIBOLD), look.colour("quiet"))
            for fighter, row in self.rows.items():
                if exposed.intersects(row.toAlignedRect()):
                    self._paint_row(painter, fighter, row)

    def _at(self, point: QPointF) -> int | None:
        return next((fighter for fighter, row in self.rows.items() if row.contains(point)), None)

    def _paint_row(self, painter: QPainter, fighter: int, row: QRectF) -> None:
        px, card, marks, quiet = look.px, self.cards[fighter], self.marks, look.colour("quiet")
        acts = fighter == marks.actor or (self._public and card.active)
        done = fighter in self._done and not card.out
        icon, token = ("crosshair", "focus") if fighter in marks.targets else ("play", "accent") if acts else ("", "")
        if token:
            rounded(painter, row, px(9), look.colour(token, 0.12), look.colour(token))
        if fighter == marks.cursor:
            rounded(painter, row, px(9), None, look.colour("text"), 2)
        line = row.adjusted(px(7), 0, -px(9), 0)
        if icon or done:
            place = QRectF(line.x(), line.center().y() - px(7), px(14), px(14))
            paint_icon(painter, icon or "check", place, look.colour(token or "good"))
        line.setLeft(line.left() + px(19))
        if not self._public:
            key = QRectF(line.x(), line.center().y() - px(9), px(20), px(18))
            rounded(painter, key, px(5), look.colour("line"))
            write(painter, key, TAGS[fighter], look.font(11.5, SEMIBOLD), look.colour("text"), CENTRE)
            line.setLeft(key.right() + px(7))
        line.setRight(line.right() - self._paint_health(painter, card, line) - px(8))
        spare = 0 if card.chips else line.width() - width_of(card.name, look.font(14, SEMIBOLD))
        if card.stats and (row.width() > px(_WITH_ARMOUR) or spare > px(36)):
            line.setRight(line.right() - write(painter, line, " ".join(card.stats[0]), look.font(12), quiet, RIGHT) - 6)
        self._paint_name(painter, card, line, faint=card.out or done)

    def _paint_name(self, painter: QPainter, card: Card, line: QRectF, *, faint: bool) -> None:
        px, font = look.px, look.font(14 if line.height() > look.px(32) else 13, SEMIBOLD)
        font.setStrikeOut(card.out)
        # Cut in the middle, since it is the number that tells Giant Centipede 3 from the rest.
        room = max(line.width() - (px(52) if card.chips else 0), min(line.width(), px(64)))
        name = QFontMetricsF(font).elidedText(card.name, Qt.TextElideMode.ElideMiddle, room)
        line.setLeft(line.left() + write(painter, line, name, font, look.colour("quiet" if faint else "text")) + px(7))
        for chip in card.chips:
            if (width := min(chip_width(chip.text), line.width())) < px(40):
                write(painter, line, chip.text[0], look.font(12, BOLD), look.tone(chip.tone))
                return
            paint_chip(
                painter, QRectF(line.x(), line.center().y() - px(10), width, px(20)), chip.text, look.tone(chip.tone)
            )
            line.setLeft(line.left() + width + 4)

    def _paint_health(self, painter: QPainter, card: Card, line: QRectF) -> float:
        """Paint hit points over a bar at the right of a row, and return how wide that is."""
        px, quiet = look.px, look.colour("quiet")
        if card.health_text:
            return write(painter, line, "" if card.out else card.health_text, look.font(12, MEDIUM), quiet, RIGHT)
        words, font = f"{card.health} / {card.full_health}", look.font(12.5, BOLD, tabular=True)
        width = max(width_of(words, font), px(62 if self.width() > px(_WITH_ARMOUR) else 44))
        if line.height() < px(_DENSE) - 2:  # no room for the bar
            hurt = (
                "text"
                if card.health >= card.full_health
                else "warning"
                if card.health * 4 > card.full_health
                else "bad"
            )
            write(painter, line, words, font, quiet if card.out else look.colour(hurt), RIGHT)
            return width
        write(painter, line.translated(0, -px(3)), words, font, quiet if card.out else look.colour("text"), RIGHT)
        track, share = (
            QRectF(line.right() - width, line.center().y() + px(6), width, px(4)),
            card.health / card.full_health,
        )
        rounded(painter, track, px(2), look.colour("line"))
        track.setWidth(width * min(share, 1))
        token = "quiet" if card.out else "good" if share > 0.5 else "warning" if share > 0.25 else "bad"
        rounded(painter, track, px(2), look.colour(token))
        return width
