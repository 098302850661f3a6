"""How Home and the battle page lead to an adventure."""

from functools import partial

from claysim.campaigns.gamebook import fights
from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.shelf import Shelf
from claysim.library import Library
from claysim.library.battles.views import View
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute, RosterRoute
from claysim_ui.games.gamebook.routes import AdventureRoute
from claysim_ui.widgets.action_bar.offers import Offer
from claysim_ui.widgets.game_parts import Continuation


def last_adventure(library: Library) -> Continuation | None:
    """Return the book that was played last, unless it has been won."""
    last = next((each for each in Shelf(library).listed() if each.attempts), None)
    if last is None or (attempt := last.latest).won:
        return None
    standing = f"{attempt.name}, {attempt.standing}"
    return Continuation(last.book.title, standing, last.played, AdventureRoute(last.id, attempt.hero), attempt.hero)


def adventure_of(view: View) -> AdventureRoute | None:
    return AdventureRoute(hero=view.sheet_id) if view.sheet_id and view.scene.state.book else None


def offers_after(context: AppContext, view: View) -> list[Offer]:
    """Offer the way back to the book, and to carry on a fight that stopped. With neither, the usual offers stand."""
    carry_on = Offer("Carry on", lambda: context.spawn(_carry_on(context, view)), "With the foe as it is", "N")
    stopped = [carry_on] if fights.can_carry_on(view.scene.state) else []
    if route := adventure_of(view):
        return [Offer("To the book", partial(context.go, route), view.scene.state.book, "Enter"), *stopped]
    sheet = RosterRoute("gamebook", (view.sheet_id,) if view.sheet_id else ())
    return (
        [Offer("To the sheet", partial(context.go, sheet), view.scene.cards[0].name, "Enter"), *stopped]
        if stopped
        else []
    )


async def _carry_on(context: AppContext, view: View) -> None:
    own_dice = view.seats[0].own_dice

    def start(library: Library) -> str:
        if view.sheet_id and (book := Shelf(library).book_of(view.sheet_id)):
            return Adventure(library, book, view.sheet_id).carry_on(view.battle, own_dice=own_dice)
        return library.battles.start(fights.carried_on(library, view.battle), seats=view.seats).id

    context.go(BattleRoute(await context.call(start)))
