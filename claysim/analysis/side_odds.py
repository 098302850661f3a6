"""Every side's chance in a game that is coached by simulation, and the review of such a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import sqrt

import msgspec

from claysim import dice
from claysim.analysis.advice_cache import AdviceCache, CachedAdvice
from claysim.analysis.coach import Advice, bots_answer
from claysim.analysis.moments import Moment
from claysim.engine.bots import play_unrecorded
from claysim.engine.capabilities import CoachedBySimulation
from claysim.engine.requests import Choice
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.steps import Chose
from claysim.errors import Refused
from claysim.sheets.difference import to_plain

_MOST_RUNS = 400
_FEWEST_A_MOVE = 50  # runs; with fewer, the moves get no figure
_WORK_ON_MOVES = 3  # times the work on the sides' chances
_MOST_ROUNDS_CHARTED = 24
_NOTICEABLE = 0.08  # a round's change of chance


def side_chances(ruleset: AnyRuleset, moment: Moment, work: int) -> Advice:
    """Return each side's chance. `work` is the rounds to simulate, counted once for each fighter."""
    state = msgspec.convert(moment.began, ruleset.state)
    sides = range(max(fighter.side for fighter in state.fighters) + 1)
    if moment.outcome is not None:
        shares = tuple(float(moment.outcome.winner == side) for side in sides)
        return Advice(shares[0], shares=shares)
    if moment.answers and _has_secrets(ruleset, moment):
        return Advice(None)  # the turn so far may have gone as it did because of one
    winners: list[int | None] = []
    try:
        while work > 0 and len(winners) < _MOST_RUNS:
            winner, done = _play_on(ruleset, moment, len(winners))
            winners.append(winner)
            work -= done
    except Refused:  # the turn was played under rules that have since changed
        return Advice(None)
    shares = tuple(winners.count(side) / len(winners) for side in sides)
    return Advice(shares[0], runs=len(winners), shares=shares)


def with_moves(ruleset: AnyRuleset, moment: Moment, advice: Advice) -> Advice:
    """Add the chooser's chance after each move, all with the same dice, if each can have enough runs in the time."""
    choice = moment.asks
    if not isinstance(choice, Choice) or choice.secret or not advice.runs:
        return advice
    offered = [move.id for move in choice.moves if not (move.blocked or move.minor)]
    runs = min(advice.runs * _WORK_ON_MOVES // max(len(offered), 1), _MOST_RUNS)
    if len(offered) < 2 or runs < _FEWEST_A_MOVE:
        return advice
    won = {move: sum(_play_on(ruleset, moment, run, move)[0] == choice.side for run in range(runs)) for move in offered}
    return replace(advice, moves={move: count / runs for move, count in won.items()}, move_runs=runs)


def margin(runs: int) -> float:
    """Return how far a chance from so many runs may be out, 19 times in 20."""
    return 1 / sqrt(runs)


def clearly_apart(one: float, other: float, runs: int) -> bool:
    """Return whether two chances differ by more than both margins. The best of several is often best only by luck."""
    return abs(one - other) > 2 * margin(runs)


def _has_secrets(ruleset: AnyRuleset, moment: Moment) -> bool:
    return any(card.public is not None for card in ruleset.cards(msgspec.convert(moment.began, ruleset.state)))


def _play_on(ruleset: AnyRuleset, moment: Moment, run: int, move: str = "") -> tuple[int | None, int]:
    """Let bots finish the game, after `move` if it is given. Return the winner and the work done."""
    assert isinstance(ruleset, CoachedBySimulation)
    face = dice.seeded(0, run)
    if not moment.answers:
        moment = replace(moment, began=to_plain(ruleset.guessed(msgspec.convert(moment.began, ruleset.state), face)))
    live = moment.replayed(ruleset)
    first_round = live.state.round
    # A guess at a secret may take the move off the menu.
    if isinstance(live.asks, Choice) and any(each.id == move and not each.blocked for each in live.asks.moves):
        live.take(Chose(move))
    while (asks := live.asks) is not None:
        live.take(bots_answer(ruleset, live, asks, face))
    winner = play_unrecorded(ruleset, live.state, face, ruleset.bot).winner
    return winner, (live.state.round - first_round + 1) * len(live.state.fighters)


class SideAdviceCache(AdviceCache):
    """Fills in the latest moment, then its moves if a person is choosing, and then the start of each round."""

    work = 5_000  # for one moment: under a second
    is_persons: Callable[[int], bool]  # whether a person has a seat

    async def update(self) -> bool:
        if self._stale:
            return await super().update()
        latest = self.entries[-1] if self.entries else None
        settled = [entry for entry in self.entries[-1:] if entry.advice is None and not entry.moment.amid_dice]
        if not settled and latest and latest.brief and latest.advice and self._is_persons_choice(latest.moment):
            task = partial(with_moves, self._ruleset, latest.moment, latest.advice)
            latest.advice, latest.brief = await self._solve(task), False
        elif waiting := settled or self._missing():
            waiting[0].advice = await self._solve(partial(side_chances, self._ruleset, waiting[0].moment, self.work))
        else:
            return False
        return True

    def _is_persons_choice(self, moment: Moment) -> bool:
        return isinstance(moment.asks, Choice) and self.is_persons(moment.asks.seat)

    def _missing(self) -> list[CachedAdvice]:
        starts = round_starts(self.entries)
        return [entry for entry in starts[:: len(starts) // _MOST_ROUNDS_CHARTED + 1] if entry.advice is None]


def round_of(entry: CachedAdvice) -> int:
    return int(entry.moment.began["round"])


def round_starts(entries: Sequence[CachedAdvice]) -> list[CachedAdvice]:
    """Return the first moment of each round at which no turn is half played."""
    between = [entry for entry in entries if not entry.moment.answers and round_of(entry)]
    return list({round_of(entry): entry for entry in reversed(between)}.values())[::-1]


def review(entries: Sequence[CachedAdvice], side: int, name: str) -> str:
    """Say how one side's chance went through a finished game, and name any choice that was clearly a mistake."""
    marks = [
        (round_of(e), e.advice.shares[side]) for e in (*round_starts(entries), *entries[-1:]) if _known(e) and e.advice
    ]
    if len(marks) < 2:
        return ""
    won = marks[-1][1] == 1
    turn_round, turn = (min if won else max)(marks[:-1], key=lambda mark: mark[1])
    then = f", and {'fell' if won else 'rose'} to {turn:.0%} by round {turn_round}"
    told = [f"{name} began at about {marks[0][1]:.0%}{then if abs(turn - marks[0][1]) >= _NOTICEABLE else ''}."]
    changes = [(after - before, round) for (round, before), (_, after) in pairwise(marks)]
    change, round = (max if won else min)(changes)
    if abs(change) >= _NOTICEABLE:
        told.append(f"Round {round} {'gained' if won else 'cost'} the most: {abs(change) * 100:.0f} points.")
    return " ".join([*told, _costliest_choice(entries, side)]).strip()


def _known(entry: CachedAdvice) -> bool:
    return entry.advice is not None and bool(entry.advice.shares)


def _costliest_choice(entries: Sequence[CachedAdvice], side: int) -> str:
    """Describe the side's worst choice among those that were weighed, if its cost is more than the margins."""
    mistakes, weighed = [], False
    for before, after in pairwise(entries):
        choice, cause, advice = before.moment.asks, after.moment.cause, before.advice
        if advice and isinstance(choice, Choice) and isinstance(cause, Chose) and cause.move in advice.moves:
            best, labels = max(advice.moves, key=advice.moves.__getitem__), {m.id: m.label for m in choice.moves}
            taken = next(move for move in choice.moves if move.id == cause.move)
            # The figure was for the suggested detail, such as a spot.
            if choice.side == side and (taken.takes is None or cause.detail in ("", taken.takes.default)):
                weighed, cost = True, advice.moves[best] - advice.moves[cause.move]
                if clearly_apart(advice.moves[best], advice.moves[cause.move], advice.move_runs):
                    mistakes.append((cost, round_of(before), taken.label, labels[best]))
    if not mistakes:
        return "No choice that was weighed was clearly wrong." if weighed else ""
    cost, round, label, better = max(mistakes)
    return f"Costliest choice: {label} in round {round}, about {cost * 100:.0f} points worse than {better}."
