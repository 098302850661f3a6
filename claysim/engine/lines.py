"""Log lines. They are stored as they read, so a battle can be shown without its rules."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from claysim.dice import Die, Throw
from claysim.engine.spots import Spot


class Actor(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> int: ...


class Name(Struct, frozen=True, tag="name"):
    text: str
    side: int

    def __str__(self) -> str:
        return self.text


class Faces(Struct, frozen=True, tag="faces"):
    dice: tuple[Die, ...]

    def __str__(self) -> str:
        return "".join(f"[{die.shown}]" if die.kept else f"({die.shown})" for die in self.dice)


class Change(Struct, frozen=True, tag="change"):
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.before} → {self.after}"


class Strong(Struct, frozen=True, tag="strong"):
    text: str

    def __str__(self) -> str:
        return self.text


Span = str | Name | Faces | Change | Strong


class Caption(Struct, frozen=True, omit_defaults=True):
    """Words in the dice tray: under one side's dice, or between the sides."""

    text: str
    side: int | None = None


class Cue(Struct, frozen=True, omit_defaults=True):
    """An animation for a stage to play when its line is shown. Each ruleset defines its own kinds."""

    kind: str
    fighter: int | None = None
    target: int | None = None
    spots: tuple[Spot, ...] = ()
    text: str = ""


class Line(Struct, frozen=True, omit_defaults=True):
    spans: tuple[Span, ...]
    captions: tuple[Caption, ...] = ()
    cues: tuple[Cue, ...] = ()
    public: "Line | None" = None  # what players read in its place
    laid: tuple[tuple[int, Die], ...] | None = None  # dice set in the tray by hand, each with its side; () clears it
    quiet: bool = False  # nothing came of it, so a log may fold it away

    def __str__(self) -> str:
        return " ".join(map(str, self.spans))

    def for_players(self) -> "Line":
        """Return the line as players read it. It has no spans if they are told nothing."""
        return self if self.public is None else self.public


def line(
    *spans: Span,
    captions: tuple[Caption, ...] = (),
    cues: tuple[Cue, ...] = (),
    laid: tuple[tuple[int, Die], ...] | None = None,
    quiet: bool = False,
) -> Line:
    """Return a log line of the spans that are not empty, which read with a space between each."""
    kept: list[Span] = []
    for span in spans:
        if isinstance(span, Change) and kept and _ends_in_a_number(kept[-1]):
            kept.append("·")  # or Orc 1 would run into its health, as in "Orc 1 5 → 3"
        if span != "":
            kept.append(span)
    return Line(tuple(kept), captions, cues, laid=laid, quiet=quiet)


def _ends_in_a_number(span: Span) -> bool:
    return isinstance(span, Name) and span.text.rpartition(" ")[2].isdecimal()


def secret(told: Line, instead: Line | None = None) -> Line:
    """Return the line marked for the referee alone. Players read `instead`, or nothing."""
    return replace(told, public=line() if instead is None else instead)


def who(actor: Actor) -> Name:
    return Name(actor.name, actor.side)


def faces(throw: Throw) -> Span:
    """Return the dice of a throw, or its total if that is all that was typed."""
    return Faces(throw.dice) if throw.dice else Strong(str(throw.total))


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"− {-number}"
