"""Reads a bestiary's morale, which the second edition of AD&D rates out of 20."""

import re

from claysim import dice

OUT_OF_20 = "Its morale is rated on 2d10. Each is kept as the rating on 2d6 that holds about as often."
_RATED = re.compile(r"(?:[a-z ]+\()?(\d\d?)(?: ?[-–] ?\d\d?)?\)?", re.IGNORECASE)


def rating(text: str) -> int | None:
    """Return the lowest figure of `13`, `13-14` or `Elite (13-14)`."""
    found = _RATED.fullmatch(text.strip())
    return int(found[1]) if found and 2 <= int(found[1]) <= 20 else None


def is_out_of_20(texts: list[str]) -> bool:
    """Guess whether a file's ratings are out of 20. One above 12 may be a slip, so it takes a fifth of them."""
    rated = [(text, figure) for text in texts if (figure := rating(text))]
    return sum(figure > 12 or text[0].isalpha() for text, figure in rated) * 5 > len(rated)


def on_two_d6(figure: int) -> int:
    wanted = _holds("2d10", figure)
    return min(range(2, 13), key=lambda ours: abs(_holds("2d6", ours) - wanted))


def _holds(thrown: str, figure: int) -> float:
    return sum(chance for total, chance in dice.distribution(dice.parse(thrown)).odds.items() if total <= figure)
