"""One TinyDB file of the library, with its format version."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage
from tinydb.table import Document as Numbered

from claysim.errors import Refused
from claysim.sheets.difference import to_plain
from claysim.store.folder import Folder
from claysim.store.problems import FileProblem, ProblemKind

FORMAT = 2

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]

_RAW_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])

# By old format number: a function from a file's name and tables to its tables in the next format.
UPGRADES: dict[int, Callable[[str, Tables], Tables]] = {
    # Format 2 only adds fields with defaults. Its number keeps the first release from dropping them.
    1: lambda name, tables: tables,
}


class Unreadable(Refused):
    """A file of the library could not be loaded, and must not be overwritten."""

    def __init__(self, name: str, message: str, kind: ProblemKind = ProblemKind.UNREADABLE) -> None:
        super().__init__(message)
        self.name, self.kind = name, kind

    def problem(self, advice: str = "") -> FileProblem:
        """Return the error as a problem for `Folder.report`, with `advice` after its message."""
        return FileProblem(self.kind, self.name, f"{self} {advice}".rstrip())


class NotUpgraded(Unreadable):
    def __init__(self, name: str, version: int, error: Exception) -> None:
        super().__init__(name, f"{name} could not be read from format {version} ({error!r}), and was left as it is.")


class Damaged(Unreadable):
    def __init__(self, name: str, why: object) -> None:
        super().__init__(name, f"{name} is damaged ({why}).", ProblemKind.DAMAGED)
        self.why = str(why)


class AtomicStorage(Storage):
    """TinyDB storage that checks and upgrades the format on reading, and writes atomically through the folder."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.was_older = False
        self._folder = folder
        self._name = name

    def read(self) -> Tables:
        try:
            content = self._folder.read(self._name)
        except OSError as error:
            message = f"{self._name} could not be read ({error.strerror}), and was left as it is."
            raise Unreadable(self._name, message) from None
        if content is None:
            return {}
        try:
            # Notepad may add a byte-order mark.
            tables = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"))
            version = msgspec.convert(tables.pop("claysim")["1"]["format"], int)
            if version > FORMAT:
                message = f"{self._name} was saved by a newer Claysim (format {version}), and was left as it is."
                raise Unreadable(self._name, f"{message} Update Claysim to open it.", ProblemKind.TOO_NEW)
            msgspec.convert(tables, dict[str, dict[int, dict[str, Any]]], str_keys=True)
            if "sheets" in tables and content.count(b'"sheet"') > len(tables["sheets"]):
                tables["sheets"] = _with_repeated_numbers(content)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Damaged(self._name, error if content.strip() else "it is empty") from None
        except (KeyError, TypeError, AttributeError):
            raise Damaged(self._name, "it has no format version") from None
        self.was_older = version < FORMAT
        try:
            for older in range(version, FORMAT):
                tables = UPGRADES[older](self._name, tables)
        except Exception as error:
            raise NotUpgraded(self._name, version, error) from error
        assert isinstance(tables, dict)
        return tables

    def write(self, data: Tables) -> None:
        self._folder.write(self._name, encoded(data))


def _with_repeated_numbers(content: bytes) -> dict[str, Any]:
    """Read the sheets of a file that was edited by hand. A line that repeats another's number gets a new one."""

    def keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        kept: dict[str, Any] = {}
        for key, value in pairs:
            if key in kept and key.isdecimal():
                key = str(max(int(each) for each in (*kept, *dict(pairs)) if each.isdecimal()) + 1)
            kept[key] = value
        return kept

    sheets: dict[str, Any] = json.loads(content, object_pairs_hook=keeping_repeats)["sheets"]
    msgspec.convert(sheets, dict[int, dict[str, Any]], str_keys=True)
    return sheets


def encoded(data: Tables) -> bytes:
    """Return tables as JSON with the format version, one document to a line."""
    tables = (
        b"%s: {\n%s\n}" % (msgspec.json.encode(name), b",\n".join(map(_line, documents.items())))
        for name, documents in ({"claysim": {"1": {"format": FORMAT}}} | data).items()
    )
    return b"{\n" + b",\n".join(tables) + b"\n}\n"


def _line(numbered: tuple[str, Any]) -> bytes:
    return b' "%s": %s' % (numbered[0].encode(), msgspec.json.encode(numbered[1]))


class Document:
    """One TinyDB file, whose tables hold numbered values. Reading raises `Unreadable`; a missing file is empty."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.name = name
        self._db = TinyDB(folder, name, storage=CachingMiddleware(AtomicStorage))  # type: ignore[no-untyped-call]
        self._db.tables()
        self._encoded_tables: set[str] = set()  # those in which `put` has left fields as JSON

    def numbered(self, table: str) -> dict[int, Mapping[str, Any]]:
        if table in self._encoded_tables:
            return {each.doc_id: to_plain(each) for each in self._db.table(table)}
        return {document.doc_id: document for document in self._db.table(table)}

    def all(self, table: str, shape: type[T]) -> list[T]:
        try:
            return [msgspec.convert(document, shape) for _, document in sorted(self.numbered(table).items())]
        except msgspec.ValidationError as error:
            raise Damaged(self.name, error) from None

    def one(self, table: str, shape: type[T]) -> T:
        found = self.all(table, shape)
        if len(found) != 1:
            raise Damaged(self.name, f"it has no {table}")
        return found[0]

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Save all the changes made in the block with one write."""
        yield
        self._db.storage.flush()  # type: ignore[attr-defined]

    def put(self, table: str, values: Mapping[int, object]) -> None:
        """Add or replace documents by number."""
        # Fields are kept as JSON. Turning a long journal into dicts takes several times as long as encoding it.
        fields = {number: _RAW_FIELDS.decode(msgspec.json.encode(value)) for number, value in values.items()}
        self.drop(table, list(values))
        self._encoded_tables.add(table)
        self._db.table(table).insert_multiple(Numbered(each, doc_id=number) for number, each in fields.items())

    def drop(self, table: str, numbers: list[int]) -> None:
        documents = self._db.table(table)
        if present := [number for number in numbers if documents.contains(doc_id=number)]:
            documents.remove(doc_ids=present)

    def clear(self, table: str) -> None:
        self._db.table(table).truncate()


def report_unreadable(folder: Folder, error: Unreadable) -> bool:
    """Report a file that could not be loaded, and set it aside if it is damaged. Return whether its name is free."""
    if isinstance(error, Damaged):
        return folder.set_aside(error.name, error.why)
    folder.report(error.problem())
    return False


def opened(folder: Folder, name: str) -> Document | None:
    """Open a document, starting afresh if it is damaged. Return None if the file must be left alone."""
    try:
        return Document(folder, name)
    except Unreadable as error:
        return Document(folder, name) if report_unreadable(folder, error) else None
