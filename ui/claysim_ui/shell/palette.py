"""The command palette: any sheet, battle or action, by typing a little of its name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from claysim import dice
from claysim.errors import Refused
from claysim.library.quick_open import Matches, best, closeness, find_anything
from claysim.library.settings import Theme
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.core.routes import BattleRoute, DiceRoute, RosterAction, RosterRoute, TournamentRoute
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights, start_sample
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.dialogs import Dialog
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.layouts import column
from claysim_ui.kit.lists import PaintedList
from claysim_ui.kit.paint import RIGHT, write
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import announce, key_text
from claysim_ui.theme.fonts import MEDIUM
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}


@dataclass(frozen=True)
class PaletteItem:
    name: str
    about: str
    icon: str
    does: Callable[[], object]


def _commands(window: QWidget, context: AppContext, actions: Sequence[QAction]) -> Iterator[PaletteItem]:
    for action in actions:
        name = "&".join(part.replace("&", "") for part in action.text().split("&&"))
        yield PaletteItem(name, key_text(action.shortcut()), "chevron-right", action.trigger)
    for key, game in RULESETS.items():
        yield PaletteItem(
            f"New {game.name} sheet", "", "plus", partial(context.go, RosterRoute(key, action=RosterAction.NEW))
        )
        yield PaletteItem(f"New {game.name} battle…", "", "swords", partial(ask_who_fights, window, context, game))
        yield PaletteItem(f"{game.name} roster", "", "users", partial(context.go, RosterRoute(key)))
        yield PaletteItem(f"{game.name} rules", "", "book-open", partial(context.help_wanted.emit, key))
        sample = partial(lambda game: context.spawn(start_sample(context, game)), game)
        yield PaletteItem(f"{game.name} sample: {game.sample_label}", "", "play", sample)
    for theme in Theme:
        yield PaletteItem(f"{theme.capitalize()} theme", "", "settings", partial(context.change_settings, theme=theme))


def _search_results(context: AppContext, finds: Matches) -> Iterator[PaletteItem]:
    for key, entry in finds.sheets:
        game = RULESETS[key]
        yield PaletteItem(
            entry.sheet.name, f"{game.name} sheet", game.icon, partial(context.go, RosterRoute(key, (entry.id,)))
        )
    for tournament, name in finds.tournaments:
        yield PaletteItem(name, "Tournament", "trophy", partial(context.go, TournamentRoute(tournament)))
    for summary in finds.battles:
        yield PaletteItem(summary.title, summary.standing, "swords", partial(context.go, BattleRoute(summary.id)))


def _paint(painter: QPainter, rect: QRectF, command: PaletteItem) -> None:
    rect, quiet = rect.adjusted(12, 0, -12, 0), look.colour("quiet")
    paint_icon(painter, command.icon, QRectF(rect.x(), rect.y(), look.px(16), rect.height()), quiet)
    about = write(painter, rect.adjusted(rect.width() * 0.6, 0, 0, 0), command.about, look.font(12), quiet, RIGHT)
    left = rect.adjusted(look.px(28), 0, -about - 12, 0)
    write(painter, left, command.name, look.font(14, MEDIUM), look.colour("text"))


class CommandPalette(Dialog):
    def __init__(self, window: QWidget, context: AppContext, actions: Sequence[QAction]) -> None:
        super().__init__(window, "Find anything")
        self._context, self._commands = context, list(_commands(window, context, actions))
        self._searching = JobSlot(context, self)
        self._run_when_found = False
        self.box = SearchBox("Find anything", "A sheet, a battle, an action, or dice to roll")
        self.table = PaintedList("What was found", 36, lambda command: f"{command.name}. {command.about}", _paint)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.clicked.connect(self._run_selected)
        self._nothing = EmptyState("search")
        self._nothing.say("Nothing has that name", "Try fewer letters.")
        self._nothing.hide()
        self.box.textChanged.connect(self._search)
        self.box.left.connect(partial(self._step, 1))
        self.setLayout(column(self.box, (self._nothing, 1), (self.table, 1), margin=10))
        self.resize(min(look.px(620), window.width() - 80), min(look.px(440), window.height() - 140))
        self._search()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not self._searching.running:
            self._run_selected()
        else:
            self._run_when_found = True

    def _search(self) -> None:
        self._searching.start(self._find(self.box.text()))

    async def _find(self, search: str) -> None:
        finds = await self._context.call(lambda library: find_anything(library, search))
        rows = [*_search_results(self._context, finds), *best(self._commands, lambda command: command.name, search, 30)]
        rows.sort(key=lambda command: closeness(command.name, search) or 0)
        with suppress(Refused):
            if (request := dice.read_request(search)).expression.count:
                # As typed, so that the page can say how it was read.
                roll = partial(self._context.go, DiceRoute(search if request.other else request.text))
                rows.insert(0, PaletteItem(f"Roll {request.text}", "", "dices", roll))
        self.table.show_rows(rows)
        self._nothing.setHidden(bool(rows))
        self.table.setVisible(bool(rows))
        self._step(0)
        if self._run_when_found:
            self._run_when_found = False
            self._run_selected()

    def _step(self, by: int) -> None:
        if self.table.rows:
            self.table.selectRow(min(max(self.table.currentIndex().row() + by, 0), len(self.table.rows) - 1))
            announce(self, self.table.currentIndex().data())

    def _run_selected(self) -> None:
        if (command := self.table.current) is not None:
            self.accept()
            command.does()
