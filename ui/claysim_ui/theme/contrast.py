"""Colour contrast, as WCAG 2 measures it."""

from functools import lru_cache

AA = 4.5


def _channels(colour: str) -> list[int]:
    return [int(colour[at : at + 2], 16) for at in (1, 3, 5)]


def _luminance(colour: str) -> float:
    linear = (
        c / 12.92 if (c := value / 255) <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for value in _channels(colour)
    )
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def blend(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(ours + (theirs - ours) * share):02x}" for ours, theirs in pairs)


@lru_cache(maxsize=256)
def legible(colour: str, background: str) -> str:
    """Return the colour, darkened or lightened just enough to be read on the background."""
    extreme = max(("#000000", "#ffffff"), key=lambda candidate: contrast(candidate, background))
    steps = (blend(colour, extreme, step / 20) for step in range(20))
    return next((step for step in steps if contrast(step, background) >= AA), extreme)
