"""A hero's fights in a book: lining them up, and carrying on after a stop."""

from collections.abc import Mapping

from claysim.campaigns.gamebook.book import KnownFight
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import Lineup, LineupEntry
from claysim.rulesets import ruleset_named
from claysim.rulesets.gamebook.book_rules import BookRules, read_options
from claysim.rulesets.gamebook.fight import FOES, HERO, Fight
from claysim.rulesets.gamebook.foes import read_foes
from claysim.rulesets.gamebook.sheet import Adventurer, new_sheet


def lineup(rules: BookRules, hero: Adventurer, fight: KnownFight, sheet_id: str | None = None) -> Lineup:
    """Line a hero up for a fight. Companions that an earlier hero had, and this one lacks, are left out."""
    foes = read_foes(fight.foes)
    if not foes:
        raise Refused("Type the foe's name and scores, as in Orc 6 5.")
    options = read_options(rules.options) | _for_this_hero(fight.options, hero)
    # A battle keeps its own copy of each sheet, and has no use for a long trail.
    entries = (
        LineupEntry(hero.but(trail=(), bookmarks=(), book=rules.title), HERO, sheet_id),
        *(LineupEntry(foe, FOES) for foe in foes),
    )
    return Lineup(ruleset_named("gamebook"), entries, options)


def _for_this_hero(options: Mapping[str, str], hero: Adventurer) -> dict[str, str]:
    standing = {each.name.casefold() for each in hero.companions if each.health}
    named = options.get("companion", "")
    names = [named] if named.casefold() in standing else [name.strip() for name in named.split(",")]
    return (
        {**options, "companion": ", ".join(name for name in names if name.casefold() in standing)}
        if named
        else {**options}
    )


def can_carry_on(fight: Fight) -> bool:
    """Return whether a finished fight stopped with somebody standing on each side."""
    fallen = fight.hero.health <= 0 or (fight.fallen_stand_in is not None and fight.champion is fight.hero)
    return not fallen and any(foe.health > 0 for foe in fight.foes)


def carried_on(library: Library, battle: str) -> Lineup:
    """Line a stopped fight up again: the sheets as they are now, against the foes as they were left."""
    opened = library.battles.open(battle)
    fight: Fight = opened.look(opened.record.position).state
    if opened.record.outcome is None or not can_carry_on(fight):
        raise Refused("That fight cannot be carried on.")
    roster, entrants = library.roster("gamebook"), opened.record.opening.entrants
    ids = {each.name: each.sheet_id for each in entrants}
    whole = fight.terms.without_stops()
    entries, options = [], whole.differences()
    for fighter in sorted(fight.fighters, key=lambda fighter: fighter.side):
        if fighter.health <= 0 or fighter.companion is not None:
            continue
        if sheet_id := ids.get(fighter.name) if fighter.side == HERO else None:
            entries.append(LineupEntry(roster.entry(sheet_id).sheet, HERO, sheet_id))
            continue
        scores = {
            key: getattr(fighter, key)
            for key in ("initial_skill", "initial_health", "rank", "defence", "items", "spells")
        }
        sheet = new_sheet(fighter.name, fighter.skill, fighter.health, fighter.luck, preset=fight.preset, **scores)
        entries.append(LineupEntry(sheet.but(companions=fighter.companions), fighter.side))
        own = fighter.terms.without_stops().differences(whole)
        options |= {f"{fighter.name}.{key}": text for key, text in own.items() if whole.slots()[key].field.each}
    hero = entries[0].sheet
    assert isinstance(hero, Adventurer)
    return Lineup(roster.ruleset, tuple(entries), _for_this_hero(options, hero))
