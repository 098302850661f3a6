"""The limits on solving. They count work and not time, so a battle is solved on every computer or on none."""

from claysim.engine.odds import Unsolved

MOST_WORK = 1_200_000  # in units of one edge of the graph
REPLAY, NODE = 60, 20  # what each costs, in those units
MOST_WAYS = 10_000  # that one turn can go
MOST_ANSWERS = 1_296  # to one question


class Declined(Exception):
    """The battle cannot be solved."""

    def __init__(self, reason: Unsolved) -> None:
        self.reason = reason


class WorkBudget:
    def __init__(self, share: float) -> None:
        self.left = MOST_WORK * share

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Declined(Unsolved.TOO_LARGE)
