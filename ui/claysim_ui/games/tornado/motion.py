"""The positions of pieces and tornadoes while a day's cues are animated, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sin

from claysim.api import Cue, Spot
from claysim.rulesets.tornado.grid import Grid
from claysim.rulesets.tornado.log import FLING, LIFT, SPIN, TOUCHDOWN


@dataclass(frozen=True)
class Pose:
    at: Spot
    size: float = 1.0
    turns: float = 0.0
    opacity: float = 1.0


def beats(cues: Sequence[Cue]) -> list[Cue]:
    """Return the cues to animate. Spins count as one, or as none if anything else happens."""
    return [cue for cue in cues if cue.kind != SPIN] or list(cues[:1])


def tornadoes(grid: Grid, cues: Sequence[Cue], time: float) -> list[tuple[Spot, float]]:
    """Return each tornado's spot and how far it has grown, at a time counted in cues."""
    standing: list[tuple[Spot, float]] = [(eye, 1.0) for eye in grid.tornadoes]
    for beat in reversed(range(int(time), len(cues))):
        cue, done = cues[beat], max(time - beat, 0)
        if cue.kind == TOUCHDOWN and (cue.spots[0], 1.0) in standing:
            standing.remove((cue.spots[0], 1.0))
            if done > 0:
                standing.append((cue.spots[0], done))
        elif cue.kind == LIFT:
            standing.append((cue.spots[0], 1 - done))
    return standing


def poses(grid: Grid, cues: Sequence[Cue], time: float) -> dict[int, Pose]:
    """Return the pose of each visible piece by its number, with those in the air last."""
    seen = {number: Pose(piece.at) for number, piece in enumerate(grid.fighters) if piece.square}
    for beat in reversed(range(int(time), len(cues))):
        if (cue := cues[beat]).fighter is not None:
            seen.pop(cue.fighter, None)
            seen[cue.fighter] = _pose(cue, max(time - beat, 0))
    return seen


def _pose(cue: Cue, done: float) -> Pose:
    (x, y), (to_x, to_y) = cue.spots[0], cue.spots[-1]
    if cue.kind != FLING:
        return Pose((x + 0.3 * sin(4 * pi * done), y + 1.4 * done), 1 - 0.6 * done, 2 * done, 1 - done**2)
    height, along = sin(pi * done), done * done * (3 - 2 * done)
    at = x + (to_x - x) * along, y + (to_y - y) * along + 1.1 * height
    return Pose(at, 1 + 0.5 * height, 2 * along, 1 - done**4 if cue.text else 1)
