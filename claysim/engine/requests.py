"""The three things that rules can ask for."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct


class _Asked(Struct, frozen=True, omit_defaults=True, kw_only=True):
    own_seat: int | None = None  # where each fighter has a seat of its own
    secret: bool = False  # players see neither the question nor its dice

    @property
    def seat(self) -> int:
        side: int = self.side  # type: ignore[attr-defined]  # each subclass has it as its first field
        return side if self.own_seat is None else self.own_seat


class Roll(_Asked, frozen=True, omit_defaults=True, tag="roll"):
    side: int
    name: str
    dice: str
    purpose: str
    faces_matter: bool = False  # a typed total will not do
    together: bool = False  # thrown in one cast with the roll before it
    routine: bool = False  # the app's dice need not wait for a key
    following: int = 0  # rolls of the same dice that come straight after it, and can be typed along with it


class Kind(StrEnum):
    SPOT = "spot"  # written by `spot_text`
    WORDS = "words"
    NUMBER = "number"


class Takes(Struct, frozen=True, omit_defaults=True):
    """A detail that must be given with a move."""

    kind: Kind
    prompt: str
    default: str = ""
    low: int = 0  # the bounds of a number
    high: int = 0


class Move(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    detail: str = ""
    key: str = ""  # the key it would like
    blocked: str = ""  # why it cannot be taken now
    minor: bool = False  # seldom wanted: shown small
    takes: Takes | None = None
    at: int | None = None  # the fighter it is aimed at, who can be clicked to take it
    spends: bool = False  # it uses up something that would outlast the battle


class Decision(NamedTuple):
    """The id of a move, with the detail that it takes."""

    move: str
    detail: str = ""


class Choice(_Asked, frozen=True, omit_defaults=True, tag="choice"):
    side: int
    name: str
    prompt: str
    moves: tuple[Move, ...]
    default: str
    note: str = ""  # what there is to spend, shown beside the prompt
    blind: bool = False  # it is answered against a secret that then comes out, so undo never returns to it


class Ruling(_Asked, frozen=True, omit_defaults=True, tag="ruling"):
    """A number that the rules leave to the referee."""

    side: int
    name: str
    prompt: str
    default: int
    low: int
    high: int


Request = Roll | Choice | Ruling
