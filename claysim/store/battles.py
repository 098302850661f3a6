"""Saves and loads a battle: a main file that every step rewrites, and immutable chunks of 64 earlier steps.

The main file lists the chunks and is written last, so a battle on disk is always whole.
"""

import copy
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

import msgspec

from claysim.engine.record import Record
from claysim.engine.steps import Opening, Rewound, Seat, Step
from claysim.sheets.difference import Difference
from claysim.store.document import Damaged, Document
from claysim.store.folder import Folder

FOLDER = "battles"
STEPS_IN_A_CHUNK = 64


class Summary(msgspec.Struct, frozen=True):
    """A battle's title, result and date, for lists of battles."""

    id: str
    ruleset: str
    title: str
    finished: bool
    standing: str  # the result, or how things stand
    played: Annotated[datetime, msgspec.Meta(tz=True)]
    deleted: bool = False
    sheets: dict[str, int] = {}  # the side that each of the roster's sheets is on, by its id
    winner: int | None = None
    # By the id of each sheet that the battle is written to, a copy of its result, or None while there is none.
    results: dict[str, Difference | None] = {}


class _Progress(msgspec.Struct, frozen=True):
    position: int
    seats: tuple[Seat, ...]
    chunks: tuple[str, ...] = msgspec.field(name="chapters")


def file_name(battle: str) -> str:
    """Return the name of a battle's main file."""
    return f"{FOLDER}/{battle}.json"


class BattleFiles:
    """One battle's files. A save writes only what changed since the last load or save."""

    def __init__(self, folder: Folder, battle: str) -> None:
        self.id = battle
        self._folder = folder
        self._main = Document(folder, file_name(battle))
        self._chunks: list[str] = []
        self._saved: list[Step] = []

    def summary(self) -> Summary:
        """Return the summary. Its id differs from `self.id` if the file is a copy of another battle's."""
        return self._main.one("summary", Summary)

    def load(self) -> tuple[Record, tuple[Seat, ...]]:
        progress = self._main.one("progress", _Progress)
        steps: list[Step] = []
        for chunk in progress.chunks:
            document = Document(self._folder, self._chunk_name(chunk))
            steps += document.all("steps", Step)
            if not steps or len(steps) % STEPS_IN_A_CHUNK or not document.numbered("steps"):
                raise Damaged(document.name, "steps are missing")
        steps += self._main.all("steps", Step)
        if not 0 < progress.position <= len(steps):
            raise Damaged(self._main.name, "steps are missing")
        self._chunks, self._saved = list(progress.chunks), steps
        with self.detecting_damage():
            record = Record(self._main.one("opening", Opening), steps, progress.position)
            record.state_at(len(steps))
        # A rewind that points forwards would be followed for ever.
        loops = any(isinstance(step.answer, Rewound) and not 0 <= step.answer.to < at for at, step in enumerate(steps))
        if loops or len(progress.seats) < max(len(record.opening.seats), 1):
            raise Damaged(self._main.name, "its parts do not fit together")
        return record, progress.seats

    @contextmanager
    def detecting_damage(self) -> Iterator[None]:
        """Raise `Damaged` for an error in the first use of loaded data. Valid JSON can still hold a broken battle."""
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, msgspec.ValidationError) as error:
            raise Damaged(self._main.name, "its steps do not fit its fighters") from error

    def save(self, record: Record, seats: tuple[Seat, ...], summary: Summary) -> None:
        steps, was_in_chunks = record.steps, len(self._chunks) * STEPS_IN_A_CHUNK
        same = min(len(steps), len(self._saved))
        while same and steps[same - 1] is not self._saved[same - 1]:
            same -= 1
        outdated = self._chunks[same // STEPS_IN_A_CHUNK :]
        del self._chunks[same // STEPS_IN_A_CHUNK :]
        while (len(self._chunks) + 1) * STEPS_IN_A_CHUNK <= len(steps):
            self._write_chunk(steps)
        in_chunks = len(self._chunks) * STEPS_IN_A_CHUNK
        with self._main.saving():
            self._main.put("summary", {1: summary})
            self._main.put("progress", {1: _Progress(record.position, seats, tuple(self._chunks))})
            if not self._saved:
                self._main.put("opening", {1: record.opening})
            if in_chunks == was_in_chunks and not outdated:
                self._main.drop("steps", list(range(same + 1, len(self._saved) + 1)))
                self._main.put("steps", dict(enumerate(steps[same:], same + 1)))
            else:
                self._main.clear("steps")
                self._main.put("steps", dict(enumerate(steps[in_chunks:], in_chunks + 1)))
        self._saved[same:] = steps[same:]
        for chunk in outdated:
            self._folder.write(self._chunk_name(chunk), None)

    def touch(self, step: int) -> None:
        """Have the next save write the steps from this one on again."""
        self._saved[step:] = map(copy.copy, self._saved[step:])

    def save_summary(self, summary: Summary) -> None:
        with self._main.saving():
            self._main.put("summary", {1: summary})

    def _write_chunk(self, steps: list[Step]) -> None:
        first = len(self._chunks) * STEPS_IN_A_CHUNK
        # A fresh name, so that the main file on disk never names a chunk from another line of play.
        chunk = f"{len(self._chunks) + 1:04}-{secrets.token_hex(3)}"
        document = Document(self._folder, self._chunk_name(chunk))
        with document.saving():
            document.put("steps", dict(enumerate(steps[first : first + STEPS_IN_A_CHUNK], first + 1)))
        self._chunks.append(chunk)

    def _chunk_name(self, chunk: str) -> str:
        if not chunk.replace("-", "").isalnum():
            raise Damaged(self._main.name, "it names a chapter outside its folder")
        return f"{FOLDER}/{self.id}/{chunk}.json"
