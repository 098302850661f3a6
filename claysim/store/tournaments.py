"""Saves and loads a tournament: its entrants and its battles. The bracket is derived from those.

Earlier fights are kept in immutable chunks, which the main file lists, so a save costs the same in any league.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from claysim.store.document import Damaged, Document, Unreadable, report_unreadable
from claysim.store.folder import Folder

FOLDER = "tournaments"
FIGHTS_IN_A_CHUNK = 32

AwareTime = Annotated[datetime, msgspec.Meta(tz=True)]
RoundNumber = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round robin"
    DOUBLE_ROUND_ROBIN = "double round robin"

    @property
    def most_entrants(self) -> int:
        return 128 if self == Format.KNOCKOUT else 32


class Seal(msgspec.Struct, frozen=True):
    """What a sealed tournament's draw and dice come from."""

    secret: str
    terms: tuple[str, ...]  # the first post's lines about the rules and the entrants
    word: str = ""  # a reader's; empty until it is given


class Tournament(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    ruleset: str
    format: Format
    options: dict[str, str] = {}
    seed: int
    begun: AwareTime
    deleted: bool = False
    tiebreaks: bool = False  # without them, those level on points share a place
    seal: Seal | None = None


class Entered(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entrant, with the tournament's own copy of its sheet. Entrants are stored in seeding order."""

    name: str
    sheet: dict[str, Any]
    copy_of: str | None = None  # the sheet in the roster, whose record its bouts count for
    joined: RoundNumber = 0  # a late entrant's first round
    left: RoundNumber = 0  # the first round that a withdrawn entrant misses


class ByHand(msgspec.Struct, frozen=True, omit_defaults=True):
    """How often people did what the app's dice and bots would otherwise have done in a battle."""

    typed: int = 0
    rerolls: int = 0
    corrections: int = 0
    moves: int = 0


class BoutResult(msgspec.Struct, frozen=True):
    winner: Annotated[int, msgspec.Meta(ge=0, le=1)] | None  # a side
    rounds: int
    mark: str  # identifies this ending of the battle among any others
    margin: int = 0  # the first side's health at the end, less the second's
    by_hand: ByHand | None = None  # None if it was not counted


class BoutBattle(msgspec.Struct, frozen=True, omit_defaults=True):
    """A battle that was begun for a bout. It counts only while the results that it came `after` still stand."""

    battle: str
    bout: int
    after: tuple[str, ...] = ()  # the `mark` of each of those results
    result: BoutResult | None = None  # copied from the battle, so that it outlives damage to that file
    seen: AwareTime | None = None  # when the battle had last been played, as of that copy
    withdrawn: bool = False


class _Chunk(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(pattern=r"^\d{4}-[0-9a-f]{6}\Z")]


def file_name(tournament: str) -> str:
    """Return the name of a tournament's main file."""
    return f"{FOLDER}/{tournament}.json"


class TournamentFile:
    """One tournament's files. `fights` are numbered from 1, in the order they were begun."""

    def __init__(self, folder: Folder, id: str) -> None:
        self.id, self._folder = id, folder
        self._main = main = Document(folder, file_name(id))
        self.head = main.one("tournament", Tournament)
        self.entrants = tuple(main.all("entrants", Entered))
        numbers = sorted(main.numbered("entrants"))
        founders = [each for each in self.entrants if not each.joined]
        in_order = numbers == list(range(1, len(numbers) + 1)) and founders == list(self.entrants[: len(founders)])
        if len(founders) < 2 or len(numbers) > self.head.format.most_entrants or not in_order:
            raise Damaged(main.name, "its list of entrants is not whole")
        self._chunks = [chunk.name for chunk in main.all("chunks", _Chunk)]
        fights = [fight for chunk in self._chunks for fight in self._read_chunk(chunk)]
        self.fights = dict(enumerate(fights + main.all("fights", BoutBattle), 1))

    @classmethod
    def create(cls, folder: Folder, id: str, head: Tournament, entrants: Sequence[Entered]) -> "TournamentFile":
        document = Document(folder, file_name(id))
        with document.saving():
            document.put("tournament", {1: head})
            document.put("entrants", dict(enumerate(entrants, 1)))
        return cls(folder, id)

    def change(self, entrants: Sequence[Entered] | None = None, **values: Any) -> None:
        """Save new values of the head, and new entrants if any are given."""
        self.head = msgspec.structs.replace(self.head, **values)
        with self._main.saving():
            self._main.put("tournament", {1: self.head})
            if entrants is not None:
                self.entrants = tuple(entrants)
                self._main.clear("entrants")
                self._main.put("entrants", dict(enumerate(entrants, 1)))

    def put(self, fights: Mapping[int, BoutBattle]) -> None:
        """Add or replace fights by number."""
        if not fights:
            return
        self.fights |= fights
        before = list(self._chunks)
        for index in {(number - 1) // FIGHTS_IN_A_CHUNK for number in fights}:
            if index < len(before):
                self._chunks[index] = self._write_chunk(index)
        # The latest fight stays in the main file, since its result is still to come.
        while (len(self._chunks) + 1) * FIGHTS_IN_A_CHUNK < len(self.fights):
            self._chunks.append(self._write_chunk(len(self._chunks)))
        latest = range(len(self._chunks) * FIGHTS_IN_A_CHUNK + 1, len(self.fights) + 1)
        with self._main.saving():
            if self._chunks != before:
                self._main.put("chunks", dict(enumerate(map(_Chunk, self._chunks), 1)))
            self._main.clear("fights")
            self._main.put("fights", {number: self.fights[number] for number in latest})
        for outdated in set(before).difference(self._chunks):
            self._folder.write(self._chunk_name(outdated), None)

    def _read_chunk(self, chunk: str) -> list[BoutBattle]:
        fights = Document(self._folder, self._chunk_name(chunk)).all("fights", BoutBattle)
        if len(fights) != FIGHTS_IN_A_CHUNK:
            raise Damaged(self._chunk_name(chunk), "fights are missing")
        return fights

    def _write_chunk(self, index: int) -> str:
        # A fresh name, so that the main file on disk names the old chunk until it is replaced too.
        chunk, first = f"{index + 1:04}-{secrets.token_hex(3)}", index * FIGHTS_IN_A_CHUNK + 1
        document = Document(self._folder, self._chunk_name(chunk))
        with document.saving():
            document.put("fights", {n: self.fights[n] for n in range(first, first + FIGHTS_IN_A_CHUNK)})
        return chunk

    def _chunk_name(self, chunk: str) -> str:
        return f"{FOLDER}/{self.id}/{chunk}.json"


def stored(folder: Folder) -> Iterator[TournamentFile]:
    """Yield every tournament that can be read. A damaged file is set aside, and a newer one left alone."""
    for name in folder.fingerprints(FOLDER):
        try:
            yield TournamentFile(folder, name.removeprefix(f"{FOLDER}/").removesuffix(".json"))
        except Unreadable as error:
            report_unreadable(folder, error)
