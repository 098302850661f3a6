"""The printed sheets of Lone Wolf and Fabled Lands, grouped as each series groups a hero's things."""

import re
from collections import defaultdict
from collections.abc import Sequence

from claysim.rulesets.gamebook import kai_gear, tallies
from claysim.rulesets.gamebook.gear import Item
from claysim.rulesets.gamebook.kai_gear import GearKind
from claysim.rulesets.gamebook.presets import PRESETS, Preset
from claysim.rulesets.gamebook.sheet import ABILITIES, Adventurer, new_sheet
from claysim.sheets import Row
from claysim_ui.widgets.printed_form import EmptyTable, Lines, PrintedForm, PrintedSections, Ticks

_MOST_POSSESSIONS = 12
# Codewords that have a box of their own on the sheet of Fabled Lands.
_BOXED = re.compile(r"(?i)(profession|god|ship): ?(.+)")
_HONOURS = re.compile(r"(?i)(?:title|blessing|resurrection):")
_NO_SHIPS = EmptyTable(("Name and type", "Crew", "Cargo", "Docked at"), 2)


def blank_sheets() -> dict[str, Adventurer]:
    return {label: new_sheet("New hero", 0, 1, preset=preset) for preset, label in PRESETS.items()}


def form(hero: Adventurer) -> PrintedForm | None:
    """Return the sheet of the hero's series. Goose and Classic heroes have none, and print their fields."""
    if hero.preset == Preset.LONE_WOLF:
        return PrintedForm("Lone Wolf", "Lone Wolf is by Joe Dever.", _lone_wolf(hero))
    if hero.preset == Preset.FABLED_LANDS:
        return PrintedForm("Fabled Lands", "Fabled Lands is by Dave Morris and Jamie Thomson.", _fabled_lands(hero))
    return None


def _lone_wolf(hero: Adventurer) -> PrintedSections:
    disciplines, weapons, special, packed = (kai_gear.of_kind(hero.items, kind) for kind in GearKind)
    known = {each.casefold(): each for each in kai_gear.DISCIPLINES}
    learnt = [known.get(item.name.casefold().partition(" in ")[0], item.name) for item in disciplines]
    skilled = ", ".join(filter(None, (item.name.partition(" in ")[2] for item in disciplines)))
    bonuses = ", ".join(f"{name} {item.amount:+}" for name, item in zip(learnt, disciplines, strict=True) if item.lasts)
    meals = [Item(name="Meal", count=hero.provisions)] if hero.provisions else []
    return {
        "Figures": {
            "Combat skill": str(hero.skill),
            "Endurance": str(hero.health),
            "Initial endurance": str(hero.initial_health),
            f"Gold crowns, up to {kai_gear.MOST_CROWNS}": str(hero.gold),
        },
        "": _place(hero),
        "Kai disciplines": Ticks(tuple(dict.fromkeys((*kai_gear.DISCIPLINES, *learnt))), tuple(learnt)),
        "Weapons": Lines(_one_by_one(weapons, kai_gear.MOST_WEAPONS), kai_gear.MOST_WEAPONS, numbered=True),
        "Bonuses": {"Weaponskill in": skilled, "From disciplines": bonuses},
        "Backpack and meals": Lines(
            _one_by_one([*packed, *meals], kai_gear.MOST_IN_BACKPACK), kai_gear.MOST_IN_BACKPACK, numbered=True
        ),
        "Special items": Lines(_written(special), 6),
        **_extras(hero, "counters", "spells", "codewords", "companions"),
        "Fights": EmptyTable(("Foe", "Combat ratio", "Foe's endurance", "Your endurance"), 3),
        "Notes": hero.notes,
    }


def _fabled_lands(hero: Adventurer) -> PrintedSections:
    first, *others = ABILITIES
    boxes = _codewords_by_box(hero)
    return {
        "Figures": {
            "Rank": str(hero.rank),
            "Defence": str(tallies.keyed(hero, "defence").value),
            "Stamina": str(hero.health),
            "Unwounded": str(hero.initial_health),
            "Shards": f"{hero.gold:,}",
        },
        "": _place(hero)
        | {"Profession": ", ".join(boxes["profession"]), "God": ", ".join(boxes["god"])}
        | ({"Provisions": str(hero.provisions)} if hero.provisions else {}),
        "Abilities": {hero.label(key): hero.cell(key) for key in (first, "skill", *others)},
        "Possessions": Lines(_one_by_one(hero.items, _MOST_POSSESSIONS), _MOST_POSSESSIONS, numbered=True),
        "Codewords": Lines(boxes["others"], 4),
        **({"Ticked boxes": Lines(boxes["ticks"])} if boxes["ticks"] else {}),
        "Titles, blessings and resurrection": Lines(boxes["honours"], 4),
        **_extras(hero, "counters", "spells", "companions"),
        "Ships": Lines(boxes["ship"], 2) if boxes["ship"] else _NO_SHIPS,
        "Notes": hero.notes,
    }


def _codewords_by_box(hero: Adventurer) -> defaultdict[str, tuple[str, ...]]:
    boxes: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
    for name in (word.name for word in hero.codewords):
        if found := _BOXED.fullmatch(name):
            boxes[found[1].lower()] += (found[2],)
        else:
            boxes["ticks" if name.startswith("Tick ") else "honours" if _HONOURS.match(name) else "others"] += (name,)
    return boxes


def _place(hero: Adventurer) -> dict[str, str]:
    tags = {hero.label(key): hero.cell(key) for key in ("tags", "parties") if getattr(hero, key)}
    return {"Book": hero.book, "Paragraph": hero.paragraph} | tags


def _extras(hero: Adventurer, *keys: str) -> dict[str, Lines]:
    """Return the lists that the series has no place for, where this hero has anything in them."""
    return {hero.label(key): Lines(_written(rows)) for key in keys if (rows := getattr(hero, key))}


def _written(rows: Sequence[Row]) -> tuple[str, ...]:
    return tuple(row.name + row.suffix() for row in rows)


def _one_by_one(items: Sequence[Item], room: int) -> tuple[str, ...]:
    """Give each of several like items its own line, as the limit counts them, if there is room."""
    if sum(item.count for item in items) > room:
        return _written(items)
    return _written([item.but(count=1) for item in items for _ in range(item.count)])
