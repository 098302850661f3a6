"""Diffs between two states. They apply forwards and backwards, and need no rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

Path = tuple[str | int, ...]  # in a list, a last part such as "12:" means all from that place on

_SHORTEST_SPLICED = 4  # a shorter list that grows or shrinks is written whole


class Patch(Struct, frozen=True, array_like=True):
    path: Path
    old: Any
    new: Any


def patches(old: Any, new: Any, path: Path = ()) -> Iterator[Patch]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from patches(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from patches(was, now, (*path, place))
    elif isinstance(old, list) and isinstance(new, list) and (shared := min(len(old), len(new))) >= _SHORTEST_SPLICED:
        yield from patches(old[:shared], new[:shared], path)
        yield Patch((*path, f"{shared}:"), old[shared:], new[shared:])
    else:
        yield Patch(path, old, new)


def forwards(state: Any, changes: Iterable[Patch]) -> Any:
    for change in changes:
        state = _with(state, change.path, change.new)
    return state


def backwards(state: Any, changes: Iterable[Patch]) -> Any:
    for change in changes:
        state = _with(state, change.path, change.old)
    return state


def _with(node: Any, path: Path, value: Any) -> Any:
    # Copying along the path leaves every earlier state whole, so states can be handed to other threads.
    if not path:
        return value
    if isinstance(node, list) and isinstance(path[0], str):
        return node[: int(path[0].removesuffix(":"))] + value
    copy = node.copy()
    copy[path[0]] = _with(node[path[0]], path[1:], value)
    return copy
