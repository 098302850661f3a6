"""Short names for a battle's actions, for the Edit menu."""

from claysim.engine import steps
from claysim.engine.record import Record
from claysim.engine.requests import Choice, Roll
from claysim.library.battles.views import Scene


def action_label(record: Record, start: int, scene: Scene) -> str:
    """Name the action that begins at a position, or return "" if none does. Secret moves and rolls stay secret."""
    if start >= len(record.steps):
        return ""
    step = record.steps[start]
    match step.answer, record.steps[start - 1].asks:
        case steps.Chose(move), Choice(moves=moves, secret=secret):
            return "Secret move" if secret else next((each.label for each in moves if each.id == move), "")
        case steps.Rolled(), Roll(purpose=purpose, secret=secret):
            return "Secret roll" if secret else f"Roll for {purpose}"
        case steps.Intervened(act), _:
            return next((each.label for each in scene.acts if each.id == act), "Referee action")
        case steps.Joined(entrant), _:
            return f"Add {entrant.name}"
        case steps.Rewound(), _:
            return "Start this turn again" if step.asks is None else "Roll again"
    return {steps.Ruled: "Ruling", steps.Corrected: "Correction", steps.Called: "End it now"}.get(type(step.answer), "")
