"""A step's cues, laid out in time for animation. The unit of time is the length of one dice roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claysim.engine.lines import Cue
from claysim.engine.spots import Spot
from claysim.rulesets.clay.log import CueKind

# How long each kind lasts, and how long the next one waits for it.
_TIMES: dict[str, tuple[float, float]] = {
    CueKind.WALK: (0.7, 0.6),
    CueKind.FLY: (0.9, 0.9),
    CueKind.BLINK: (0.7, 0.0),
    CueKind.HIT: (0.7, 0.7),
    CueKind.MISS: (0.8, 0.8),
    CueKind.STRIKE: (0.4, 0.2),
    CueKind.WORDS: (0.8, 0.3),
    CueKind.HAND: (3.0, 3.0),
    CueKind.ABSORBED: (0.8, 0.8),
}


def eased(progress: float, start: float, end: float) -> float:
    """Return progress through the interval from `start` to `end`, from 0 to 1 and eased at both ends."""
    part = min(max((progress - start) / (end - start), 0), 1)
    return part * part * (3 - 2 * part)


def between(start: Spot, end: Spot, part: float) -> Spot:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


@dataclass(frozen=True)
class TimedCue:
    cue: Cue
    start: float
    length: float

    def progress(self, time: float) -> float:
        return (time - self.start) / self.length


class CueTimeline:
    def __init__(self, cues: Sequence[Cue] = ()) -> None:
        self.cues: list[TimedCue] = []
        start = 0.0
        for cue in cues:
            if cue.kind in _TIMES:
                length, wait = _TIMES[cue.kind]
                self.cues.append(TimedCue(cue, start, length))
                start += wait
        self.length = max((timed.start + timed.length for timed in self.cues), default=0)

    def playing(self, time: float) -> Iterator[tuple[Cue, float]]:
        return ((timed.cue, timed.progress(time)) for timed in self.cues if 0 <= timed.progress(time) < 1)

    def ahead(self, fighter: int, time: float) -> Iterator[tuple[Cue, float]]:
        """Yield a fighter's unfinished cues with their progress, which is below 0 for those yet to start."""
        cues = (timed for timed in self.cues if timed.cue.fighter == fighter and timed.progress(time) < 1)
        return ((timed.cue, timed.progress(time)) for timed in cues)
