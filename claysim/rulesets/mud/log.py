"""The log lines of a bout."""

from claysim.api import Caption, Change, Line, Strong, Throw, faces, line, who
from claysim.rulesets.mud.bout import Corner


def opening_roll(boxer: Corner, throw: Throw) -> Line:
    return line(who(boxer), "rolls", faces(throw), captions=(Caption(boxer.name, boxer.side),))


def tie() -> Line:
    return line("A tie: both roll again", captions=(Caption("ties"),))


def begins(boxer: Corner) -> Line:
    return line(who(boxer), "begins", captions=(Caption("beats" if boxer.side == 0 else "loses to"),))


def move(boxer: Corner, throw: Throw, name: str, damage: int | None = None) -> Line:
    caption = Caption(f"{throw.total} · {name}", boxer.side)
    hurts = "" if damage is None else f"for {damage}"
    return line(who(boxer), faces(throw), _sum(throw), Strong(name), hurts, captions=(caption,))


def rage(boxer: Corner, throw: Throw, backfires: bool, damage: int) -> Line:
    result = "Rage backfires" if backfires else "Rage lands"
    caption = Caption(f"{throw.total} · {result}", boxer.side)
    return line(who(boxer), faces(throw), _sum(throw), Strong(result), f"for {damage}", captions=(caption,))


def defends(boxer: Corner) -> Line:
    return line(who(boxer), "cannot be hurt next turn")


def blocks(boxer: Corner) -> Line:
    return line(who(boxer), "is defending, and takes no damage")


def hit_points(boxer: Corner, before: int) -> Line:
    return line(who(boxer), Change(before, boxer.hit_points))


def _sum(throw: Throw) -> str:
    return f"= {throw.total}" if throw.dice else ""
