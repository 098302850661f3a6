"""The present hero's chance at the fights that a book's map knows."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from claysim import dice
from claysim.campaigns.gamebook import fights
from claysim.campaigns.gamebook.book import KnownFight
from claysim.engine import solver
from claysim.engine.bots import play_unrecorded
from claysim.engine.odds import Unsolved
from claysim.errors import Refused
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.rulesets.gamebook.fight import HERO
from claysim.rulesets.gamebook.gear import Item
from claysim.rulesets.gamebook.kai_gear import missing_weapon
from claysim.rulesets.gamebook.sheet import Adventurer

_RUNS, _ROUNDS = 400, 20_000  # the most that are simulated for one fight
_BATCH_SECONDS = 0.1


class WinChance(NamedTuple):
    chance: float
    simulated: bool = False


def for_fighting(hero: Adventurer) -> Adventurer:
    """Return a sheet without what no fight reads, so that turning a page or finding gold changes no chance."""
    items = tuple(item for item in hero.items if item.usable or item.lasts or _is_skilled_weapon(item, hero))
    return hero.but(
        paragraph="", trail=(), bookmarks=(), notes="", gold=0, provisions=0, codewords=(), counters=(), items=items
    )


def _is_skilled_weapon(item: Item, hero: Adventurer) -> bool:
    """Return whether a discipline would lose its bonus without this item."""
    return any(missing_weapon(each, ()) and not missing_weapon(each, (item,)) for each in hero.items if each.lasts)


def some_chances(rules: BookRules, hero: Adventurer, known: Sequence[KnownFight]) -> list[WinChance | None]:
    """Return the chances at the first few fights. It stops early, since the coach shares its process."""
    found, until = [], time.monotonic() + _BATCH_SECONDS
    for fight in known:
        found.append(chance_at(rules, hero, fight))
        if time.monotonic() > until:
            break
    return found


def chance_at(rules: BookRules, hero: Adventurer, fight: KnownFight) -> WinChance | None:
    """Return the chance to win under best play, or None if this hero cannot start that fight."""
    try:
        lineup = fights.lineup(rules, hero, fight)
        opening, ruleset = lineup.opening(0).state, lineup.ruleset
    except Refused:
        return None
    state = msgspec.convert(opening, ruleset.state)
    if not isinstance(solution := solver.solution_of(ruleset, state), Unsolved):
        return WinChance(solution.chance(state))
    wins = runs = rounds = 0
    while runs < _RUNS and rounds < _ROUNDS:
        state = msgspec.convert(opening, ruleset.state)
        wins += play_unrecorded(ruleset, state, dice.seeded(runs), ruleset.bot).winner == HERO
        runs, rounds = runs + 1, rounds + state.round
    return WinChance(wins / runs, simulated=True)
