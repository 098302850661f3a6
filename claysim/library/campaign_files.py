"""One kind of a game's own documents, such as its books or campaigns. Get it from `Library.campaign_files`."""

from functools import partial
from typing import TypeVar

from claysim.library.undo import Edit, Swap, UndoStack
from claysim.store.campaigns import CampaignStore
from claysim.store.folder import Folder

T = TypeVar("T")


class CampaignFiles(CampaignStore[T]):
    """Immutable values by id (see `new_id`). `put` saves one, and `change` saves one as an edit that can be undone.

    Saves to several files, sheets included, are one transaction inside `library.folder.together()`.
    """

    def __init__(self, folder: Folder, ruleset: str, kind: str, shape: type[T], undo: UndoStack) -> None:
        super().__init__(folder, ruleset, kind, shape)
        self._undo = undo

    def change(self, label: str, id: str, value: T | None, merge_key: object = None, topic: str = "") -> Edit:
        """Save or remove a document, and push that on the undo stack of `topic`, by default the game's own."""
        (command := Swap(partial(self.put, id), self.get(id), value)).redo()
        return self._undo.push(topic or self.topic, label, command, merge_key)
