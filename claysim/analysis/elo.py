"""Elo ratings."""

from collections.abc import Iterable, Sequence

FIRST_RATING = 1500.0
_K_FACTOR = 32


def rated(ratings: Sequence[float], games: Iterable[tuple[int, int, float]]) -> list[float]:
    """Return the ratings after some games, each as its two players and the first one's score: 1, a half or 0."""
    after = list(ratings)
    for first, second, score in games:
        gain = _K_FACTOR * (score - 1 / (1 + 10 ** ((after[second] - after[first]) / 400)))
        after[first] += gain
        after[second] -= gain
    return after
