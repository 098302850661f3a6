"""Finds what a ruleset adds to the window: the `PARTS` of `claysim_ui.games.<ruleset id>`.

A ruleset that adds nothing still gets a sheet editor and a battle page.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QWidget

from claysim.engine.ruleset import AnyRuleset

if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path

    from claysim.library import Library
    from claysim.library.battles.views import View
    from claysim_ui.core.context import AppContext
    from claysim_ui.core.routes import PageEntry, Route
    from claysim_ui.widgets.action_bar.offers import Offer
    from claysim_ui.widgets.printed_form import PrintedForm, PrintedSections
    from claysim_ui.widgets.sheet_panel import SheetPanel
    from claysim_ui.widgets.stage.stage import Stage


def _cards() -> Stage:
    from claysim_ui.widgets.stage.card_stage import CardStage

    return CardStage()


@dataclass(frozen=True)
class Continuation:
    """Something under way that Home offers to continue."""

    title: str
    standing: str
    played: datetime
    route: Route
    sheet_id: str = ""  # whose unfinished battle its page offers too


@dataclass(frozen=True)
class GameParts:
    """A game's own art, widgets and pages.

    Every start imports these, so each should import what it needs only when it is called. `lazy` does that.
    """

    art: str = ""  # a module whose `paint(painter, rect)` draws its tile, in place of its icon
    portrait: Callable[[QPainter, QRectF, Any], None] | None = None  # of a sheet
    stage: Callable[[], Stage] = _cards
    stage_for: Callable[[Any], Stage | None] | None = None  # another stage, if a battle's state needs one
    # Connects the referee's stage to what the game keeps about a battle, given that battle's id.
    link_stage: Callable[[AppContext, Stage, str], None] | None = None
    tile_tools: Callable[[AppContext], list[QWidget]] | None = None  # buttons on its picture at Home
    panels: Callable[[AppContext], list[SheetPanel]] | None = None  # on its sheets
    # What to print for a sheet in place of its fields, on a page and on a card.
    printed_page: Callable[[Any], PrintedSections] | None = None
    printed_card: Callable[[Any], PrintedSections] | None = None
    printed_form: Callable[[Any], PrintedForm | None] | None = None  # or a whole layout, for one kind of sheet
    blank_sheets: Callable[[], Mapping[str, Any]] | None = None  # the kinds that can be printed blank, by label
    roster_tools: Callable[[AppContext], list[QWidget]] | None = None  # buttons above its roster
    new_battle: Callable[[QWidget, AppContext, list[str]], QDialog] | None = None  # given the names that were selected
    builder: Callable[[tuple[str, ...]], Route] | None = None  # or the route to a page that sets its battles up
    onward: Callable[[AppContext, View], list[Offer]] | None = None  # how a campaign goes on from a finished battle
    pages: tuple[PageEntry, ...] = ()
    campaign: Route | None = None  # the page of its campaign, to which other games' campaign pages link
    to_continue: Callable[[Library], Continuation | None] | None = None  # for Home; it runs on the library's thread
    battle_origin: Callable[[View], Route | None] | None = None  # the page that a battle belongs to, if any
    opens_file: Callable[[Path], Route | None] | None = None  # the page that imports a file of the game's own kind

    def new_stage(self, state: Any) -> Stage:
        return (self.stage_for and self.stage_for(state)) or self.stage()


def lazy(source: str) -> Callable[..., Any]:
    """Return a function that imports "module:name" when it is first called, and calls that."""
    return lambda *arguments: resolve_name(source)(*arguments)


def parts_of(ruleset: AnyRuleset | None) -> GameParts:
    return GameParts() if ruleset is None else parts_by_id(ruleset.id)


@cache
def parts_by_id(ruleset: str) -> GameParts:
    name = f"claysim_ui.games.{ruleset}"
    if not ruleset.isidentifier() or find_spec(name) is None:
        return GameParts()
    parts: GameParts = getattr(import_module(name), "PARTS", GameParts())
    return parts
