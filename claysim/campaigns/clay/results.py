"""What each player got from a finished game."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from claysim.engine.steps import StoredEntrant
from claysim.rulesets.clay import sheet_after
from claysim.rulesets.clay.melee import Melee, Player
from claysim.rulesets.clay.sheet import Claydonian
from claysim.text import counted


@dataclass(frozen=True)
class PlayerResult:
    player: Player
    before: Claydonian
    after: Claydonian
    won: bool
    survived: bool
    wounds: tuple[tuple[str, int], ...]  # who dealt it damage and how much, the most first
    recorded: bool  # it goes on a sheet in the roster

    @property
    def fate(self) -> str:
        fate = "Won" if self.won else "Still standing" if self.survived else "Destroyed"
        hits = ", ".join(f"{damage} from {name}" for name, damage in self.wounds)
        return f"{fate} · took {hits}" if hits else fate

    @property
    def levelled(self) -> bool:
        return self.recorded and self.after.level > self.before.level

    @property
    def progress(self) -> str:
        if not self.recorded:
            return "Not in the campaign"
        if self.levelled:
            gained = self.after.hit_points - self.before.hit_points
            return f"Up to level {self.after.level}" + (f": +{counted(gained, 'hit point')}" if gained else "")
        return f"Level {self.after.level}, {self.after.to_next_level}"


def results(melee: Melee, entrants: Sequence[StoredEntrant], winner: int | None) -> list[PlayerResult]:
    """Return each player's result: the winners first, and then by kills."""
    found, sheet_ids = [], [entrant.sheet_id for entrant in entrants]
    for player, entrant in zip(melee.players, entrants, strict=True):
        before = msgspec.convert(entrant.sheet, Claydonian)
        dealt = sorted(player.wounds.items(), key=lambda wound: -wound[1])
        wounds = tuple((name, damage) for name, damage in dealt if damage)
        # Of several copies of one sheet, the first has its result.
        linked = entrant.sheet_id is not None and sheet_ids.index(entrant.sheet_id) == player.seat
        after, survived = sheet_after(melee, player, before), melee.in_play(player.seat)
        won, recorded = player.side == winner, linked and melee.terms.campaign
        found.append(PlayerResult(player, before, after, won, survived, wounds, recorded))
    return sorted(found, key=lambda result: (not result.won, not result.survived, -result.player.kills))
