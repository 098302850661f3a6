"""All the ways that a turn can go from a state, put together from as few replays as will cover them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from claysim.engine.odds import Unsolved
from claysim.engine.solver import keys
from claysim.engine.solver.budget import Declined, WorkBudget
from claysim.engine.solver.questions import ListedQuestion, Reply
from claysim.engine.solver.replay import Replayer, Trace


class Spread(NamedTuple):
    """The chance of each effect, up to the next choice or the end of the turn."""

    effects: tuple[keys.TurnEffect, ...]
    chances: tuple[float, ...]


class Options(NamedTuple):
    """What a side can choose between. The default comes first."""

    side: int
    spreads: tuple[Spread, ...]


class Midturn(NamedTuple):
    """What can follow from a point in a turn, and from each move if a choice is asked there."""

    spread: Spread
    moves: dict[Reply, Spread]


class _Branch:
    """A node in a tree of answers. A set of traces is an integer with a bit for each."""

    __slots__ = ("children", "spreads", "traces")

    def __init__(self) -> None:
        self.traces = 0  # those that begin with these answers
        self.children: dict[int, _Branch] = defaultdict(_Branch)
        self.spreads: dict[int, Spread | None] = {}  # by the traces that make it up


class _ShapeTraces:
    """The traces from states of one shape, indexed by their answers and by the values that they hold for."""

    def __init__(self, variables: int) -> None:
        self.root = _Branch()
        self.traces: list[Trace] = []
        self._holding: list[dict[int, int]] = [{} for _ in range(variables)]

    def holding(self, values: Sequence[int]) -> int:
        """Return the traces that hold for these values."""
        found = -1
        for place, value in enumerate(values):
            known = self._holding[place]
            if value not in known:
                bits = ["1" if trace.bounds[place].hold(value) else "0" for trace in reversed(self.traces)]
                known[value] = int("".join(bits) or "0", 2)
            found &= known[value]
        return found

    def add(self, trace: Trace, answers: Sequence[int]) -> int:
        bit, branch = 1 << len(self.traces), self.root
        self.traces.append(trace)
        branch.traces |= bit
        for answer in (*answers, *[0] * (len(trace.questions) - len(answers))):
            branch = branch.children[answer]
            branch.traces |= bit
        for bounds, known in zip(trace.bounds, self._holding, strict=True):
            for value in bounds.held_among(known) if bounds.low < bounds.high else (bounds.value,):
                known[value] |= bit
        return bit

    def is_new(self, values: Sequence[int]) -> bool:
        return not all(map(dict.__contains__, self._holding, values))


class TurnSpreads:
    """Gives the spread of any state's turn. Equal choices in mid-turn share a number."""

    def __init__(self, replayer: Replayer, budget: WorkBudget) -> None:
        self.choices = [Options(0, ())]  # by number, from 1
        self._replayer, self._budget = replayer, budget
        self._numbers: dict[Options, int] = {}
        self._shapes: dict[int, _ShapeTraces] = defaultdict(lambda: _ShapeTraces(len(replayer.layout.variables)))

    def spread(self, shape: int, values: Sequence[int]) -> Spread:
        known = self._shapes[shape]
        if known.is_new(values):
            self._budget.spend(len(known.traces) // 4)
        spread, _ = self._spread(shape, values, known.root, (), known.holding(values))
        if spread is None:
            raise Declined(Unsolved.UNREADABLE)
        return spread

    def midturn(self, shape: int, values: Sequence[int], replies: Sequence[Reply]) -> Midturn | None:
        """Follow replies into a turn whose spread is known. Return None if one is not among those tried."""
        known = self._shapes[shape]
        branch, holding = known.root, known.holding(values)

        def question(depth: int) -> ListedQuestion | None:
            questions = known.traces[(holding & branch.traces).bit_length() - 1].questions
            return questions[depth] if depth < len(questions) else None

        answers: tuple[int, ...] = ()
        for reply in replies:
            if (asked := question(len(answers))) is None or (answer := asked.place_of(reply)) is None:
                return None
            branch, answers = branch.children[answer], (*answers, answer)
        moves = {}
        if (asked := question(len(answers))) is not None and not asked.chances:
            for answer, reply in enumerate(asked.replies):
                if after := self._spread(shape, values, branch.children[answer], (*answers, answer), holding)[0]:
                    moves[reply] = after
        spread, _ = self._spread(shape, values, branch, answers, holding)
        return None if spread is None else Midturn(spread, moves)

    def _spread(
        self, shape: int, values: Sequence[int], branch: _Branch, answers: tuple[int, ...], holding: int
    ) -> tuple[Spread | None, int]:
        """Return the spread after some answers, or None if they are refused, and `holding` with any new traces."""
        known, here = self._shapes[shape], holding & branch.traces
        if here in branch.spreads:
            return branch.spreads[here], holding
        if not here:
            here = known.add(self._replayer.trace(shape, values, answers), answers)
            holding |= here
        trace = known.traces[here.bit_length() - 1]
        if len(answers) == len(trace.questions):
            spread = None if trace.effect is None else Spread((trace.effect,), (1.0,))
        else:
            question, spreads = trace.questions[len(answers)], []
            for answer in range(len(question.replies)):
                after, holding = self._spread(shape, values, branch.children[answer], (*answers, answer), holding)
                if after is not None:
                    spreads.append(after)
            self._budget.spend(len(spreads))
            spread = _rolled(question, spreads) if question.chances else self._chosen(question, spreads)
        branch.spreads[holding & branch.traces] = spread
        return spread, holding

    def _chosen(self, question: ListedQuestion, spreads: list[Spread]) -> Spread | None:
        if len(spreads) < 2:
            return spreads[0] if spreads else None
        options = Options(question.side, tuple(spreads))
        if (number := self._numbers.setdefault(options, len(self.choices))) == len(self.choices):
            self.choices.append(options)
        return Spread((keys.to_choice(number),), (1.0,))


def _rolled(question: ListedQuestion, spreads: list[Spread]) -> Spread:
    if len(spreads) < len(question.chances):
        raise Declined(Unsolved.UNREADABLE)
    total: dict[keys.TurnEffect, float] = defaultdict(float)
    for thrown, spread in zip(question.chances, spreads, strict=True):
        for effect, chance in zip(spread.effects, spread.chances, strict=True):
            total[effect] += thrown * chance
    return Spread(tuple(total), tuple(total.values()))
