"""A read-only `Folder` over the files of a backup."""

from claysim.store.backups.blob_store import BlobStore, Copy
from claysim.store.folder import Folder


class BackupFolder(Folder):
    def __init__(self, blob_store: BlobStore, copies: dict[str, Copy]) -> None:
        super().__init__(blob_store.root, read_only=True)
        self._blob_store, self._copies = blob_store, copies

    def read(self, name: str) -> bytes | None:
        return self._blob_store.content(name, self._copies[name]) if name in self._copies else None

    def fingerprints(self, folder: str) -> dict[str, str]:
        return {name: copy.digest for name, copy in self._copies.items() if name.rpartition("/")[0] == folder}
