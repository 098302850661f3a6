"""Solving a bot's moves in the shared pool's resident process, which keeps the solvers' tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from claysim import dice
from claysim.analysis.process_pool import SHARED_POOL
from claysim.engine.requests import Choice, Decision
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import Player, TurnSoFar, best_move, ruled_out


def solver_bot(ruleset: AnyRuleset) -> Player:
    """Return a bot that solves in the resident process. Solving on a thread would hold up the window's frames."""

    def bot(state: Any, choice: Choice, face: Callable[[int], int], turn: TurnSoFar) -> str | Decision:
        if ruleset.best_bot(state) == ruleset.bot and ruled_out(ruleset, state):
            return ruleset.bot(state, choice, face)
        return SHARED_POOL.run_resident(partial(_bots_move, ruleset, state, choice, face(10**9), turn))

    return bot


def _bots_move(ruleset: AnyRuleset, state: Any, choice: Choice, seed: int, turn: TurnSoFar) -> str | Decision:
    return best_move(ruleset, state, choice, dice.seeded(seed), turn)
