"""A bout should cost the same in a league of any size."""

import time

from claysim.library import Library
from claysim.library.tournaments import Format, TournamentPlan
from claysim.rulesets import RULESETS
from tests.benchmarks import libraries
from tests.benchmarks.measure import Figure

MUD = RULESETS["mud"]


def league(library, entrants, format, seed):
    sheets = [MUD.sample_sheets[at % 2].but(name=f"Boxer {at}") for at in range(entrants)]
    return library.tournaments.start(TournamentPlan(MUD, sheets, format), seed)


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def figures():
    large, small = [], []
    with Library(libraries.new_folder()) as library:
        long = league(library, 32, Format.DOUBLE_ROUND_ROBIN, 1)
        # They take turns, so that a busy spell of the machine falls on both.
        while not long.view().finished:
            large.append(timed(long.settle_rounds, 6))
            with Library(libraries.new_folder()) as other:
                small.append(timed(league(other, 8, Format.ROUND_ROBIN, len(small)).settle_all))
        assert long.view().played == 992
    each = sum(large) / 992, sum(small) / (28 * len(small))
    yield Figure("A bout settled in a league of 992", "In a league of 28", *each, within=1.5)
