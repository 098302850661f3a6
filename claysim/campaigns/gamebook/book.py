"""A book as it is stored: its rules, and all that the reader has learnt of it."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.sheets import Text

NOTE, NOTES = Text("Note", most=80), Text("Notes", lines=True, most=20_000)  # on a paragraph, and on the book


class _Value(Struct, frozen=True, omit_defaults=True):
    def but(self, **values: Any) -> Self:
        return replace(self, **values)


class KnownFight(_Value, frozen=True):
    foes: str  # as one line that `read_foes` reads
    options: dict[str, str] = {}  # those that the reader set, without the book's own

    def __hash__(self) -> int:
        return hash(self.foes)


class Paragraph(_Value, frozen=True):
    """A paragraph on the map. One that is not `seen` is only known as an exit of another."""

    id: str  # its number
    x: float  # in columns of the map
    y: float  # in rows
    seen: bool = False
    note: str = ""
    exits: tuple[str, ...] = ()
    fight: KnownFight | None = None
    deaths: tuple[int, ...] = ()  # the numbers of the attempts that died here, and then went on or gave way to another


class AttemptPhase(StrEnum):
    ROLLING = "rolling"
    CHOOSING = "choosing"
    PLAYING = "playing"
    WON = "won"


class BookAttempt(_Value, frozen=True):
    id: str  # of its hero's sheet, which holds the trail and the journal
    stage: AttemptPhase = AttemptPhase.PLAYING
    mapped: int = 0  # how much of the trail is on the map
    veteran: bool = False  # the hero came from another book
    won_at: str = ""


class Book(_Value, frozen=True, dict=True):
    rules: BookRules
    added: datetime
    notes: str = ""
    paragraphs: tuple[Paragraph, ...] = ()
    attempts: tuple[BookAttempt, ...] = ()
    deleted: bool = False  # it stays on disk, or its heroes would bring it back

    @property
    def title(self) -> str:
        return self.rules.title

    @cached_property
    def by_number(self) -> Mapping[str, Paragraph]:
        return {paragraph.id: paragraph for paragraph in self.paragraphs}

    @cached_property
    def seen(self) -> int:
        return len([paragraph for paragraph in self.paragraphs if paragraph.seen])

    @property
    def progress(self) -> str:
        seen, total = self.seen, self.rules.paragraphs
        if total and total >= seen:
            return f"{seen:,} of {total:,} paragraphs seen"
        return f"{seen:,} paragraph{'' if seen == 1 else 's'} seen"

    def number_of(self, hero: str) -> int:
        """Return which attempt a hero's is, counting from 1."""
        return [attempt.id for attempt in self.attempts].index(hero) + 1

    def with_attempt(self, changed: BookAttempt) -> Self:
        attempts = {attempt.id: attempt for attempt in self.attempts} | {changed.id: changed}
        return self.but(attempts=tuple(attempts.values()))
