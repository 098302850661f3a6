"""The undo command for beginning, playing on or taking back bouts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol, Self


class Fights(Protocol):
    def set_withdrawn(self, battles: Collection[str], restore: Collection[str]) -> None: ...
    def move(self, battle: str, start: int, end: int) -> None: ...


@dataclass(frozen=True)
class BoutsCommand:
    """A change to a tournament's fights, which it names by their battles' ids."""

    fights: Fights
    begun: frozenset[str] = frozenset()
    withdrawn: frozenset[str] = frozenset()
    moved: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # from one position to another

    def undo(self) -> None:
        self.fights.set_withdrawn(self.begun, self.withdrawn)
        for battle, (before, after) in self.moved.items():
            self.fights.move(battle, after, before)

    def redo(self) -> None:
        self.fights.set_withdrawn(self.withdrawn, self.begun)
        for battle, (before, after) in self.moved.items():
            self.fights.move(battle, before, after)

    def merged(self, later: Self) -> "BoutsCommand":
        moves = ((battle, move) for battle, move in later.moved.items() if battle not in self.begun)
        moved = {battle: (self.moved.get(battle, move)[0], move[1]) for battle, move in moves}
        return BoutsCommand(self.fights, self.begun | later.begun, moved={**self.moved, **moved})
