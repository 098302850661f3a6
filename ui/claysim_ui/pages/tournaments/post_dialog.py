"""What can be posted of a tournament."""

from PySide6.QtWidgets import QWidget

from claysim.exchange.posts import Post
from claysim.library import Library
from claysim.library.tournaments import TournamentView
from claysim.library.tournaments.post import Coverage, seal_warning, tournament_post
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.post import PostDialog


def ask_to_post(parent: QWidget, context: AppContext, view: TournamentView, wanted: int | None, since: int = 0) -> None:
    """Open the post dialog at the round wanted or the latest, or at the results if it is over and was not sealed.

    `since` is the first of the rounds that were last settled together.
    """

    def build(library: Library, coverage: Coverage | int) -> Post:
        return tournament_post(view, coverage, library.battles)

    sealed = view.head.seal is not None
    among: dict[Coverage | int, str] = {}
    if not view.awaits_word:
        among = {
            Coverage.RESULTS: "Bracket and results" if view.knockout else "Table and results",
            Coverage.TABLE: "Standings",
            Coverage.EVERYTHING: "Everything so far, with every move",
        }
    for round in range(view.reached, 0, -1):
        reveals = sealed and view.finished and round == view.reached
        last = "the secret" if reveals else "what follows"
        among[round] = f"{view.round_name(round)}: its bouts, the standings and {last}"
    among[0] = f"First post: the entrants{', the rules and the seal' if sealed else ' and the rules'}"
    if wanted not in among:
        wanted = view.reached if sealed or not view.finished else None
    warning = seal_warning(view)
    if not warning and sealed and 0 < since < view.reached:
        warning = (
            f"Rounds {since} to {view.reached} were settled together. Readers need each one’s post, or Everything."
        )
    chosen = Coverage.RESULTS if wanted is None else wanted
    PostDialog(parent, context, view.head.name, among, chosen, build, warning).open()
