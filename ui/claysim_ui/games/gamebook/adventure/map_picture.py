"""Paints a book's map, for the screen and for a saved picture."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPixmap

from claysim.analysis.forecast import percent
from claysim.campaigns.gamebook.adventure import AdventureView
from claysim.campaigns.gamebook.book import KnownFight, Paragraph
from claysim.campaigns.gamebook.chances import WinChance
from claysim.campaigns.gamebook.line import foe_names
from claysim_ui.kit.paint import CENTRE, chip_width, paint_chip, painting, rounded, write
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look

COLUMN, ROW = 132, 78  # in pixels, at the usual zoom and text size
_WIDTH, _HEIGHT = 48, 28
_BOW = 34
_DETAILED = 0.62  # below this zoom only numbers are written, and below the next nothing is
_NUMBERED = 0.4
_LARGEST_PICTURE = 6_000  # pixels on a side
_SPRITE = QRectF(-82, -21, 188, 61)  # all that is painted for one paragraph, about its centre
_MOST_SPRITES = 400
_sprites: dict[object, QPixmap] = {}


class MapPicture:
    """What the map shows of one adventure. Its coordinates are pixels at the usual zoom."""

    def __init__(self, view: AdventureView, chances: Mapping[KnownFight, WinChance | None]) -> None:
        hero = view.hero
        self.paragraphs = dict(view.book.by_number)
        self.here, self.chances = hero.paragraph, chances
        self.found: set[str] = set()  # by a search
        self._trail, self._walked = set(hero.trail), set(pairwise(hero.trail))
        self._marked = {mark.paragraph for mark in hero.bookmarks}
        self._won = {attempt.won_at for attempt in view.book.attempts}
        self._dying = view.number if hero.killed_by else None

    @staticmethod
    def centre(paragraph: Paragraph) -> QPointF:
        return QPointF(paragraph.x * COLUMN, paragraph.y * ROW) * look.scale

    @property
    def bounds(self) -> QRectF:
        across, down = ([getattr(each, axis) for each in self.paragraphs.values()] or [0] for axis in "xy")
        corners = (
            QPointF((min(across) - 0.6) * COLUMN, (min(down) - 0.5) * ROW),
            QPointF((max(across) + 1) * COLUMN, (max(down) + 0.8) * ROW),
        )
        return QRectF(*(corner * look.scale for corner in corners))

    def at(self, point: QPointF) -> Paragraph | None:
        return next((each for each in self._within(QRectF(point, point)) if self._box(each).contains(point)), None)

    def deaths(self, paragraph: Paragraph) -> list[int]:
        return sorted({*paragraph.deaths, *([self._dying] if self._dying and paragraph.id == self.here else [])})

    def fight_text(self, fight: KnownFight) -> str:
        known = self.chances.get(fight)
        return foe_names(fight) + ("" if known is None else f" · {percent(known.chance, rough=known.simulated)}")

    def described(self, paragraph: Paragraph) -> list[str]:
        """Say in words all that the map shows of a paragraph."""
        number, deaths = paragraph.id, ", ".join(map(str, self.deaths(paragraph)))
        words = [
            paragraph.note,
            "you are here" if number == self.here else "on this trail" if number in self._trail else "",
            "" if paragraph.seen else "not tried",
            "bookmark" if number in self._marked else "",
            deaths and f"death in attempt {deaths}",
            "the book was won here" if number in self._won else "",
            self.fight_text(paragraph.fight) if paragraph.fight else "",
            f"leads to {', '.join(paragraph.exits)}" if paragraph.exits else "",
        ]
        return list(filter(None, words))

    def paint(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        """Paint what lies in an area. A way is drawn only if one of its ends is near, so a large map costs no more."""
        near = self._within(area)
        self._paint_ways(painter, {each.id for each in near}, zoom)
        if zoom < _NUMBERED:
            self._paint_blocks(painter, near)
            return
        if isinstance(painter.device(), QImage):
            for paragraph in near:
                self._paint_paragraph(painter, paragraph, zoom)
            return
        # Text and outlines are slow to paint, so on screen each paragraph is a cached pixmap, set on whole pixels.
        to_screen, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        painter.resetTransform()
        for paragraph in near:
            corner = to_screen.map(self.centre(paragraph) + _SPRITE.topLeft() * look.scale)
            painter.drawPixmap(corner.toPoint(), self._sprite(paragraph, zoom, ratio))

    def image(self) -> QImage:
        bounds = self.bounds
        zoom = min(2.0, _LARGEST_PICTURE / max(bounds.width(), bounds.height()))
        image = QImage((bounds.size() * zoom).toSize(), QImage.Format.Format_RGB32)
        image.fill(look.colour("card"))
        with painting(image) as painter:
            painter.scale(zoom, zoom)
            painter.translate(-bounds.topLeft())
            self.paint(painter, bounds, 1)
        return image

    def _sprite(self, paragraph: Paragraph, zoom: float, ratio: float) -> QPixmap:
        number = paragraph.id
        key = (number, *self.described(paragraph), number in self.found, zoom, ratio, look.scale, look.palette.card)
        if (sprite := _sprites.get(key)) is None:
            if len(_sprites) >= _MOST_SPRITES:
                _sprites.clear()
            sprite = _sprites[key] = QPixmap((_SPRITE.size() * look.scale * zoom * ratio).toSize())
            sprite.setDevicePixelRatio(ratio)
            sprite.fill(Qt.GlobalColor.transparent)
            with painting(sprite) as painter:
                painter.scale(zoom, zoom)
                painter.translate(-self.centre(paragraph) - _SPRITE.topLeft() * look.scale)
                self._paint_paragraph(painter, paragraph, zoom)
        return sprite

    def _within(self, area: QRectF) -> list[Paragraph]:
        column, row = COLUMN * look.scale, ROW * look.scale
        left, right = area.left() / column - 1, area.right() / column + 1
        top, bottom = area.top() / row - 1, area.bottom() / row + 1
        return [each for each in self.paragraphs.values() if left < each.x < right and top < each.y < bottom]

    def _box(self, paragraph: Paragraph) -> QRectF:
        box = QRectF(0, 0, look.px(_WIDTH), look.px(_HEIGHT))
        box.moveCenter(self.centre(paragraph))
        return box

    def _paint_ways(self, painter: QPainter, near: set[str], zoom: float) -> None:
        earlier: list[QLineF] = []
        untried: list[QLineF] = []
        walked: list[QLineF] = []
        column, row, known = COLUMN * look.scale, ROW * look.scale, self.paragraphs
        ways = [(each, to) for each in known.values() for to in each.exits if to in near or each.id in near]
        for start, number in ways:
            if (end := known.get(number)) is not None:
                kind = walked if (start.id, number) in self._walked else earlier if end.seen else untried
                kind.append(QLineF(start.x * column, start.y * row, end.x * column, end.y * row))
        dashed = QPen(look.colour("quiet", 0.7), 1 / zoom, Qt.PenStyle.DashLine)
        pens = (QPen(look.colour("quiet", 0.5), 1 / zoom), dashed, QPen(look.colour("accent"), 2.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        longest = look.px(3 * COLUMN) if zoom >= _DETAILED else 0  # wide curves are slow to paint
        for pen, lines in zip(pens, (earlier, untried, walked), strict=True):
            short = [line for line in lines if line.length() < longest] if longest else []
            painter.setPen(pen)
            for line in short:
                painter.drawPath(_curve(line.toTuple(), look.px(_BOW)))
            pen.setWidth(0)
            painter.setPen(pen)
            painter.drawLines([line for line in lines if line.length() >= longest] if short else lines)

    def _paint_blocks(self, painter: QPainter, near: list[Paragraph]) -> None:
        """Paint paragraphs from far away, as plain blocks, with one call for each colour."""
        column, row, width, height = COLUMN * look.scale, ROW * look.scale, look.px(_WIDTH), look.px(_HEIGHT)
        blocks = defaultdict[tuple[str, bool], list[QRectF]](list)
        for each in near:
            self._paint_found(painter, each)
            block = QRectF(each.x * column - width / 2, each.y * row - height / 2, width, height)
            blocks[self._token(each), each.seen].append(block)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        for (token, seen), alike in blocks.items():
            painter.setBrush(look.colour(token, 1 if seen else 0.3))
            painter.drawRects(alike)

    def _token(self, paragraph: Paragraph) -> str:
        number = paragraph.id
        if paragraph.deaths or (self._dying and number == self.here):
            return "bad"
        return "good" if number in self._won else "accent" if number in self._trail else "quiet"

    def _paint_found(self, painter: QPainter, paragraph: Paragraph) -> None:
        if paragraph.id in self.found:
            halo = self._box(paragraph).adjusted(-6, -6, 6, 6)
            rounded(painter, halo, halo.height() / 2, look.colour("focus", 0.45))

    def _paint_paragraph(self, painter: QPainter, paragraph: Paragraph, zoom: float) -> None:
        box, number, deaths = self._box(paragraph), paragraph.id, self.deaths(paragraph)
        token, here, radius = self._token(paragraph), number == self.here, box.height() / 2
        self._paint_found(painter, paragraph)
        pen = QPen(look.colour(token, 0.6 if token == "quiet" else 1), 1 / zoom if token == "quiet" else 2)
        pen.setStyle(Qt.PenStyle.SolidLine if paragraph.seen else Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.setBrush(look.colour(token if here else "raised" if paragraph.seen else "card"))
        painter.drawRoundedRect(box, radius, radius)
        ink = "on_accent" if here else "text" if paragraph.seen else "quiet"
        write(painter, box, number, look.font(13, BOLD), look.colour(ink), CENTRE)
        if zoom >= _DETAILED:
            self._paint_details(painter, paragraph, box, deaths)

    def _paint_details(self, painter: QPainter, paragraph: Paragraph, box: QRectF, deaths: list[int]) -> None:
        px, number = look.px, paragraph.id
        signs = (
            ("skull", "bad", deaths),
            ("trophy", "good", number in self._won),
            ("bookmark", "warning", number in self._marked),
        )
        for place, (icon, token, _) in enumerate(sign for sign in signs if sign[2]):
            paint_icon(
                painter,
                icon,
                QRectF(box.left() - px(18 + 16 * place), box.center().y() - px(7), px(14), px(14)),
                look.colour(token),
            )
        if note := paragraph.note or (f"attempt {deaths[-1]}" if deaths else ""):
            beside = QRectF(box.right() + 5, box.top(), px(COLUMN - _WIDTH - 10), box.height())
            write(painter, beside, note, look.font(12), look.colour("bad" if deaths else "quiet"))
        if paragraph.fight is not None:
            known, words = self.chances.get(paragraph.fight), self.fight_text(paragraph.fight)
            name, dot, figure = words.rpartition(" · ") if known else (words, "", "")
            words = (name if len(name) <= 12 else f"{name[:11]}…") + dot + figure
            token = (
                "quiet"
                if known is None
                else "good"
                if known.chance > 0.75
                else "warning"
                if known.chance > 0.5
                else "bad"
            )
            chip = QRectF(box.center().x() - chip_width(words) / 2, box.bottom() + px(4), chip_width(words), px(20))
            rounded(painter, chip, chip.height() / 2, look.colour("card"))
            paint_chip(painter, chip, words, look.colour(token))


@lru_cache(maxsize=512)
def _curve(ends: tuple[float, float, float, float], rise: int) -> QPainterPath:
    """Return a way that leaves and arrives upright. One along a row bows, so as to miss the notes."""
    line = QLineF(*ends)
    bend = QPointF(0, line.dy() / 2)
    bow = QPointF(0, -rise) if abs(line.dy()) < 1 else QPointF()
    path = QPainterPath(line.p1())
    path.cubicTo(line.p1() + bend + bow, line.p2() - bend + bow, line.p2())
    return path
