"""Playing one way through a turn with tracked numbers, to learn what it does and where else it holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from claysim.engine.lines import Line
from claysim.engine.odds import Unsolved
from claysim.engine.requests import Roll
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import keys
from claysim.engine.solver.budget import MOST_WAYS, REPLAY, Declined, WorkBudget
from claysim.engine.solver.questions import ListedQuestion, NeedsFaces, question_of
from claysim.engine.solver.tracked import Bounds, NeedsPlainInt, Tracked
from claysim.engine.solver.variables import Layout
from claysim.engine.table import Table
from claysim.errors import Refused

_MOST_QUESTIONS = 100  # in one turn


class ReplayAgain(Exception):
    """The variables have changed, or the way that they are replayed, so no earlier replay holds."""


class MergeAgain(Exception):
    """The rules tell apart values that the graph has merged. The replays still hold."""


class Shape(NamedTuple):
    encoded: bytes
    over: bool = False
    winner: int | None = None


_NO_SHAPE = Shape(b"")


class Trace(NamedTuple):
    """One way through a turn. It took the given answers, and then the first answer to each question."""

    questions: list[ListedQuestion]
    bounds: list[Bounds]
    effect: keys.TurnEffect | None  # None if the rules refused the last answer


class _UnwordedTable(Table):
    def __init__(self) -> None:
        self.shown: list[object] = []

    def tell(self, event: Callable[..., Line], *args: Any, **kwargs: Any) -> None:
        self.shown += args, kwargs


class Replayer:
    """Replays the turns of one battle, and numbers the shapes that they lead to."""

    def __init__(self, ruleset: AnyRuleset, start: Any, budget: WorkBudget) -> None:
        self.layout = Layout(ruleset.state, start)
        self.shapes: list[Shape] = []
        self.numbers: dict[Shape, int] = {}
        self.merges_changed = False
        self._ruleset, self._budget = ruleset, budget
        self._all_faces = False

    def number(self, shape: Shape) -> int:
        if shape not in self.numbers:
            self.numbers[shape] = len(self.shapes)
            self.shapes.append(shape)
        return self.numbers[shape]

    def trace(self, shape: int, values: Sequence[int], answers: Sequence[int]) -> Trace:
        """Replay a turn. Each answer is an index into its question's replies."""
        encoded, variables = self.shapes[shape].encoded, self.layout.variables
        self._budget.spend(REPLAY + len(encoded) // 50)
        bounds = [Bounds(value) for value in values]
        try:
            return self._trace(encoded, bounds, answers)
        except (Declined, ReplayAgain):
            raise
        except NeedsFaces:
            self._all_faces = True
        except NeedsPlainInt as needed:
            variables[bounds.index(needed.args[0])].plain = True
        except Exception as error:
            # The cause may be a merged value that no battle reaches, or a use that only a real int allows.
            if any([variable.learn(read, 0) for variable, read in zip(variables, bounds, strict=True)]):  # noqa: C419
                raise MergeAgain from error
            if not (tracked := [variable for variable in variables if not variable.plain]):
                raise Declined(Unsolved.UNREADABLE) from error
            for variable in tracked[1:] or tracked:  # the round last, since few games are finite with it
                variable.plain = True
        raise ReplayAgain

    def _trace(self, encoded: bytes, bounds: list[Bounds], answers: Sequence[int]) -> Trace:
        layout, table = self.layout, _UnwordedTable()
        placeholders = bounds[0].placeholders = {}
        pairs = list(zip(layout.variables, bounds, strict=True))
        state = layout.join(encoded, [read.fix() if variable.plain else Tracked(read) for variable, read in pairs])
        questions, finished = self._play(state, table, answers)
        effect, after, changes = None, _NO_SHAPE, [(True, 0)] * len(bounds)
        if finished:
            outcome = self._ruleset.outcome(state)
            table.shown.append(outcome)
            winner = None if outcome is None or outcome.winner is None else int(outcome.winner)
            shape, values = layout.split(state)
            after = Shape(shape, outcome is not None, winner)
            if after not in self.numbers and layout.add_changed(encoded, shape):
                raise ReplayAgain
            changes = list(map(_change, values, bounds))
            effect = keys.to_state(self.number(after), changes)
        if placeholders and not _only_shown(placeholders.values(), table.shown, questions, after.encoded):
            raise NeedsPlainInt(bounds[0])
        for (variable, read), (relative, number) in zip(pairs, changes, strict=True):
            if variable.learn(read, number if relative else 0):
                self.merges_changed = True
        return Trace(questions, bounds, effect)

    def _play(self, state: Any, table: _UnwordedTable, answers: Sequence[int]) -> tuple[list[ListedQuestion], bool]:
        """Play a turn. Return its questions, and whether it finished or the rules refused a move."""
        turn, ways, given = self._ruleset.turn(state, table), 1, len(answers)
        questions: list[ListedQuestion] = []
        try:
            asks = turn.send(None)
            for depth in range(_MOST_QUESTIONS):
                questions.append(question := question_of(asks, all_faces=self._all_faces))
                table.shown.append(asks.purpose if type(asks) is Roll else asks)
                if (ways := ways * len(question.replies)) > MOST_WAYS:
                    break
                asks = turn.send(question.replies[answers[depth] if depth < given else 0])
        except StopIteration:
            return questions, True
        except Refused:
            if not questions or questions[-1].chances:
                raise
            return questions, False
        raise Declined(Unsolved.TOO_LARGE)


def _change(value: Any, bounds: Bounds) -> tuple[bool, int]:
    if type(value) is Tracked and value.bounds is bounds:
        return True, value.offset
    return False, 0 if value is None else int(value)


def _only_shown(placeholders: Iterable[str], shown: list[object], asked: list[ListedQuestion], state: bytes) -> bool:
    """Return whether each wording of the round went to the screen, and into no move's id and no part of the state."""
    text, ids = "".join(_texts(shown)), "".join(_texts([each.replies for each in asked if not each.chances]))
    return all(each in text and each not in ids and each.encode() not in state for each in placeholders)


def _texts(value: object) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from _texts(msgspec.structs.astuple(value))
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
