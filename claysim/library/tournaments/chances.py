"""Each entrant's chance of the title, as a tournament stands."""

from claysim.analysis import title
from claysim.analysis.duels import Duels
from claysim.analysis.fixtures import knockout
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.tiebreaks import Tiebreaks
from claysim.analysis.title import TitleChances
from claysim.library.tournaments.standings import tallies
from claysim.library.tournaments.view import TournamentView

_OUT_OF_REACH = -1_000  # the score of a withdrawn entrant, who cannot take the title


def duels_of(view: TournamentView) -> Duels:
    ruleset = view.installed()
    return Duels(ruleset, view.sheets(range(len(view.entrants))), ruleset.options.from_cells(view.options()))


def title_chances(view: TournamentView, duels: Duels, pool: ProcessPool, progress: Progress) -> TitleChances:
    """Work out each entrant's chance of the title. A fight under way counts as not begun."""
    everyone = range(len(view.entrants))
    withdrawn = {each for each in everyone if view.entrants[each].left}
    if view.knockout:
        through = {bout.number: bout.winner for bout in view.bouts if bout.winner is not None}
        drawn = {bout.number: bout.draws for bout in view.bouts}
        return title.of_knockout(knockout(len(everyone)), through, drawn, duels, pool, progress, withdrawn)
    tallied = tallies(len(everyone), view.bouts)
    scores = [_OUT_OF_REACH if each in withdrawn else tallied[each].score for each in everyone]
    left = [(bout.sides[0], bout.sides[1]) for bout in view.bouts if not bout.decided]
    fighting = {each for pair in left for each in pair}
    known = Tiebreaks(
        [[tally.taken_from[other] for other in everyone] for tally in tallied],
        [None if each in fighting else tallied[each].margin for each in everyone],
    )
    return title.of_round_robin(scores, left, duels, pool, progress, known if view.head.tiebreaks else None)
