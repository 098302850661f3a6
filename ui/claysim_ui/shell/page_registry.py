"""Every page, by name: the window's own and those that games declare. None is imported until it is first opened."""

from pkgutil import resolve_name
from typing import Any

from claysim.rulesets import RULESETS
from claysim_ui.core import routes
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import PageEntry, Route
from claysim_ui.widgets.game_parts import parts_by_id

_ENTRIES = (
    PageEntry(routes.HomeRoute, "pages.home:HomePage", "Home", "house"),
    PageEntry(routes.RosterRoute, "pages.roster.page:RosterPage", "Roster", "users"),
    PageEntry(routes.BattlesRoute, "pages.battles:BattlesPage", "Battles", "swords"),
    PageEntry(routes.BattleRoute, "pages.battle.page:BattlePage", under=routes.BattlesRoute),
    PageEntry(routes.TournamentsRoute, "pages.tournaments.list_page:TournamentsPage", "Tournaments", "trophy"),
    PageEntry(routes.TournamentRoute, "pages.tournaments.page:TournamentPage", under=routes.TournamentsRoute),
    PageEntry(routes.LabRoute, "pages.lab.page:LabPage", "Lab", "flask-conical"),
    PageEntry(routes.DiceRoute, "pages.dice:DicePage", "Dice", "dices"),
    # Games come after the pages above, so that those keep their numbered keys.
    *(entry for game in RULESETS.built_in for entry in parts_by_id(game).pages),
    PageEntry(routes.SettingsRoute, "pages.settings:SettingsPage", "Settings", "settings"),
)

PAGES = {entry.route.page: entry for entry in _ENTRIES}
IN_THE_SIDEBAR = {name: entry for name, entry in PAGES.items() if entry.under is None}


def route_to(name: str) -> Route:
    """Return the default route to a page, or to Home if there is no such page."""
    return PAGES.get(name, _ENTRIES[0]).route()


def build_page(name: str, context: AppContext) -> Page[Any]:
    page: Page[Any] = resolve_name(f"claysim_ui.{PAGES[name].source}")(context)
    return page
