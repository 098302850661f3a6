"""The tournament page's menus: who is in it, and everything else."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters.roster import name_key
from claysim.library.tournaments import TournamentView
from claysim.library.tournaments.entry import sheet_named
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import TournamentsRoute
from claysim_ui.dialogs.lineup.entrants import EntrantsDialog
from claysim_ui.dialogs.lineup.new_tournament import ask_for_tournament
from claysim_ui.dialogs.prompts import AskText
from claysim_ui.kit.dialogs import add_action
from claysim_ui.kit.text import Label


class LateEntry(EntrantsDialog):
    def __init__(self, parent: QWidget, context: AppContext, ruleset: AnyRuleset, view: TournamentView) -> None:
        super().__init__(parent, context, ruleset, "Add a late entrant", yes="Add", width=520)
        self._tournament = view.id
        league = "They meet everybody in the rounds that are left. The other pairings stay as they are."
        advice = "They take a bye’s place in the first round." if view.knockout else league
        self.set_body(Label(advice, "quiet", wrap=True), (self.entrants, 1))
        self.field.setFocus()

    async def attempt(self) -> None:
        def add(library: Library) -> str:
            opened = library.tournaments.open(tournament)
            # The whole thread may be pasted again, with those who are in already.
            there = set(map(name_key, opened.view().names))
            if not (new := [name for name in names if name_key(name) not in there]):
                raise Refused("Name somebody who is not in the tournament yet, or paste their form.")
            for sheet, sheet_id in [sheet_named(library.roster(ruleset), name) for name in new]:
                opened.enter_late(sheet, sheet_id)
            late = opened.view().entrants[-len(new) :]
            return f"From round {late[0].joined}, {' and '.join(each.name for each in late)} will fight too."

        tournament, ruleset, names = self._tournament, self.ruleset.id, self.names()
        self.context.toast(await self.context.call(add))


def fill_entrants(page: QWidget, context: AppContext, view: TournamentView, menu: QMenu) -> None:
    def toggle(entrant: int, library: Library) -> str:
        opened, name = library.tournaments.open(view.id), view.names[entrant]
        if view.entrants[entrant].left:
            opened.reinstate(entrant)
            return f"{name} is back in."
        opened.withdraw(entrant)
        return f"{name} is withdrawn, and their bouts from round {opened.view().entrants[entrant].left} are walkovers."

    async def tell(entrant: int) -> None:
        context.toast(await context.call(partial(toggle, entrant)))

    def add_late() -> None:
        LateEntry(page, context, view.installed(), view).open()

    going = not view.finished and not view.awaits_word
    add_action(menu, "Add a late entrant…", add_late, enabled=going and view.ruleset is not None)
    in_order = sorted(range(len(view.entrants)), key=lambda entrant: name_key(view.names[entrant]))
    fighting = {entrant for bout in view.bouts if not bout.decided for entrant in bout.pair}
    staying = [entrant for entrant in in_order if going and entrant in fighting and not view.entrants[entrant].left]
    gone = [entrant for entrant in in_order if view.entrants[entrant].left]
    for label, entrants in (("Withdraw", staying), ("Bring back", gone)):
        names = menu.addMenu(label)
        names.setEnabled(bool(entrants))
        for entrant in entrants:
            add_action(names, view.names[entrant], partial(lambda each: context.spawn(tell(each)), entrant))


def fill_more(page: QWidget, context: AppContext, view: TournamentView, menu: QMenu) -> None:
    async def rename(name: str) -> None:
        await context.call(lambda library: library.tournaments.open(view.id).rename(name))

    def ask_name() -> None:
        AskText(page, context, "Rename", rename, yes="Rename", advice="It heads the posts.", hint=view.head.name).open()

    add_action(menu, "Rename…", ask_name)
    if (ruleset := view.ruleset) is not None:
        again = partial(ask_for_tournament, page, context, ruleset)
        if len(view.champions) > 1:
            add_action(menu, "Play off for the title…", partial(again, view.champions))
        add_action(menu, "Another with these entrants…", partial(again, view.names))
    add_action(menu, "Delete", partial(context.go, TournamentsRoute(view.id, delete=True)))
