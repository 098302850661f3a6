"""What the action bar offers when a game is over."""

from functools import partial

from claysim.campaigns.clay.campaign import next_game
from claysim.library.battles.views import View
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute
from claysim_ui.games.clay.routes import ClayCampaignRoute
from claysim_ui.widgets.action_bar.offers import Offer


def play_next(context: AppContext, battle: str) -> None:
    async def start() -> None:
        context.go(BattleRoute(await context.call(partial(next_game, battle=battle))))

    context.spawn(start())


def onward_offers(context: AppContext, view: View) -> list[Offer]:
    if not view.scene.state.terms.campaign:
        return []
    return [
        Offer("Next game", partial(play_next, context, view.battle), "Levels count", "Enter"),
        Offer("Standings", partial(context.go, ClayCampaignRoute()), "And statues", "S"),
    ]
