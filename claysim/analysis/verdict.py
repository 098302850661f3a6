"""After a battle: how much of its result was the dice's doing, and how much the first side's choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from claysim.analysis.coach import Advice
from claysim.analysis.forecast import percent
from claysim.analysis.moments import Moment
from claysim.engine.requests import Choice
from claysim.engine.steps import Chose, Rolled

_NOTICEABLE, _SURE = 0.0005, 0.97
# How far the dice moved the chance over the whole battle, from cruellest to kindest.
_MOODS = ((-0.8, "Cruel luck"), (-0.4, "Unlucky"), (0.4, "No upset"), (0.8, "Lucky"), (float("inf"), "Very lucky"))


@dataclass(frozen=True)
class Mistake:
    round: int
    taken: str
    better: str
    cost: float


@dataclass(frozen=True)
class Verdict:
    began: float
    ended: float
    luck: float  # what the dice added to the chance in all; on average it is 0
    swing: tuple[int, float] | None  # the round whose dice moved it most, and how far
    mistakes: tuple[Mistake, ...]  # the costliest first
    judged: int  # how many choices were weighed
    exact: bool
    round_noun: str = "Round"

    @property
    def on_dice(self) -> str:
        if self.began > _SURE and self.ended == 1:
            return "A win was almost sure from the start, and it came."
        if self.began < 1 - _SURE and self.ended == 0:
            return "There was almost no chance to win."
        mood = next(word for below, word in _MOODS if self.luck < below)
        start = percent(self.began, rough=not self.exact)
        told = f"{mood}. The chance began at {start}, and the dice {_moved(self.luck)}."
        if self.swing is None:
            return told
        round, swing = self.swing
        when = f"{self.round_noun} {round}" if round else "The opening"
        return f"{told} {when} mattered most, and {_moved(swing)}."

    @property
    def on_choices(self) -> str:
        if not self.mistakes:
            return "" if not self.judged else f"No choice {'' if self.exact else 'that could be solved '}cost much."
        worst = self.mistakes[0]
        when = f"{self.round_noun.lower()} {worst.round}"
        return f"Costliest choice: {worst.taken} in {when}, {_points(worst.cost)} worse than {worst.better}."


def verdict(judged: Sequence[tuple[Moment, Advice]], round_noun: str = "Round") -> Verdict | None:
    """Split a result into luck and mistakes. A referee's changes count as neither, and only exact odds blame a move."""
    chances = [advice.chance for _, advice in judged if advice.chance is not None]
    if not chances:
        return None
    standing, mistakes, weighed = chances[0], [], 0
    rounds: dict[int, float] = {}
    for (before, advice), (after, then) in pairwise(judged):
        cause, choice = after.cause, before.asks
        if isinstance(cause, Chose) and isinstance(choice, Choice) and cause.move in advice.moves and not advice.runs:
            cost, standing = standing - advice.moves[cause.move], advice.moves[cause.move]
            weighed += choice.side == 0
            if choice.side == 0 and not advice.as_good(cause.move):
                labels = {move.id: move.label for move in choice.moves}
                mistakes.append(Mistake(after.round, labels[cause.move], labels[advice.best], cost))
        if then.chance is not None:
            if isinstance(cause, Chose | Rolled):
                rounds[after.round] = rounds.get(after.round, 0) + then.chance - standing
            standing = then.chance
    swing = max(rounds.items(), key=lambda entry: abs(entry[1]), default=(0, 0.0))
    exact = all(not advice.runs for _, advice in judged)
    return Verdict(
        chances[0],
        chances[-1],
        sum(rounds.values()),
        swing if exact and abs(swing[1]) >= 0.005 else None,
        tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        weighed,
        exact,
        round_noun,
    )


def _moved(change: float) -> str:
    return f"{'cut' if change < 0 else 'raised'} it by {_points(change)}"


def _points(change: float) -> str:
    """Format a change of chance in percentage points."""
    size = f"{abs(change) * 100:.{int(_NOTICEABLE < abs(change) < 0.0095)}f}"
    return "1 point" if size == "1" else f"{size} points"
