"""A battle's steps, and a position among them. Nothing here runs a rule."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from claysim.engine.patch import backwards, forwards
from claysim.engine.requests import Choice, Request, Roll
from claysim.engine.ruleset import Outcome
from claysim.engine.steps import Opening, Rewound, Rolled, Step, TurnBegan


class Record:
    """A battle's history. A position counts the steps played, and the steps after it are kept for redo."""

    def __init__(self, opening: Opening, steps: Iterable[Step] = (), position: int | None = None) -> None:
        self.opening = opening
        self.steps = list(steps)
        self.position = 0
        self.state: dict[str, Any] = opening.state
        self.rolls = 0
        self.seek(len(self.steps) if position is None else position)

    @property
    def asks(self) -> Request | None:
        return self.steps[self.position - 1].asks if self.position else None

    @property
    def outcome(self) -> Outcome | None:
        return self.steps[self.position - 1].outcome if self.position else None

    @property
    def rounds(self) -> int:
        """The rounds in which something has happened."""
        return next((self.steps[at].round for at in reversed(range(self.position)) if self.steps[at].lines), 0)

    @property
    def start(self) -> int:
        """The position of the first question, which is as far back as undo goes."""
        return self.action_end(1)

    def action_end(self, position: int) -> int:
        """Return the first position at or after this one that is between two actions."""
        while position < len(self.steps) and self.steps[position].follows:
            position += 1
        return min(position, len(self.steps))

    def action_start(self, position: int) -> int:
        """Return the position before the action that led to this one."""
        position -= 1
        while position > 0 and self.steps[position].follows:
            position -= 1
        return max(position, self.start)

    def undo(self) -> None:
        self.seek(self.action_start(self.position))

    def redo(self) -> None:
        self.seek(self.action_end(self.position + 1))

    def seek_past_secrets(self, position: int) -> None:
        """Seek, and go on the same way past any blind choice: whoever has seen later steps knows its secret."""
        on, back = position > self.position, position < self.position
        self.seek(position)
        while isinstance(asks := self.asks, Choice) and asks.blind:
            if back and self.position > self.start:
                self.undo()
            elif on and self.position < len(self.steps):
                self.redo()
            else:
                break

    def seek(self, position: int) -> None:
        passed = self.steps[min(position, self.position) : max(position, self.position)]
        rolls = sum(isinstance(step.answer, Rolled) for step in passed)
        self.state = self.state_at(position)
        self.rolls += rolls if position > self.position else -rolls
        self.position = position

    def state_at(self, position: int) -> dict[str, Any]:
        state = self.state
        for step in self.steps[self.position : position]:
            state = forwards(state, step.changes)
        for step in reversed(self.steps[position : self.position]):
            state = backwards(state, step.changes)
        return state

    def append(self, step: Step) -> None:
        self.steps[self.position :] = [step]
        self.seek(self.position + 1)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        position, redoable = self.position, self.steps[self.position :]
        try:
            yield
        except BaseException:
            self.seek(position)
            self.steps[position:] = redoable
            raise

    def effective_steps(self, position: int) -> Iterator[int]:
        """Yield the index of each step before a position, latest first, skipping those that were rewound."""
        while position > 0:
            position -= 1
            answer = self.steps[position].answer
            if isinstance(answer, Rewound):
                position = answer.to
            else:
                yield position

    def this_turn(self) -> list[int]:
        """Return the indexes of the current turn's steps in order, without those that were rewound."""
        turn = []
        for at in self.effective_steps(self.position):
            turn.append(at)
            if isinstance(self.steps[at].answer, TurnBegan):
                break
        return turn[::-1]

    def last_cast(self, position: int) -> list[tuple[int, Roll, Rolled]]:
        """Return the rolls of one round that were last thrown together before a position, each with its index."""
        cast: list[tuple[int, Roll, Rolled]] = []
        earlier_turn = False
        for at in self.effective_steps(position):
            answer, request = self.steps[at].answer, self.steps[at - 1].asks
            earlier_turn |= bool(cast) and isinstance(answer, TurnBegan)
            if isinstance(answer, Rolled) and isinstance(request, Roll):
                if earlier_turn and self.steps[at].round != self.steps[cast[0][0]].round:
                    break
                cast.append((at, request, answer))
                if not request.together:
                    break
        return cast[::-1]
