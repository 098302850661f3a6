"""The first side's chance at a moment of a battle, and after each move on offer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import msgspec

from claysim import dice
from claysim.analysis.moments import Moment
from claysim.engine import solver
from claysim.engine.bots import play_unrecorded
from claysim.engine.live import LiveTurn
from claysim.engine.odds import Solution, Unsolved
from claysim.engine.requests import Choice, Roll, Ruling
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.steps import Answer, Chose, Rolled, Ruled, replies_in
from claysim.errors import Refused

_MOST_REPLAYS = 2_000
_MOST_DICE = 3  # in a roll whose faces matter
_MOST_RUNS, _FEWEST_RUNS, _RUNS_A_MOVE = 1_000, 5, 30
_ROUNDS = 25_000  # simulated for one moment, over all its moves
_BRIEF_TRY = 0.15  # of the general solver's usual work
_SLIGHT, _SLIGHT_SHARE = 0.005, 0.02  # of certainty, and of a chance that is itself small


@dataclass(frozen=True)
class Advice:
    chance: float | None  # None halfway through a cast of too many dice to weigh
    moves: Mapping[str, float] = field(default_factory=dict)
    best: str = ""
    runs: int = 0  # simulated for each figure; none if they are exact
    unsolved: Unsolved | None = None  # why they are simulated
    shares: tuple[float, ...] = ()  # every side's chance, where each is simulated; `moves` are then the chooser's
    move_runs: int = 0  # behind each of those moves

    def as_good(self, move: str) -> bool:
        """Return whether a move is so nearly the best that the gain is not worth spending luck or a potion."""
        if move not in self.moves:
            return False
        best = self.moves[self.best]
        return abs(best - self.moves[move]) <= min(_SLIGHT, best * _SLIGHT_SHARE)


def advise(ruleset: AnyRuleset, moment: Moment, *, brief: bool = False) -> Advice:
    """Return the odds at a moment, exact or else simulated. Brief advice has only what the chart needs."""
    if moment.outcome is not None:
        return Advice(float(moment.outcome.winner == 0))
    if brief and moment.amid_dice:
        return Advice(None)
    try:
        live = moment.replayed(ruleset)
    except Refused:  # the turn was played under rules that have since changed
        return Advice(None)
    if (solution := ruleset.solve(live.state)) is None:
        return _without_own_solver(ruleset, moment, live, brief)
    ahead = _Lookahead(ruleset, moment)
    if not isinstance(choice := live.asks, Choice) or not (moves := dict(solution.moves(live.state, choice))):
        return Advice(ahead.chance())
    best = Chose.by_bot(solution.best(live.state, choice, dice.seeded(0))).move
    chance = (max if choice.side == 0 else min)(moves.values())
    for move in () if brief else choice.moves:
        if move.id not in moves and not move.blocked and (after := ahead.chance(Chose(move.id))) is not None:
            moves[move.id] = after
    return Advice(chance, moves, best)


def advise_each(ruleset: AnyRuleset, moments: Sequence[Moment]) -> list[Advice]:
    """Return brief advice on past moments, up to the first that has to be simulated, since that is slow."""
    found = []
    for moment in moments:
        found.append(advise(ruleset, moment, brief=True))
        if found[-1].runs:
            break
    return found


def _without_own_solver(ruleset: AnyRuleset, moment: Moment, live: LiveTurn, brief: bool) -> Advice:
    """Return the general solver's advice, or else simulate and say why."""
    opening, began = (msgspec.convert(plain, ruleset.state) for plain in (moment.opening, moment.began))
    # The opening's solution serves every moment. If there is none, a brief try finds when the fight has shrunk enough.
    at_first = solver.solution_of(ruleset, opening)
    solution = solver.solve(ruleset, began, _BRIEF_TRY if isinstance(at_first, Unsolved) else 1)
    if at_first is Unsolved.SECRETS:  # what was hidden then may still be in the state
        solution = at_first
    if solution is Unsolved.SECRETS and moment.answers:
        return Advice(None)  # a figure would give away what has been answered in secret
    if isinstance(solution, Unsolved):
        # Moves are weighed for two sides who see everything.
        brief = brief or solution in (Unsolved.SECRETS, Unsolved.SIDES)
        return replace(_simulated(ruleset, moment, live, brief), unsolved=solution)
    replies = replies_in(moment.answers)
    if replies is None or (odds := solution.in_turn(solution.node_of(began), replies)) is None:
        return replace(_simulated(ruleset, moment, live, brief), unsolved=Unsolved.AMENDED)
    return Advice(odds.chance, odds.moves, "" if odds.best is None else Chose.by_bot(odds.best).move)


class _CannotSolve(Exception):
    """The rest of the turn is too large to look through, or holds a secret."""


class _Lookahead:
    """Finds the chance in mid-turn, by trying every roll until it reaches states that the solution knows."""

    def __init__(self, ruleset: AnyRuleset, moment: Moment) -> None:
        self._ruleset, self._moment = ruleset, moment
        self._replays = 0

    def chance(self, *answers: Answer) -> float | None:
        self._replays = 0
        try:
            return self._chance_after(answers)
        except _CannotSolve:
            return None

    def _chance_after(self, answers: tuple[Answer, ...]) -> float:
        self._replays += 1
        if self._replays > _MOST_REPLAYS:
            raise _CannotSolve
        live = self._moment.replayed(self._ruleset, *answers)
        asks, state = live.asks, live.state
        if asks is None:
            outcome = self._ruleset.outcome(state)
            return self._solution(state).chance(state) if outcome is None else float(outcome.winner == 0)
        if not answers and not self._moment.answers:
            began = msgspec.convert(self._moment.began, self._ruleset.state)
            return self._solution(began).chance(began)
        if isinstance(asks, Ruling):
            return self._chance_after((*answers, Ruled(asks.default)))
        if isinstance(asks, Roll):
            return sum(chance * self._chance_after((*answers, Rolled(throw))) for throw, chance in throws(asks))
        if not (moves := self._solution(state).moves(state, asks)):
            raise _CannotSolve
        return (max if asks.side == 0 else min)(moves.values())

    def _solution(self, state: Any) -> Solution[Any]:
        if (solution := self._ruleset.solve(state)) is None:
            raise _CannotSolve
        return solution


def throws(roll: Roll) -> Iterator[tuple[dice.Throw, float]]:
    """Yield every answer to a roll that the rules can tell apart, with its chance."""
    expression = dice.parse(roll.dice)
    if not roll.faces_matter:
        yield from ((dice.Throw(total), chance) for total, chance in dice.distribution(expression).odds.items())
        return
    if expression.throws_more or expression.count > _MOST_DICE:
        raise _CannotSolve
    ways = list(product(*(range(1, (pool.sides or 3) + 1) for pool in expression.all_pools for _ in range(pool.count))))
    yield from ((expression.roll(dice.scripted(faces)), 1 / len(ways)) for faces in ways)


def _simulated(ruleset: AnyRuleset, moment: Moment, live: LiveTurn, brief: bool) -> Advice:
    """Simulate bots playing on after each move, with the same dice. The bot's move is best unless clearly beaten."""
    choice = live.asks
    [chance], runs = _win_rates(ruleset, moment, [()], _ROUNDS // 10)
    offered = [m.id for m in choice.moves if not (m.blocked or m.minor)] if isinstance(choice, Choice) else []
    # That was a tenth of the work allowed, which tells whether each move would get runs enough to mean anything.
    if brief or not isinstance(choice, Choice) or runs == _FEWEST_RUNS or 10 * runs < _RUNS_A_MOVE * len(offered):
        return Advice(chance, runs=runs)
    chances, runs = _win_rates(ruleset, moment, [(Chose(move),) for move in offered], _ROUNDS)
    moves = dict(zip(offered, chances, strict=True))
    usual = Chose.by_bot(ruleset.bot(live.state, choice, dice.seeded(0))).move
    sign = 1 if choice.side == 0 else -1
    best = max(offered, key=lambda move: sign * moves[move] + (move == usual) * runs**-0.5)
    return Advice(moves[best], moves, best, runs)


def _win_rates(
    ruleset: AnyRuleset, moment: Moment, starts: list[tuple[Answer, ...]], rounds: int
) -> tuple[list[float], int]:
    wins, runs = [0] * len(starts), 0
    while runs < _FEWEST_RUNS or (runs < _MOST_RUNS and rounds > 0):
        for number, answers in enumerate(starts):
            live, face = moment.replayed(ruleset, *answers), dice.seeded(moment.position, runs)
            rounds += live.state.round - 1
            while (asks := live.asks) is not None:
                live.take(bots_answer(ruleset, live, asks, face))
            wins[number] += play_unrecorded(ruleset, live.state, face, ruleset.bot).winner == 0
            rounds -= live.state.round
        runs += 1
    return [count / runs for count in wins], runs


def bots_answer(ruleset: AnyRuleset, live: LiveTurn, asks: Roll | Choice | Ruling, face: Any) -> Answer:
    if isinstance(asks, Roll):
        return Rolled(dice.parse(asks.dice).roll(face))
    if isinstance(asks, Ruling):
        return Ruled(asks.default)
    return Chose.by_bot(ruleset.bot(live.state, asks, face))
