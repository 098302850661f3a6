"""The undo stack for everything outside a battle, whose own record is its undo.

Each edit is filed under the topics that it changed, and a page undoes the latest edit of its own topic.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Generic, Protocol, Self, TypeVar

T = TypeVar("T")


class Command(Protocol):
    """A change that has been made, and knows how to reverse and repeat itself."""

    def undo(self) -> object: ...
    def redo(self) -> object: ...
    def merged(self, later: Any) -> "Command | None":
        """Return one command for this and a later one with the same merge key, or None if they cancel out."""


@dataclass(frozen=True)
class Swap(Generic[T]):
    """A command that replaced one value with another."""

    save: Callable[[T], object]
    before: T
    after: T

    def undo(self) -> None:
        self.save(self.before)

    def redo(self) -> None:
        self.save(self.after)

    def merged(self, later: Self) -> "Swap[T] | None":
        return None if later.after == self.before else Swap(self.save, self.before, later.after)


@dataclass(eq=False)
class Edit:
    """What one press of Undo takes back. The Edit menu shows its label."""

    label: str
    topics: set[str]
    commands: list[Command]
    merge_key: object = None
    made: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(frozen=True)
class UndoLabels:
    """What Undo and Redo would do. None if there is nothing to do."""

    undo: str | None = None
    redo: str | None = None


class UndoStack:
    def __init__(self) -> None:
        self._done: dict[str, list[Edit]] = defaultdict(list)
        self._undone: dict[str, list[Edit]] = defaultdict(list)
        self._group: Edit | None = None

    def push(self, topic: str, label: str, command: Command, merge_key: object = None) -> Edit:
        """Record a change that was just made. Changes in a row with one merge key, such as typing, are one edit."""
        if self._group is not None:
            self._group.topics.add(topic)
            self._group.commands.append(command)
            return self._group
        edit = Edit(label, {topic}, [command], merge_key)
        if (earlier := self.mergeable(topic, merge_key)) is not None:
            edit.label = self._done[topic].pop().label
            edit.commands = [merged] if (merged := earlier.merged(command)) else []
        self._add(edit)
        return edit

    def mergeable(self, topic: str, merge_key: object) -> Command | None:
        """Return the command that a push with this merge key would be merged into."""
        last = self.undoable(topic)
        return last.commands[0] if merge_key is not None and last and last.merge_key is merge_key else None

    @contextmanager
    def group(self, topic: str, label: str) -> Iterator[Edit]:
        """Make all that is pushed inside one edit, which can be undone from this topic and from each of theirs."""
        self._group = edit = Edit(label, {topic}, [])
        try:
            yield edit
        finally:
            self._group = None
            self._add(edit)

    def undoable(self, topic: str) -> Edit | None:
        return self._done[topic][-1] if self._done[topic] else None

    def redoable(self, topic: str) -> Edit | None:
        return self._undone[topic][-1] if self._undone[topic] else None

    def labels(self, topic: str, saved: Edit | None = None) -> UndoLabels:
        edits = self.undoable(topic) or saved, self.redoable(topic)
        return UndoLabels(*(None if edit is None else edit.label for edit in edits))

    def undo(self, topic: str, saved: Edit | None = None) -> Edit | None:
        """Undo the topic's latest edit. With none left, undo `saved`: one rebuilt from what an earlier run stored."""
        if (edit := self.undoable(topic) or saved) is not None:
            self.reverse(edit)
        return edit

    def take_back(self, edit: Edit) -> None:
        """Undo this very edit, even if others have followed it. Nothing happens if it is undone already."""
        if any(edit in self._done[topic] for topic in edit.topics):
            self.reverse(edit)

    def redo(self, topic: str) -> Edit | None:
        if (edit := self.redoable(topic)) is not None:
            for command in edit.commands:
                command.redo()
            _move(edit, self._undone, self._done)
        return edit

    @property
    def topics(self) -> set[str]:
        return {*self._done, *self._undone}

    def forget(self, topics: Collection[str]) -> None:
        """Drop the edits of topics that were changed in a way that undo must not reverse."""
        for topic in topics:
            self._done[topic], self._undone[topic] = [], []

    def _add(self, edit: Edit) -> None:
        edit.made = datetime.now(UTC)  # a group's, once all of it is done
        for topic in edit.topics if edit.commands else ():
            self._done[topic].append(edit)
            self._undone[topic].clear()

    def reverse(self, edit: Edit) -> None:
        """Undo an edit, whether or not it is on the stack, and keep it for redo."""
        for command in reversed(edit.commands):
            command.undo()
        _move(edit, self._done, self._undone)


def _move(edit: Edit, source: dict[str, list[Edit]], target: dict[str, list[Edit]]) -> None:
    for topic in edit.topics:
        if edit in source[topic]:
            source[topic].remove(edit)
        target[topic].append(edit)
