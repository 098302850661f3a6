"""Don Turnbull's melee notation, such as `1: 60% 8½; 40% 21: -`: attacks a round, shares with averages, and powers."""

import re

from claysim.api import Refused, quoted
from claysim.rulesets.dungeon.notation.numbers import mean_dice

_NOTATION = re.compile(r"\s*([1-9])\s*:\s*((?:\d\s*[x×]\s*)?\d+\s*%.*?)(?::\s*([A-Za-z ]*|[-–—]))?\.?\s*")
_PART = re.compile(r"\s*(?:([1-9])\s*[x×]\s*)?(\d{1,3})\s*%\s*(\d{1,3}(?:\.\d+)?)?\s*(½|1/2)?\s*")
_POWERS = {
    "Pa": "paralysis", "Pe": "petrifaction", "Po": "poison", "Ma": "magic", "Sm": "smother", "Di": "disease",
    "Ad": "acid", "LL": "level drain 2", "L": "level drain", "S": "strength drain", "R": "regeneration", "H": "hug",
}  # fmt: skip
_CODE = re.compile("|".join(_POWERS))
_LONGEST = 200


def read(text: str) -> tuple[str, list[str]] | None:
    """Return the damage as a sheet writes it, and the powers. None if the text is not in this notation."""
    if len(text) > _LONGEST or (found := _NOTATION.fullmatch(text)) is None:
        return None
    codes = re.sub(r"[\s\-–—]", "", found[3] or "")
    if unknown := _CODE.sub("", codes):
        raise Refused(f"{quoted(unknown)} is not one of Turnbull's powers: {', '.join(_POWERS)}")
    parts = [_part(each) for each in re.split(r"[;:]", found[2])]
    if found[1] == "1":
        damage = "; ".join(f"{share}% {times} × {mean_dice(mean)}" for times, share, mean in parts)
    else:
        # Each is an attack of its own, and one that is made in only some rounds counts for that share.
        damage = " / ".join(f"{times} × {mean_dice(mean * share / 100)}" for times, share, mean in parts)
    return damage, [_POWERS[code] for code in _CODE.findall(codes)]


def _part(text: str) -> tuple[int, int, float]:
    if (found := _PART.fullmatch(text)) is None or not (found[3] or found[4]):
        raise Refused(f"{quoted(text.strip())} is not a share and an average, such as 60% 8½")
    return int(found[1] or 1), int(found[2]), float(found[3] or 0) + (0.5 if found[4] else 0)
