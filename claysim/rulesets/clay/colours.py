"""The colours of clay. A sheet keeps the colour as it was typed, and this module turns it into RGB."""

import re
from collections.abc import Sequence
from math import dist

CANS = {
    "orange": "#e8845c",
    "green": "#6fbf73",
    "blue": "#6ba3e6",
    "purple": "#b57ad9",
    "yellow": "#ecc94f",
    "red": "#e0584f",
    "pink": "#ee8fc0",
    "teal": "#45b8ae",
    "lime": "#b2d152",
    "brown": "#a8764e",
    "white": "#e9e4da",
    "black": "#55515c",
}
_MIXED = {
    "grey": "#9b99a1",
    "gray": "#9b99a1",
    "silver": "#bfc2c9",
    "terracotta": "#cf6f47",
    "violet": "#9a7be6",
    "lilac": "#c5a6ea",
    "magenta": "#d85cc3",
    "cyan": "#5ccbe0",
    "turquoise": "#4fcfc0",
    "navy": "#46609f",
    "olive": "#8f9445",
    "gold": "#dcae3c",
    "beige": "#d9c3a0",
    "cream": "#efe2bf",
    "maroon": "#994049",
}
_NAMED = CANS | _MIXED


def known_colour(text: str) -> str | None:
    """Return a typed colour as #rrggbb, or None if it is unknown. `Dark sea green` is green, made darker."""
    text = text.strip().casefold()
    if re.fullmatch(r"#?[0-9a-f]{6}", text):
        return "#" + text[-6:]
    if re.fullmatch(r"#[0-9a-f]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    words = re.findall(r"[a-z]+", text)
    named = next((_NAMED[word] for word in reversed(words) if word in _NAMED), None)
    if named is None or not {"dark", "light", "pale"} & set(words):
        return named
    return _towards(named, 0 if "dark" in words else 255, 0.35)


def colour_of(text: str, seat: int = 0) -> str:
    """Return a typed colour as #rrggbb, or the seat's default colour if it is unknown."""
    return known_colour(text) or list(CANS.values())[seat % len(CANS)]


def distinct_colours(texts: Sequence[str]) -> list[str]:
    """Return a colour for each seat, no two alike. A repeat is made darker, then lighter, then takes a spare can."""
    wanted = [colour_of(text, seat) for seat, text in enumerate(texts)]
    given: list[str] = []
    for colour in wanted:
        others = (_towards(colour, 0, 0.45), _towards(colour, 255, 0.55), *CANS.values(), *_MIXED.values())
        spare = (other for other in others if all(_unlike(other, used) for used in wanted + given))
        given.append(next(spare, colour) if colour in given else colour)
    return given


def _towards(colour: str, level: int, part: float) -> str:
    return "#" + "".join(f"{round((1 - part) * own + part * level):02x}" for own in bytes.fromhex(colour[1:]))


def _unlike(one: str, other: str) -> bool:
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) > 40
