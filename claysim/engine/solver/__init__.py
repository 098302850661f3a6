"""The general solver, which needs nothing of a ruleset but its rules. docs/odds.md says how it works."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from claysim.engine.capabilities import Solvable, Uncontested
from claysim.engine.odds import Solution, Unsolved
from claysim.engine.requests import Choice, Decision
from claysim.engine.ruleset import AnyRuleset, Ruleset, supports
from claysim.engine.solver.budget import Declined
from claysim.engine.solver.questions import Reply
from claysim.engine.solver.solution import GeneralSolution

# Each is kept with the identity of its ruleset.
_solved: deque[tuple[object, GeneralSolution]] = deque(maxlen=4)
_declined: deque[tuple[object, bytes, float, Unsolved]] = deque(maxlen=256)


class TurnSoFar(NamedTuple):
    """What the general solver needs to choose a move. A state in mid-turn lacks the turn's local variables."""

    opening: dict[str, Any]  # the battle's first state
    began: dict[str, Any]  # the state as the turn began
    replies: Sequence[Reply] | None  # those given since, or None if the referee has stepped in


Player = Callable[[Any, Choice, Callable[[int], int], TurnSoFar], str | Decision]


def solution_of(ruleset: AnyRuleset, state: Any) -> Solution[Any] | Unsolved:
    """Return the ruleset's own solution of a state between turns, or else the general one, or why there is none."""
    return ruleset.solve(state) or solve(ruleset, state)


def ruled_out(ruleset: AnyRuleset, state: Any) -> Unsolved | None:
    """Return why the general solver would decline a battle, as far as that can be told at once."""
    if supports(ruleset, Uncontested):
        return Unsolved.NO_WINNER
    if len({fighter.side for fighter in state.fighters}) > 2:
        return Unsolved.SIDES
    if reason := ruleset.unsolvable(state):
        return reason
    return Unsolved.SECRETS if any(card.public is not None for card in ruleset.cards(state)) else None


def solve(ruleset: AnyRuleset, state: Any, effort: float = 1) -> GeneralSolution | Unsolved:
    """Solve a battle from a state between turns with a share of the usual work, or say why not. Both are cached."""
    if reason := ruled_out(ruleset, state):
        return reason
    # A ruleset that is sent to another process arrives as a new object each time.
    identity, encoded = (type(ruleset), vars(ruleset).copy()), msgspec.msgpack.encode(state)
    for owner, start, tried, reason in list(_declined):
        if start == encoded and tried >= effort and owner == identity:
            return reason
    state = msgspec.msgpack.decode(encoded, type=ruleset.state)
    try:
        for owner, solution in list(_solved):
            if owner == identity and solution.node_of(state) is not None:
                return solution
        solution = GeneralSolution(ruleset, state, effort)
    except Declined as declined:
        _declined.appendleft((identity, encoded, effort, declined.reason))
        return declined.reason
    _solved.appendleft((identity, solution))
    return solution


def clear_cache() -> None:
    _solved.clear()
    _declined.clear()


def best_move(
    ruleset: AnyRuleset, state: Any, choice: Choice, face: Callable[[int], int], turn: TurnSoFar
) -> str | Decision:
    """Return the strongest move: by the ruleset's own solver, or else the general one, or else the ruleset's bot."""
    if turn.replies is not None and plays_by_general_solver(ruleset, state):
        opening, began = (msgspec.convert(plain, ruleset.state) for plain in (turn.opening, turn.began))
        # Asking about the opening first means that a battle too large is declined once, and not at every move.
        declined = isinstance(solution_of(ruleset, opening), Unsolved)
        if not declined and isinstance(solution := solve(ruleset, began), GeneralSolution):
            odds = solution.in_turn(solution.node_of(began), turn.replies)
            if odds is not None and odds.best is not None:
                return odds.best
    return ruleset.best_bot(state)(state, choice, face)


def plays_by_general_solver(ruleset: AnyRuleset, state: Any) -> bool:
    """Return whether bots take the general solver's moves. A game whose only bot is its own keeps that one."""
    own_bot = type(ruleset).bot is not Ruleset.bot and not supports(ruleset, Solvable)
    return not own_bot and needs_general_solver(ruleset, state)


def needs_general_solver(ruleset: AnyRuleset, state: Any) -> bool:
    """Return whether the general solver should try a battle, since the ruleset has no best bot of its own for it."""
    return ruleset.best_bot(state) == ruleset.bot and ruled_out(ruleset, state) is None
