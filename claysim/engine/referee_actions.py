"""What a referee may do to a battle at any question, beyond correcting a number."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from claysim.errors import Refused, quoted
from claysim.sheets import Form


@dataclass(frozen=True)
class RefereeAction:
    """An action offered to the referee. Several may share an id if each has its own fighters and form."""

    id: str
    label: str
    form: Form = field(default_factory=Form)  # what it needs to know, filled in with defaults
    fighters: tuple[int, ...] = ()  # those it can be done to; none if it is done to the battle
    interrupts: bool = False  # the rest of the turn is dropped, and the next begins from the state as it stands
    listed: bool = True  # it is in the referee's menu; if not, only the game's own stage sends it


def find_referee_action(acts: Iterable[RefereeAction], name: str, fighter: int | None) -> RefereeAction:
    for act in acts:
        if act.id == name and (fighter in act.fighters if act.fighters else fighter is None):
            return act
    raise Refused(f"The referee cannot do {quoted(name)} {'now' if fighter is None else 'to that fighter'}.")
