"""Tournaments: knockouts and round robins, each bout of which is a saved battle."""

from claysim.library.tournaments.bouts import Bout
from claysim.library.tournaments.entry import Seeding, TournamentPlan
from claysim.library.tournaments.open_tournament import OpenTournament
from claysim.library.tournaments.standings import Standing
from claysim.library.tournaments.tournaments import FoldedBouts, Tournaments
from claysim.library.tournaments.view import TournamentView
from claysim.store.tournaments import Format

__all__ = [
    "Bout",
    "FoldedBouts",
    "Format",
    "OpenTournament",
    "Seeding",
    "Standing",
    "TournamentPlan",
    "TournamentView",
    "Tournaments",
]
