"""Reading, saving and undoing the referee's notebook."""

from typing import Any

from msgspec.structs import asdict

from claysim.campaigns.dungeon.following import with_current_names, with_ids
from claysim.campaigns.dungeon.notebook import Notebook
from claysim.library import Library
from claysim.library.undo import Edit, Swap
from claysim.rulesets.dungeon import Dungeon
from claysim.store.settings import ValueFile

TOPIC = Dungeon.id

_EDITED = ("levels", "weights", "expeditions")


def read(library: Library) -> Notebook:
    """Return the notebook, with each sheet under the name that it has now."""
    return with_current_names(library, ValueFile(library.folder, TOPIC, Notebook).value)


def save(library: Library, book: Notebook) -> None:
    ValueFile(library.folder, TOPIC, Notebook).change(**asdict(with_ids(library, book)))


def update(library: Library, **fields: Any) -> None:
    """Save some fields, and leave the others as they are stored."""
    ValueFile(library.folder, TOPIC, Notebook).change(**fields)


def change(library: Library, label: str, book: Notebook, merge_key: object = None) -> Edit:
    """Save the notebook's levels and competition as an edit."""
    before, after = ({key: getattr(each, key) for key in _EDITED} for each in (read(library), book))
    (command := Swap(lambda fields: update(library, **fields), before, after)).redo()
    return library.undo.push(TOPIC, label, command, merge_key)
