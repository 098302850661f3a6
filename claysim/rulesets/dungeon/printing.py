"""What a printed character sheet or card holds, in sections."""

from collections.abc import Mapping

from claysim.rulesets.dungeon import basic, figures
from claysim.rulesets.dungeon.between_fights import written_slots
from claysim.rulesets.dungeon.entering import experience_value
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.slots import ABILITIES

Sections = dict[str, Mapping[str, str] | list[str] | str]

_INITIALS = dict(zip(ABILITIES, ("S", "I", "W", "Co", "D", "Ch"), strict=True))


def page(sheet: StatBlock) -> Sections:
    """Return an adventurer's character sheet. A monster has none, and prints its fields."""
    if sheet.is_monster:
        return {}
    about = {"Class": sheet.kind.capitalize(), "Alignment": sheet.alignment.capitalize(), "Move": sheet.move}
    about |= {"Gold": f"{sheet.gold:,}", "Experience": f"{sheet.experience:,}"}
    about |= {"Next level": f"{sheet.next_level:,}"} if sheet.next_level else {}
    about |= {"Spells a day": written_slots(sheet)} if sheet.spell_slots else {}
    about |= {sheet.label(key): sheet.cell(key) for key in ("afflictions", "deck") if getattr(sheet, key)}
    rolls = figures.to_hit(sheet)
    return {
        "Figures": _main_figures(sheet),
        "": about,
        "Abilities": {sheet.label(key): sheet.cell(key) for key in ABILITIES},
        "Saving throws": {name: str(needs) for name, needs in figures.saving_throws(sheet).items()},
        "To hit armour class 9, 8, 7 and so on to 0": {name: " ".join(map(str, rolls[name])) for name in rolls},
        "Spells": [figures.tallied([(spell.name, spell.uses)]) for spell in sheet.spells],
        "Items": [figures.tallied([(item.name, item.count)]) for item in sheet.items],
        "Notes": sheet.notes,
    }


def card(sheet: StatBlock) -> Sections:
    """Return what fits on a playing card."""
    saves = basic.written_saves(sheet.five_saves) if sheet.five_saves else str(*figures.saving_throws(sheet).values())
    lines = {"Saves": saves, "Move": sheet.move}
    if sheet.is_monster:
        lines |= {"Attacks": sheet.damage, "Specials": sheet.specials, "Hit points": str(sheet.max_hp or "")}
        lines |= {"Morale": sheet.cell("morale"), "Appearing": sheet.appearing}
        lines |= {"XP": str(experience_value(sheet) or "")}
    else:
        lines |= {"Class": f"{sheet.kind.capitalize()}, {sheet.alignment}"}
        lines |= {"Abilities": " ".join(initial + sheet.cell(key) for key, initial in _INITIALS.items())}
        lines |= {name: f"hits AC 9 on {own[0]}, AC 2 on {own[-3]}" for name, own in figures.to_hit(sheet).items()}
        lines |= {"Items": figures.tallied((item.name, item.count) for item in sheet.items)}
        lines |= {"XP": f"{sheet.experience:,}", "Gold": f"{sheet.gold:,}"}
    spells = figures.tallied((spell.name, spell.uses) for spell in sheet.spells)
    return {
        "Figures": _main_figures(sheet),
        "": lines | {"Spells": spells, "Afflictions": sheet.afflictions},
        "Notes": sheet.notes,
    }


def _main_figures(sheet: StatBlock) -> dict[str, str]:
    both = {"AC": sheet.cell("ac"), "THAC0": str(sheet.base_thac0)}
    if sheet.is_monster:
        return both | {"Hit dice": sheet.hd, "M": sheet.derived_as_shown()["monstermark"]}
    return both | {"HP": f"{sheet.hp}/{sheet.max_hp}", "Level": str(sheet.level)}
