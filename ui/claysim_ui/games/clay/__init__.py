"""Clay-O-Rama in the window: sculpting, the arena, the table's overview, the seating and the campaign."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QWidget

from claysim_ui.core.routes import PageEntry, RosterRoute
from claysim_ui.games.clay.routes import ClayCampaignRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.widgets.game_parts import GameParts

if TYPE_CHECKING:
    from claysim.library.battles.views import View
    from claysim.rulesets.clay.sheet import Claydonian
    from claysim_ui.core.context import AppContext
    from claysim_ui.widgets.action_bar.offers import Offer
    from claysim_ui.widgets.sheet_panel import SheetPanel
    from claysim_ui.widgets.stage.stage import Stage


def _portrait(painter: QPainter, rect: QRectF, sheet: Claydonian) -> None:
    from claysim_ui.games.clay.figure import ClayFigure, paint_portrait

    paint_portrait(painter, rect, ClayFigure.of_sheet(sheet))


def _stage() -> Stage:
    from claysim_ui.games.clay.stage import ClayStage

    return ClayStage()


def _panels(context: AppContext) -> list[SheetPanel]:
    from claysim_ui.games.clay.model_panel import ModelPanel
    from claysim_ui.games.clay.sculpting_panel import SculptingPanel
    from claysim_ui.games.clay.workbench_panel import WorkbenchPanel

    model, bench = ModelPanel(), WorkbenchPanel()
    bench.previewed.connect(model.show_figures)
    return [model, bench, SculptingPanel(context)]


def _sculpt_button(context: AppContext) -> Button:
    def start() -> None:
        from claysim_ui.games.clay.sculpting_panel import sculpt

        sculpt(context)

    return Button("Sculpt", "shapes", start, tip="Make a creature on screen, from one can")


def _tools(context: AppContext) -> list[QWidget]:
    campaign = Button("Campaign", "trophy", partial(context.go, ClayCampaignRoute()), tip="Standings and statues")
    return [_sculpt_button(context), campaign]


def _onward(context: AppContext, view: View) -> list[Offer]:
    from claysim_ui.games.clay.ending import onward_offers

    return onward_offers(context, view)


def _seating(parent: QWidget, context: AppContext, names: list[str]) -> QDialog:
    from claysim_ui.games.clay.seating import SeatingDialog

    return SeatingDialog(parent, context, names)


PARTS = GameParts(
    art="claysim_ui.games.clay.art",
    portrait=_portrait,
    stage=_stage,
    panels=_panels,
    new_battle=_seating,
    tile_tools=lambda context: [_sculpt_button(context)],
    roster_tools=_tools,
    onward=_onward,
    campaign=ClayCampaignRoute(),
    pages=(PageEntry(ClayCampaignRoute, "games.clay.campaign_page:CampaignPage", under=RosterRoute),),
)
