"""The gamebook in the window: the shelf, the adventure page, and the sheet's panels in the roster."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from claysim.library import Library
from claysim.library.changes import roster_topic
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import PageEntry
from claysim_ui.games.gamebook.routes import AdventureRoute, BooksRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.widgets.game_parts import Continuation, GameParts, lazy

if TYPE_CHECKING:
    from claysim_ui.widgets.sheet_panel import SheetPanel


def _panels(context: AppContext) -> list[SheetPanel]:
    from claysim_ui.games.gamebook.quick_fight import QuickFightPanel
    from claysim_ui.games.gamebook.scores import ScoresPanel, TalliesPanel
    from claysim_ui.games.gamebook.sheet_actions import SheetActionsPanel
    from claysim_ui.games.gamebook.trail import TrailPanel

    return [ScoresPanel(), SheetActionsPanel(), QuickFightPanel(context), TrailPanel(context), TalliesPanel()]


def _to_continue(library: Library) -> Continuation | None:
    if not library.folder.fingerprints(roster_topic("gamebook")):
        return None
    from claysim_ui.games.gamebook.links import last_adventure

    return last_adventure(library)


PARTS = GameParts(
    art="claysim_ui.games.gamebook.art",
    panels=_panels,
    tile_tools=lambda context: [Button("Start a book", "book-open", partial(context.go, BooksRoute(start=True)))],
    pages=(
        PageEntry(BooksRoute, "games.gamebook.books.page:BooksPage", "Books", "book-open"),
        PageEntry(AdventureRoute, "games.gamebook.adventure.page:AdventurePage", under=BooksRoute),
    ),
    printed_form=lazy("claysim_ui.games.gamebook.printing:form"),
    blank_sheets=lazy("claysim_ui.games.gamebook.printing:blank_sheets"),
    to_continue=_to_continue,
    battle_origin=lazy("claysim_ui.games.gamebook.links:adventure_of"),
    onward=lazy("claysim_ui.games.gamebook.links:offers_after"),
    opens_file=lambda path: BooksRoute(file=path) if path.suffix.casefold() == ".gamebook" else None,
)
