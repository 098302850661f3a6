"""Dungeon in the window: stat blocks, the referee's page, and a stage for fights of any size."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import PageEntry
from claysim_ui.games.dungeon.routes import DungeonRoute, DungeonTab
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.paint import paint_badge
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.offers import Offer
from claysim_ui.widgets.game_parts import GameParts, lazy

if TYPE_CHECKING:
    from claysim.library.battles.views import View
    from claysim_ui.widgets.sheet_panel import SheetPanel
    from claysim_ui.widgets.stage.stage import Stage


def _portrait(painter: QPainter, rect: QRectF, sheet: Any) -> None:
    from claysim.rulesets.dungeon.cards import ICONS

    paint_badge(painter, rect, ICONS[sheet.kind], look.colour("good" if sheet.is_monster else "focus"))


def _stage() -> Stage:
    from claysim_ui.games.dungeon.table.stage import TableStage

    return TableStage()


def _panels(context: AppContext) -> list[SheetPanel]:
    from claysim_ui.games.dungeon.character import CharacterPanel, OptionalRulesPanel
    from claysim_ui.games.dungeon.modes import ModesPanel
    from claysim_ui.games.dungeon.panels import FlagsPanel, MarkPanel, VitalsPanel
    from claysim_ui.games.dungeon.specials import SpecialsPanel

    top = [FlagsPanel(), VitalsPanel(), CharacterPanel(), ModesPanel(), SpecialsPanel(), MarkPanel(context)]
    return [*top, OptionalRulesPanel(context)]


def _onward(context: AppContext, view: View) -> list[Offer]:
    if not view.scene.state.terms.campaign or view.sheet_id is None:
        return []
    award = partial(context.go, DungeonRoute(tab=DungeonTab.PARTY, award=view.battle))
    return [
        Offer("Experience and treasure", award, "Check it, then award it", "Enter"),
        Offer(
            "Next fight",
            partial(context.go, DungeonRoute(tab=DungeonTab.ENCOUNTERS)),
            "The award waits in the log",
            "N",
        ),
    ]


def _tools(context: AppContext) -> list[QWidget]:
    tip = "Parties, encounters, dungeon levels and competitions (E)"
    return [Button("Encounters", "scale", partial(context.go, DungeonRoute(tab=DungeonTab.ENCOUNTERS)), tip=tip)]


PARTS = GameParts(
    art="claysim_ui.games.dungeon.art",
    portrait=_portrait,
    stage=_stage,
    link_stage=lazy("claysim_ui.games.dungeon.table.campaign_link:link"),
    panels=_panels,
    printed_page=lazy("claysim.rulesets.dungeon.printing:page"),
    printed_card=lazy("claysim.rulesets.dungeon.printing:card"),
    roster_tools=_tools,
    builder=DungeonRoute,
    pages=(PageEntry(DungeonRoute, "games.dungeon.page:DungeonPage", "Campaigns", "castle"),),
    onward=_onward,
    campaign=DungeonRoute(),
)
