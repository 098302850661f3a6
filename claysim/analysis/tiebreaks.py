"""A league's title chances when ties are broken by the bouts between those tied, and then by margin."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from claysim.analysis.duels import Duel, Pair
from claysim.analysis.forecast import SEED

SAMPLES = 100_000

Bouts = Sequence[tuple[Pair, Duel]]


@dataclass(frozen=True)
class Tiebreaks:
    """What the bouts so far have given. `between[a][b]` is the half points that a took from b."""

    between: Sequence[Sequence[int]]
    margins: Sequence[int | None]  # None for those who have bouts to come


def chances(scores: Sequence[int], known: Tiebreaks, bouts: Bouts) -> tuple[list[float], int, bool]:
    """Return the chances, how many finishes were sampled (0 if all were followed), and whether margins were guessed.

    A duel's odds say nothing of its margin, so a tie that goes to a margin still open is shared evenly.
    """
    import numpy as np  # slow to import

    ways = math.prod(len(_endings(duel)) for _, duel in bouts)
    followed = ways <= SAMPLES
    finishes = ways if followed else SAMPLES
    play = _every_finish if followed else _sampled_finishes
    tables = np.repeat(np.array(scores, np.int16)[:, None], finishes, axis=1)
    weights = np.ones(finishes) if followed else np.full(finishes, 1 / finishes)
    for (first, second), gain, likely in play(bouts, finishes):
        tables[first] += gain
        tables[second] += 2 - gain
        weights *= likely
    top = tables == tables.max(axis=0)
    between = np.array(known.between, np.int16) @ top
    # The same finishes again: keeping them all would take 100 MB in a large league.
    for (first, second), gain, _ in play(bouts, finishes):
        between[first] += gain * top[second]
        between[second] += (2 - gain) * top[first]
    top &= between == np.where(top, between, -1).max(axis=0)
    done = np.array([margin is not None for margin in known.margins])[:, None]
    margins = np.array([margin or 0 for margin in known.margins], np.int32)[:, None]
    top &= ~done | (margins == np.where(top & done, margins, margins.min()).max(axis=0))
    level = top.sum(axis=0)
    guessed = bool(((level > 1) & (top & ~done).any(axis=0)).any())
    return [float((each / level) @ weights) for each in top], 0 if followed else SAMPLES, guessed


def _endings(duel: Duel) -> list[tuple[int, float]]:
    """Return the half points that the first side can gain, each with its chance."""
    return [(gain, likely) for gain, likely in ((2, duel.first), (1, duel.draw), (0, duel.second)) if likely > 1e-12]


def _every_finish(bouts: Bouts, finishes: int) -> Iterator[tuple[Pair, Any, Any]]:
    """Yield each bout's pair, with arrays of the first side's gain and of its chance in every possible finish."""
    import numpy as np

    rest = np.arange(finishes)
    for pair, duel in bouts:
        gains, likely = zip(*_endings(duel), strict=True)
        rest, ending = np.divmod(rest, len(gains))
        yield pair, np.array(gains, np.int16)[ending], np.array(likely)[ending]


def _sampled_finishes(bouts: Bouts, finishes: int) -> Iterator[tuple[Pair, Any, Any]]:
    for pair, gain in sampled_gains(bouts, finishes):
        yield pair, gain, 1.0


def sampled_gains(bouts: Bouts, finishes: int) -> Iterator[tuple[Pair, Any]]:
    """Yield each bout's pair, with an array of the first side's half points drawn from its odds."""
    import numpy as np

    generator = np.random.default_rng(SEED)
    for pair, duel in bouts:
        throw = generator.random(finishes)
        yield pair, (throw < duel.first).astype(np.int16) + (throw < duel.first + duel.draw)
