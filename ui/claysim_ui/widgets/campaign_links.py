"""Buttons that lead from one game's campaign page to the other games'."""

from functools import partial

from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button
from claysim_ui.widgets.game_parts import parts_by_id


def other_campaigns(context: AppContext, own: str) -> list[Button]:
    """Return a button for the campaign of each game but the one with that id."""
    routes = {game: parts_by_id(game).campaign for game in RULESETS.built_in if game != own}
    return [
        Button(f"{RULESETS[game].name} campaign", "trophy", partial(context.go, route), role="flat")
        for game, route in routes.items()
        if route is not None
    ]
