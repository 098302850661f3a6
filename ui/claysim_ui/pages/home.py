"""Home: carry on with the last adventure or battle, or start any ruleset's sample fight with one click."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy

from claysim.library import Library
from claysim.rulesets import RULESETS
from claysim_ui.core.context import PALETTE_KEY, AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleRoute, HomeRoute, RosterAction, RosterRoute, Route
from claysim_ui.kit.buttons import ENTER, Button
from claysim_ui.kit.layouts import STRETCH, Flow, Tiles, column, framed, row, scrolled
from claysim_ui.kit.paint import painting, rounded
from claysim_ui.kit.pictures import Picture, badge
from claysim_ui.kit.text import Elided, Label, ProblemLabel, key_text, set_role
from claysim_ui.kit.times import moment_name
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CONTROL_RADIUS
from claysim_ui.widgets.covers import Cover, cover_of
from claysim_ui.widgets.game_parts import Continuation, parts_by_id


class _Art(QAbstractButton):
    """For the pointer only. The button under it does the same for the keyboard."""

    def __init__(self, cover: Cover, module: str) -> None:
        super().__init__()
        self._cover, self._module = cover, module
        self._paint: Callable[[QPainter, QRectF], None] | None = None
        self.setAccessibleName(cover.sample_label)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(84)
        self.setMaximumHeight(260)

    def sizeHint(self) -> QSize:
        return QSize(200, 84)

    async def load(self) -> None:
        """Import the game's picture on another thread, since that may bring in the whole game."""
        if self._module and self._paint is None:
            self._paint = (await asyncio.to_thread(import_module, self._module)).paint
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, colour = QRectF(self.rect()), QColor(self._cover.colour)
        with painting(self) as painter:
            rounded(painter, rect, CONTROL_RADIUS, colour)
            if self._paint is not None:
                self._paint(painter, rect)
            elif not self._module:
                inset = rect.height() * 0.23
                pale = QColor.fromHslF(max(colour.hslHueF(), 0), 0.8, 0.76)
                paint_icon(painter, self._cover.icon, rect.adjusted(0, inset, 0, -inset), pale)


class RulesetTile(QFrame):
    def __init__(self, context: AppContext, ruleset: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._context, self._ruleset = context, ruleset
        self._cover = cover = cover_of(ruleset)
        self.play = Button(cover.sample_label, "play", self._play)
        self.new = Button(
            "New sheet", does=partial(context.go, RosterRoute(ruleset, action=RosterAction.NEW)), role="flat"
        )
        self.rules = Button("Rules", does=partial(context.help_wanted.emit, ruleset), role="flat")
        self._tagline = Label(cover.tagline, "quiet", wrap=True)
        self._tagline.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.art = art = _Art(cover, parts_by_id(ruleset).art)
        art.clicked.connect(self._play)
        if (tools := parts_by_id(ruleset).tile_tools) is not None:
            art.setLayout(column(STRETCH, row(STRETCH, *tools(context)), margin=6))
        buttons = Flow(gap=4)
        buttons.refill((self.play, self.new, self.rules))
        words = column(Elided(cover.name, "heading"), self._tagline, 6, buttons, gap=3, margin=(8, 0, 0, 8))
        self.setLayout(column((art, 1), words, gap=12, margin=8))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Its buttons keep to one line, so that the pictures of a row are all as high."""
        narrow, name = self.width() < look.px(320), self._cover.name
        self._tagline.setMinimumHeight(self._tagline.fontMetrics().lineSpacing() * (2 if narrow else 1) + 1)
        for button, words, in_full, icon in (
            (self.new, "New sheet", f"New {name} sheet", "plus"),
            (self.rules, "Rules", f"{name} rules", "book-open"),
        ):
            button.set_bare(narrow)
            button.relabel(*((in_full, icon) if narrow else (words, "")))
            button.setAccessibleName(in_full)
            button.setFixedHeight(self.play.sizeHint().height())

    def _play(self) -> None:
        from claysim_ui.dialogs.lineup.new_battle import start_sample

        self._context.spawn(start_sample(self._context, RULESETS[self._ruleset]))


class ContinueCard(QFrame):
    def __init__(self, context: AppContext, icon: str, label: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.hide()
        self._route: Route = HomeRoute()
        self.title, self._standing = Elided("", "heading"), Elided("", "quiet")
        self.button = Button(label, "play", lambda: context.go(self._route))
        words = column(STRETCH, self.title, self._standing, STRETCH, gap=2)
        self.setLayout(row(Picture(46, badge(icon)), (words, 1), self.button, gap=14, margin=(18, 12, 18, 12)))

    def offer(self, what: Continuation | None, *, first: bool) -> None:
        self.setVisible(what is not None)
        if what is not None:
            self._route = what.route
            self.title.setText(what.title)
            self._standing.setText(f"{what.standing} · {moment_name(what.played)}")
            set_role(self.button, "accent" if first else "plain")


def _to_continue(library: Library) -> tuple[Continuation | None, Continuation | None]:
    """Return what a game has under way, such as an adventure, and the last unfinished battle that is no part of it."""
    finders = filter(None, (parts_by_id(game).to_continue for game in RULESETS.built_in))
    own = max(filter(None, (find(library) for find in finders)), key=lambda each: each.played, default=None)
    last = next((summary for summary in library.listed_battles() if not summary.finished), None)
    if last is None or (own is not None and own.sheet_id in last.sheets):
        return own, None
    return own, Continuation(last.title, last.standing, last.played, BattleRoute(last.id))


class HomePage(Page[HomeRoute]):
    fits_beside = True

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Home")
        self.under_way, self._last = (
            ContinueCard(context, "book-open", "Read on"),
            ContinueCard(context, "play", "Continue"),
        )
        self.resume, self._was_shown = self._last.button, False
        self._latest: Continuation | None = None
        self.tiles = {key: RulesetTile(context, key) for key in RULESETS}
        grid = Tiles(250, gap=14, most=3)
        grid.set_widgets(self.tiles.values())
        grid.setMaximumHeight(400 * -(-len(self.tiles) // 2))
        self._finder = finder = Button("Find anything", "search", context.palette_wanted.emit)
        finder.setText(f"Find anything      {key_text(QKeySequence(PALETTE_KEY))}")
        self.heading = row((Elided("What shall we play?", "display"), 1), finder)
        self.left_out = ProblemLabel()
        tiles = scrolled(framed(column(self.left_out, (grid, 1000), STRETCH)))
        self.lay_out(self.heading, self.under_way, self._last, (tiles, 1))
        self.left_out.say("\n".join(RULESETS.problems))

    async def enter(self, route: HomeRoute) -> None:
        if self._was_shown:
            await self._fill_cards()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._was_shown:
            self._was_shown = True
            self.context.spawn(self._fill_in(), owner=self)

    async def _fill_in(self) -> None:
        """Add the cards and the pictures after the first paint, since they import games and read a roster."""
        await self._fill_cards()
        for tile in self.tiles.values():
            await tile.art.load()

    async def _fill_cards(self) -> None:
        found = await self.context.call(_to_continue)
        self._latest = max(filter(None, found), key=lambda each: each.played, default=None)
        for card, what in zip((self.under_way, self._last), found, strict=True):
            card.offer(what, first=what is self._latest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space) and self._latest is not None:
            self.context.go(self._latest.route)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._finder.setHidden(self.fit_margins())
