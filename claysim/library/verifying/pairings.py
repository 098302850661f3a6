"""Checks the pairings that posts announce for the next round.

Only who meets is compared, since a withdrawal may have made a walkover of it after it was announced.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from claysim.exchange.posts import PART_MARK
from claysim.library.tournaments import weekly
from claysim.library.tournaments.bouts import bouts_of
from claysim.library.tournaments.view import TournamentView
from claysim.library.verifying.claims import Pasted
from claysim.library.verifying.comparing import key_of, shown

_Pair = frozenset[str]  # the keys of two names, or of one that has a bye


@dataclass(frozen=True)
class _Draw:
    """A round's pairings, as they stood before or after a late entry."""

    round: int
    pairs: dict[_Pair, str]  # each with its words
    outdated: bool  # a late entrant changed it before the round before was over


@dataclass
class _Announcement:
    heading: str
    after: str  # the heading of the section above it
    said: dict[_Pair, str] = field(default_factory=dict)  # directly under the heading, each with where and how
    later: set[_Pair] = field(default_factory=set)  # after other text, which may be a reply between two parts

    @property
    def early(self) -> bool:
        """Whether it was posted while the round before was under way."""
        return self.after == weekly.SO_FAR

    def missing(self, draw: _Draw) -> list[str]:
        return [words for pair, words in draw.pairs.items() if pair not in self.said and pair not in self.later]

    def false(self, draw: _Draw) -> list[str]:
        return [words for pair, words in self.said.items() if pair not in draw.pairs]

    def distance(self, draw: _Draw) -> tuple[int, bool, int]:
        """Return a sort key, which is lowest for the draw that this most likely announced."""
        return len(self.false(draw)), (draw.round == 1) != (self.after == weekly.DRAW), len(self.missing(draw))


def faults(pasted: Pasted, view: TournamentView, sections: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the heading and the fault of each announcement that has a false pairing, or lacks one in every copy.

    `sections` are the headings of the posts' other sections.
    """
    draws = _draws(view)
    gaps: dict[tuple[str, int], list[str]] = defaultdict(list)
    for copy in _announcements(pasted, view.names, draws, sections):
        possible = [draw for draw in draws[copy.heading] if copy.early or not draw.outdated] or draws[copy.heading]
        draw = min(possible, key=copy.distance)
        if false := copy.false(draw):
            yield copy.heading, f"{false[0]}, which is not in the draw"
        elif not (copy.early and view.knockout):
            gaps[copy.heading, draw.round].append(next(iter(copy.missing(draw)), ""))
    for (heading, _), each in gaps.items():
        if all(each):
            yield heading, f"the pairing {shown(each[0])} is missing or changed"


def _draws(view: TournamentView) -> dict[str, list[_Draw]]:
    """Return what each heading may have announced, the latest first. A late entrant can even rename a round."""
    draws = defaultdict(list)
    founders = sum(not each.joined for each in view.entrants)
    fights = [fight for bout in view.bouts for fight in bout.fights]
    for count in range(len(view.entrants), founders - 1, -1):
        entrants = view.entrants[:count]
        bouts = bouts_of(view.head.format, entrants, ())
        # A bracket grows only while nobody has fought.
        if view.knockout and len(bouts) == len(view.bouts):
            bouts = bouts_of(view.head.format, entrants, fights)
        then = replace(view, entrants=entrants, bouts=bouts)
        for round, own in then.rounds.items():
            met = ([then.names[at] for at in bout.pair if at is not None] for bout in own if bout.sides or bout.bye)
            pairs = {frozenset(map(key_of, names)): _in_words(names) for names in met}
            outdated = any(each.joined < round for each in view.entrants[count:])
            draws[f"{weekly.NEXT}: {then.round_name(round)}"].append(_Draw(round, pairs, outdated))
    return draws


def _in_words(names: Sequence[str]) -> str:
    return " against ".join(names) if names[1:] else f"{names[0]} has a bye"


def _announcements(
    pasted: Pasted, names: Sequence[str], headings: Collection[str], sections: Collection[str]
) -> list[_Announcement]:
    anybody = "|".join(re.escape(key_of(name)) for name in names)
    pairing = re.compile(
        rf"({anybody}) (?:has a bye|(?:has a walkover against|against|and) ({anybody})(?: (?:both )?withdrawn)?)"
    )
    copies: list[_Announcement] = []
    after, within, unbroken = "", False, False
    for number, readings in enumerate(pasted, 1):
        if heading := next((each for each in readings if each in headings), None):
            copies.append(_Announcement(heading, after))
            after, within, unbroken = "", True, True
        elif section := next((each for each in readings if each in sections or each == weekly.SO_FAR), None):
            after, within = section, False
        elif within and all(readings) and not any(map(PART_MARK.fullmatch, readings)):
            found = next(filter(None, (pairing.fullmatch(key_of(reading)) for reading in readings)), None)
            unbroken = unbroken and found is not None
            if found is not None:
                pair = frozenset(filter(None, found.groups()))
                if unbroken:
                    copies[-1].said.setdefault(pair, f"line {number:,} says {shown(found[0])}")
                else:
                    copies[-1].later.add(pair)
    return copies
