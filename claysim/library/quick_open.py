"""Finding anything in the library by a few letters of its name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import nsmallest
from typing import TypeVar

from claysim.library import Library
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets import RULESETS
from claysim.store.battles import Summary

T = TypeVar("T")

_OF_EACH = 12


@dataclass(frozen=True)
class Matches:
    sheets: list[tuple[str, AnyEntry]]  # each with its ruleset
    battles: list[Summary]
    tournaments: list[tuple[str, str]]  # each id with its name


def closeness(name: str, search: str) -> int | None:
    """Rank a match: 0 for the very name, and more for worse. None unless the name holds every word."""
    name, words = name.casefold(), search.casefold().split()
    for word in words:
        if word not in name:
            return None
    whole = " ".join(words)
    return 0 if name == whole else 1 if name.startswith(whole) else 2 if f" {whole}" in name else 3


def best(things: Iterable[T], name: Callable[[T], str], search: str, most: int = _OF_EACH) -> list[T]:
    """Return the closest matches. Equal ones keep their order."""
    ranked = ((rank, thing) for thing in things if (rank := closeness(name(thing), search)) is not None)
    return [thing for _, thing in nsmallest(most, ranked, key=lambda pair: pair[0])]


def find_anything(library: Library, search: str) -> Matches:
    """Find sheets, battles and tournaments by name. An empty search gives the latest battles."""
    if not search.strip():
        return Matches([], library.listed_battles()[:4], [])
    sheets = ((key, entry) for key in RULESETS for entry in library.roster(key).entries())
    return Matches(
        best(sheets, lambda found: found[1].sheet.name, search),
        best(library.listed_battles(), lambda summary: summary.title, search),
        best(library.tournaments.names().items(), lambda found: found[1], search),
    )
