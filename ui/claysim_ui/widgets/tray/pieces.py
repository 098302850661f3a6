"""The dice and captions that the tray can show."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrayDie:
    sides: int
    face: int
    side: int = 0  # whose die it is, which picks its colour
    kept: bool = True  # a dropped die, as in 4d6kh3, is dimmed once at rest
    colour: str = ""  # where its side has one of its own


@dataclass(frozen=True)
class TrayCaption:
    text: str
    side: int | None = None  # None is a quiet word between the sides, such as "beats"
    colour: str = ""
