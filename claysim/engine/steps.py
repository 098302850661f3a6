"""What a battle's record is made of. These structs are the file format."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from claysim.dice import Throw
from claysim.engine.lines import Line
from claysim.engine.patch import Patch
from claysim.engine.requests import Decision, Request
from claysim.engine.ruleset import Outcome
from claysim.sheets.difference import Difference


class StoredEntrant(Struct, frozen=True, omit_defaults=True):
    """A battle's own copy of a sheet."""

    name: str
    side: int
    sheet: dict[str, Any]
    options: dict[str, Any]
    sheet_id: str | None = None  # where results are written back; None for a template
    copy_of: str | None = None  # for a template, the sheet whose record the battle still counts in


class Opening(Struct, frozen=True):
    ruleset: str
    seed: int
    options: dict[str, Any]
    entrants: tuple[StoredEntrant, ...]
    state: dict[str, Any]
    seat_each: bool = False
    round_noun: str = "Round"
    sole_side: str = ""  # in a game that nobody wins
    dice_key: str = ""  # in a sealed tournament, what the dice come from in place of the seed

    @property
    def contested(self) -> bool:
        """Whether a side can win."""
        return not self.sole_side

    @property
    def seats(self) -> tuple[str, ...]:
        """Who can be a person or a bot: each side, or in some games each entrant."""
        return tuple(entrant.name for entrant in self.entrants) if self.seat_each else self.sides

    @property
    def sides(self) -> tuple[str, ...]:
        """The name of each side, which is that of its first entrant."""
        if not self.contested:
            return (self.sole_side,)
        names = {entrant.side: entrant.name for entrant in reversed(self.entrants)}
        return tuple(names[side] for side in sorted(names))


class Seat(Struct, frozen=True):
    """Who answers for one of an opening's seats."""

    bot: bool = False
    own_dice: bool = False


class TurnBegan(Struct, frozen=True, tag="turn"):
    pass


class Rolled(Struct, frozen=True, omit_defaults=True, tag="rolled"):
    throw: Throw
    typed: bool = False


class Chose(Struct, frozen=True, omit_defaults=True, tag="chose"):
    move: str
    bot: bool = False
    detail: str = ""

    @classmethod
    def by_bot(cls, picked: str | Decision) -> "Chose":
        move, detail = picked if isinstance(picked, Decision) else (picked, "")
        return cls(move, bot=True, detail=detail)


class Ruled(Struct, frozen=True, tag="ruled"):
    value: int


class Corrected(Struct, frozen=True, tag="corrected"):
    fighter: int
    key: str
    value: int


class Intervened(Struct, frozen=True, omit_defaults=True, tag="intervened"):
    """The referee performed one of the ruleset's referee actions."""

    act: str
    fighter: int | None
    form: dict[str, Any]
    interrupts: bool = False


class Joined(Struct, frozen=True, tag="joined"):
    entrant: StoredEntrant


class Called(Struct, frozen=True, tag="called"):
    """The referee ended the battle."""


class Rewound(Struct, frozen=True, tag="rewound"):
    """Play went back to an earlier position, for a reroll or a restarted turn. The steps between stay on record."""

    to: int


Answer = TurnBegan | Rolled | Chose | Ruled | Corrected | Intervened | Joined | Called | Rewound


def replies_in(answers: Sequence[Answer]) -> list[Throw | str | Decision | int] | None:
    """Return a turn's answers as its rules received them, or None if the referee stepped in among them."""
    replies: list[Throw | str | Decision | int] = []
    for answer in answers:
        match answer:
            case Rolled(reply) | Ruled(reply):
                replies.append(reply)
            case Chose(move, detail=detail):
                replies.append(Decision(move, detail) if detail else move)
            case _:
                return None
    return replies


class SheetResult(Struct, frozen=True, array_like=True):
    """What a finished battle does to one entrant's sheet."""

    entrant: int
    changes: Difference


class Step(Struct, frozen=True, omit_defaults=True):
    """An answer to the previous step's question, with the log lines and changes that it caused."""

    answer: Answer
    round: int
    lines: tuple[Line, ...] = ()
    changes: tuple[Patch, ...] = ()
    asks: Request | None = None
    outcome: Outcome | None = None
    follows: bool = False  # part of the same action as the step before, and undone with it
    results: tuple[SheetResult, ...] | None = None  # with an outcome; format 1 did not store them
