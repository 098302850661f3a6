"""Joining two versions of a stored value, such as the saved encounters of two libraries. Nothing is removed."""

from collections.abc import Iterator
from typing import Any

import msgspec

_KEYS = ("name", "title")


class Join:
    """Joins dicts by key and lists by item. Where two versions conflict, ours stays unless `update` is set."""

    def __init__(self, *, update: bool) -> None:
        self.new: list[str] = []  # a name for each item that only theirs has
        self.differing: list[str] = []  # and for each conflict
        self._update = update

    def __call__(self, ours: Any, theirs: Any, name: str) -> Any:
        if ours == theirs:
            return ours
        if isinstance(ours, dict) and isinstance(theirs, dict):
            self.new += [name] if theirs.keys() - ours.keys() else []
            return theirs | {key: self(value, theirs.get(key, value), name) for key, value in ours.items()}
        if isinstance(ours, list) and isinstance(theirs, list):
            return self._lists(ours, theirs, name)
        return self._one_of(ours, theirs, name)

    def _one_of(self, ours: Any, theirs: Any, name: str) -> Any:
        self.differing.append(name)
        return theirs if self._update else ours

    def _lists(self, ours: list[Any], theirs: list[Any], name: str) -> list[Any]:
        if theirs[: len(ours)] == ours:
            self.new += (_name_of(item) or name for item in theirs[len(ours) :])
            return theirs
        joined, our_items, their_items = list(ours), set(map(_frozen, ours)), set(map(_frozen, theirs))
        edited = {at: item for at, item in enumerate(ours) if _frozen(item) not in their_items}
        for place, item in enumerate(theirs):
            if _frozen(item) in our_items:
                continue
            at = next((at for at, own in edited.items() if _same_thing(own, item, at == place)), None)
            if at is None:
                self.new.append(_name_of(item) or name)
                joined.append(item)
            else:
                # Without an id, its own lists are more likely to have been edited than added to.
                join = self if item.get("id") else self._one_of
                joined[at] = join(edited.pop(at), item, _name_of(item) or name)
        return joined


def _same_thing(ours: Any, theirs: Any, same_place: bool) -> bool:
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return False
    if ours.get("id") and theirs.get("id"):
        return bool(ours["id"] == theirs["id"])
    if any(ours.get(key) and theirs.get(key) for key in _KEYS):
        return _name_of(ours) == _name_of(theirs)
    # One with no name of its own goes by the names in it, as an encounter does by its monsters.
    our_names, their_names = set(_inner_names(ours)), set(_inner_names(theirs))
    return bool(our_names & their_names) and (same_place or our_names == their_names)


def _name_of(item: Any) -> str:
    if not isinstance(item, dict):
        return ""
    return next((str(item[key]) for key in _KEYS if item.get(key)), ", ".join(_inner_names(item)))


def _inner_names(item: dict[str, Any]) -> Iterator[str]:
    parts = (part for value in item.values() for part in (value if isinstance(value, list) else [value]))
    return (str(part["name"]) for part in parts if isinstance(part, dict) and part.get("name"))


def _frozen(item: Any) -> bytes:
    return msgspec.json.encode(item, order="sorted")
