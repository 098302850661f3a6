"""Preferences, and the Dice page's favourites and history."""

from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from claysim.dice import Throw
from claysim.store.document import Damaged, opened
from claysim.store.folder import Folder

T = TypeVar("T", bound=msgspec.Struct)


class Theme(StrEnum):
    SYSTEM = "system"
    DARK = "dark"
    LIGHT = "light"


class DiceSpeed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class Settings(msgspec.Struct, frozen=True):
    theme: Theme = Theme.SYSTEM
    text_size: Annotated[int, msgspec.Meta(ge=50, le=400)] = 100  # per cent
    speed: DiceSpeed = DiceSpeed.NORMAL
    reduced_motion: bool = False
    own_dice: bool = False  # how the first side of a new battle, and a sheet's tests, are rolled
    coach: bool = True
    window: str = ""
    on_top: bool = False  # the window stays above other programs'
    page: str = "home"
    battle: str = ""  # the one that was on screen
    tournament: str = ""
    post_format: str = "bbcode"
    post_limits: dict[str, int] = {}  # the length that posts are split at, by format; 0 for none
    roster: str = ""
    sheet: str = ""
    cards: bool = False  # the roster shows cards, not a table
    house_rules: dict[str, dict[str, str]] = {}


class PastRoll(msgspec.Struct, frozen=True, omit_defaults=True):
    dice: str
    throw: Throw
    repeats: tuple[Throw, ...] = ()  # the throws after the first, as in 6#3d6

    @property
    def throws(self) -> tuple[Throw, ...]:
        return (self.throw, *self.repeats)


class DiceBag(msgspec.Struct, frozen=True):
    favourites: tuple[str, ...] = ("2d6", "1d20", "1d100", "4d6kh3", "3d6!")
    history: tuple[PastRoll, ...] = ()


class ValueFile(Generic[T]):
    """A file that holds one value, every field of which has a default."""

    def __init__(self, folder: Folder, table: str, shape: type[T]) -> None:
        self._table = table
        self._document = opened(folder, f"{table}.json")
        self.value = shape()
        try:
            if self._document is not None and self._document.numbered(table):
                self.value = self._document.one(table, shape)
        except Damaged as damage:
            freed = folder.set_aside(f"{table}.json", damage.why)
            self._document = opened(folder, f"{table}.json") if freed else None

    def change(self, **values: Any) -> T:
        changed = msgspec.structs.replace(self.value, **values)
        if changed != self.value and self._document is not None:
            with self._document.saving():
                self._document.put(self._table, {1: changed})
        self.value = changed
        return changed
