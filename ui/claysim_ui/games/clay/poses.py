"""Where each creature is drawn at one moment of an animation. The state says only where it ends up."""

from dataclasses import dataclass
from math import dist, pi, sin

from claysim.engine.spots import Spot
from claysim.rulesets.clay.log import CueKind
from claysim.rulesets.clay.melee import Creature, Melee
from claysim_ui.games.clay.timeline import CueTimeline, between, eased


@dataclass
class Pose:
    creature: Creature
    spot: Spot
    lift: float = 0  # spans above the table
    size: float = 1
    turn: float = 0  # degrees
    victorious: bool = False


def poses(melee: Melee, timeline: CueTimeline, time: float) -> list[Pose]:
    """Return the poses of the visible creatures, the farthest first."""
    seen = (_pose(melee, creature, timeline, time) for creature in melee.fighters)
    return sorted((pose for pose in seen if pose is not None), key=lambda pose: -pose.spot[1])


def _pose(melee: Melee, creature: Creature, timeline: CueTimeline, time: float) -> Pose | None:
    pose, ahead = Pose(creature, creature.body.spot), list(timeline.ahead(creature.place, time))
    doomed = any(cue.kind == CueKind.ABSORBED or (cue.kind == CueKind.HAND and progress < 0) for cue, progress in ahead)
    if not (creature.present or doomed):
        return None
    if (trip := next(((cue, max(progress, 0)) for cue, progress in ahead if cue.spots), None)) is not None:
        _travel(pose, trip[0].kind, trip[0].spots[0], trip[0].spots[1], trip[1])
    for cue, progress in ahead:
        if progress > 0 and cue.target is not None:
            there = melee.fighters[cue.target].body.spot
            if cue.kind == CueKind.STRIKE:
                pose.spot = between(pose.spot, there, 0.4 * sin(pi * progress))
            elif cue.kind == CueKind.ABSORBED:
                pose.spot, pose.size = between(pose.spot, there, eased(progress, 0, 1)), 1 - progress
    return pose


def _travel(pose: Pose, kind: str, start: Spot, end: Spot, progress: float) -> None:
    if kind == CueKind.BLINK:
        pose.spot, pose.size = start if progress < 0.5 else end, eased(abs(2 * progress - 1), 0, 1)
        return
    pose.spot = between(start, end, eased(progress, 0, 1))
    if kind == CueKind.FLY:
        pose.lift, pose.turn = 2 * sin(pi * progress), 360 * eased(progress, 0, 1)
    else:
        hops = max(round(dist(start, end)), 1)
        pose.lift, pose.turn = 0.22 * abs(sin(pi * hops * progress)), 7 * sin(pi * hops * progress)
