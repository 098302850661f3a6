"""Saves and loads the documents that one game keeps between battles, one value to a file."""

from typing import Generic, TypeVar

from claysim.store.document import Document, Unreadable, encoded, report_unreadable
from claysim.store.folder import Folder
from claysim.store.layout import is_user_file

FOLDER, TABLE = "campaigns", "value"

T = TypeVar("T")


class CampaignStore(Generic[T]):
    """The files `campaigns/RULESET/KIND-ID.json`. Each is read when it is first wanted, and then cached."""

    def __init__(self, folder: Folder, ruleset: str, kind: str, shape: type[T]) -> None:
        self.topic = f"{FOLDER}/{ruleset}"
        self._folder, self._shape, self._prefix = folder, shape, f"{self.topic}/{kind}-"
        names = sorted(folder.fingerprints(self.topic))
        self._unread = dict.fromkeys(name[len(self._prefix) : -5] for name in names if name.startswith(self._prefix))
        self._values: dict[str, T] = {}

    def get(self, id: str) -> T | None:
        """Return a document, or None if it is missing or unreadable. An unreadable one is reported."""
        if id in self._unread:
            del self._unread[id]
            try:
                if (document := Document(self._folder, self._name(id))).numbered(TABLE):
                    self._values[id] = document.one(TABLE, self._shape)
            except Unreadable as error:
                report_unreadable(self._folder, error)
        return self._values.get(id)

    def all(self) -> dict[str, T]:
        """Return every readable document by its id, in no particular order."""
        for id in list(self._unread):
            self.get(id)
        return dict(self._values)

    def put(self, id: str, value: T | None) -> None:
        """Save a document, or remove it with None. It raises `Unreadable` rather than replace a newer format."""
        name = self._name(id)
        assert is_user_file(name), "an id is ten hexadecimal digits, and a kind is small letters"
        if self.get(id) is None:
            Document(self._folder, name)
        self._folder.write(name, None if value is None else encoded({TABLE: {"1": value}}))
        if value is None:
            self._values.pop(id, None)
        else:
            self._values[id] = value

    def _name(self, id: str) -> str:
        return f"{self._prefix}{id}.json"
