"""Reduces the nine alignments of later games to the three of this one."""

import re

from claysim.rulesets.dungeon.tables import Alignment

REDUCED = (
    "Alignments are reduced to three, and kept whole in the notes. Law or chaos decides; failing those, evil is "
    "chaotic and good is lawful. Of several, the first is taken."
)
# In the order in which they decide.
_SPELLINGS = (
    (re.compile(r"\b(?:law\w*|l[gne]?)\b"), Alignment.LAWFUL),
    (re.compile(r"\b(?:chao\w*|c[gne]?)\b"), Alignment.CHAOTIC),
    (re.compile(r"\b(?:evil|n?e)\b"), Alignment.CHAOTIC),
    (re.compile(r"\b(?:good|n?g)\b"), Alignment.LAWFUL),
)


def reduced(text: str) -> Alignment:
    """Return the nearest of the three to a published alignment.

    >>> reduced("Neutral (evil)").value, reduced("LE").value, reduced("Any non-lawful").value
    ('chaotic', 'lawful', 'neutral')
    """
    first = re.split(r",|/|\bor\b", re.sub(r"\b(?:non|not|never|but)[- ]?\w+", "", text[:200].casefold()))[0]
    return next((alignment for spelling, alignment in _SPELLINGS if spelling.search(first)), Alignment.NEUTRAL)
