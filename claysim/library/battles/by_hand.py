"""What people did by hand in a battle: typed dice, rerolls and corrections. Every post marks them."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from claysim.engine import steps
from claysim.engine.bots import STALEMATE
from claysim.engine.record import Record
from claysim.engine.requests import Ruling
from claysim.store.tournaments import ByHand
from claysim.text import counted


class Mark(StrEnum):
    TYPED = "typed dice"
    REROLL = "reroll"
    CORRECTION = "referee’s correction"
    MOVE = "chosen by hand"  # only in a sealed bout, whose moves are all meant to be a bot's


def marks(record: Record) -> Iterator[tuple[int, Mark]]:
    """Yield the index of each step played that needs a mark, with that mark."""
    for at, step in enumerate(record.steps[: record.position]):
        match step.answer, record.steps[at - 1].asks:
            case steps.Rolled(typed=True), _:
                yield at, Mark.TYPED
            case steps.Rewound(), _:
                yield at, Mark.REROLL
            case ((steps.Corrected() | steps.Intervened() | steps.Joined()), _):
                yield at, Mark.CORRECTION
            case steps.Called(), _ if step.outcome is not None and not step.outcome.text.startswith(STALEMATE):
                yield at, Mark.CORRECTION
            case steps.Ruled(value), Ruling(default=usual) if value != usual:
                yield at, Mark.CORRECTION
            case steps.Chose(bot=False), _ if record.opening.dice_key:
                yield at, Mark.MOVE


def by_hand(record: Record) -> ByHand:
    found = Counter(mark for _, mark in marks(record))
    return ByHand(found[Mark.TYPED], found[Mark.REROLL], found[Mark.CORRECTION], found[Mark.MOVE])


def in_words(*battles: ByHand) -> str:
    """Sum up some battles' counts, as in "2 typed rolls, 1 reroll". It is empty if there is nothing to tell."""
    counts = (
        (sum(each.typed for each in battles), "typed roll", ""),
        (sum(each.rerolls for each in battles), "reroll", ""),
        (sum(each.corrections for each in battles), "referee’s correction", ""),
        (sum(each.moves for each in battles), "move chosen by hand", "moves chosen by hand"),
    )
    return ", ".join(counted(*count) for count in counts if count[0])
