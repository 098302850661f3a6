"""What the action bar can offer, and the key that each offer gets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from claysim_ui.kit.keys import is_delete

_SPARE_KEYS = "123456789"
_NAMES: dict[int, str] = {
    Qt.Key.Key_Return: "Enter",
    Qt.Key.Key_Enter: "Enter",
    Qt.Key.Key_Left: "←",
    Qt.Key.Key_Right: "→",
}


@dataclass(frozen=True)
class Offer:
    label: str
    does: Callable[[], object]
    detail: str = ""
    key: str = ""
    blocked: str = ""  # why not now
    minor: bool = False
    move: str = ""  # the id of the move that it stands for
    figure: str = ""  # shown large in its corner, such as its chance of winning


def with_keys(offers: Sequence[Offer]) -> list[Offer]:
    """Give each offer a key: the one it asked for if that is free, or else a digit or an initial from its label."""
    taken: dict[str, int] = {}
    for place, offer in enumerate(offers):
        if offer.key:
            taken.setdefault(offer.key, place)
    keys = {place: key for key, place in taken.items()}
    for place, offer in enumerate(offers):
        if place not in keys:
            words = offer.label.upper().split()
            numbers = [word for word in words if len(word) == 1 and word in _SPARE_KEYS]
            initials = [word[0] for word in words if word[0] in ascii_uppercase]
            keys[place] = next((key for key in (*numbers, *initials, *_SPARE_KEYS) if key not in taken), "")
            taken[keys[place]] = place
    return [replace(offer, key=keys[place]) for place, offer in enumerate(offers)]


def key_name(event: QKeyEvent) -> str:
    """Return the pressed key's name as offers spell it, or "" if Ctrl, Alt or Cmd is held."""
    if is_delete(event):
        return "Del"
    if event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier):
        return ""
    return _NAMES.get(event.key()) or QKeySequence(event.key()).toString()
