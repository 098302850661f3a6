"""What the action bar offers once there is nothing left to play."""

from dataclasses import dataclass, replace
from functools import partial

from claysim.library import Library
from claysim_ui.core.battle_actions import go_to_bout
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattlesRoute, RosterRoute, TournamentRoute
from claysim_ui.pages.battle.controller import BattleController
from claysim_ui.pages.battle.sharing import Sharing
from claysim_ui.widgets.action_bar.bar import Question
from claysim_ui.widgets.action_bar.offers import Offer
from claysim_ui.widgets.game_parts import parts_of


@dataclass(frozen=True)
class TournamentLink:
    """The tournament that a battle is a bout of."""

    id: str
    name: str


def tournament_of(library: Library, battle: str) -> TournamentLink | None:
    holder = library.tournaments.holding(battle)
    return None if holder is None else TournamentLink(holder.id, holder.file.head.name)


def _bout_offers(context: AppContext, tournament: TournamentLink, *, watching: bool) -> list[Offer]:
    how = "Watch it too" if watching else "Play it by hand"
    return [
        Offer("Tournament", partial(context.go, TournamentRoute(tournament.id)), tournament.name, "Enter"),
        Offer("Next bout", lambda: context.spawn(go_to_bout(context, tournament.id, None, watch=watching)), how, "N"),
    ]


def final_question(
    context: AppContext, controller: BattleController, sharing: Sharing, tournament: TournamentLink | None
) -> Question | None:
    """Return the offers for a battle that is over or cannot be played, or None while it can go on."""
    view, outcome = controller.view, controller.view.scene.outcome
    replay = Offer("Replay", partial(controller.toggle_replay, from_the_start=True), "Watch it again", "W")
    copy = Offer("Copy the log", sharing.copy_log, "As plain text", "C")
    if view.ruleset is None:
        return Question("Its ruleset is not installed, so it can be read but not played", [replay, copy], None)
    if outcome is None:
        return None
    if tournament is not None:
        offers = _bout_offers(context, tournament, watching=all(seat.bot for seat in view.seats))
        return Question(outcome.text, [*offers, replay, copy])
    if (campaign := parts_of(view.ruleset).onward) and (offers := campaign(context, view)):
        rematch = Offer("Rematch", sharing.rematch, "Not counted", "R")
        return Question(outcome.text, [*offers, rematch, replace(replay, minor=True), replace(copy, minor=True)])
    # Space is not the key here, or the last of a run of them would leave the page.
    if builder := parts_of(view.ruleset).builder:
        onward = Offer("Next fight", partial(context.go, builder(())), "As the sheets now stand", "Enter")
    elif view.sheet_id is None:
        onward = Offer("Battles", partial(context.go, BattlesRoute()), "Start another", "Enter")
    else:
        to_sheet = partial(context.go, RosterRoute(view.ruleset.id, (view.sheet_id,)))
        onward = Offer("To the sheet", to_sheet, view.scene.cards[0].name, "Enter")
    return Question(
        outcome.text, [onward, Offer("Rematch", sharing.rematch, "As it began, new dice", "R"), replay, copy]
    )
