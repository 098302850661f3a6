"""The fighters' cards, and the numbers on them that the referee can correct."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from claysim.api import Card, Chip, Dial, Tone
from claysim.rulesets.dungeon import rules
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS, Fight
from claysim.rulesets.dungeon.fighter import PETRIFIED, Fighter, Stance
from claysim.rulesets.dungeon.notation import armour
from claysim.rulesets.dungeon.notation.hit_dice import MOST_POINTS
from claysim.rulesets.dungeon.tables import CharacterClass

ICONS = {
    CharacterClass.MONSTER: "skull",
    CharacterClass.FIGHTER: "sword",
    CharacterClass.CLERIC: "shield",
    CharacterClass.MAGIC_USER: "wand-sparkles",
    CharacterClass.THIEF: "key-round",
    CharacterClass.DWARF: "sword",
    CharacterClass.ELF: "wand-sparkles",
    CharacterClass.HALFLING: "sword",
    CharacterClass.NORMAL_HUMAN: "users",
}


def cards(fight: Fight) -> Iterator[Card]:
    left = fight.sides_left
    due = {me.place for me in rules.due(fight)} if len(left) > 1 else set()
    for me in fight.fighters:
        # The helpless of a beaten side are as good as dead.
        out = not me.standing or (me.side not in left)
        yield _card(me, tuple(_chips(fight, me)), out, me.place in due)


def _card(me: Fighter, chips: tuple[Chip, ...], out: bool, active: bool) -> Card:
    card = Card(
        name=me.name,
        side=me.side,
        icon=ICONS[me.kind],
        health_label="Hit points",
        health=me.hp,
        full_health=me.full,
        stats=(("AC", str(me.ac)), ("HD" if me.is_monster else "Level", f"{me.level:.3g}")),
        chips=chips,
        out=out,
        active=active,
    )
    if not (me.is_monster or me.hidden or me.alias):
        return card
    public = replace(card, name=me.public_name)
    if me.is_monster:
        health = "Down" if me.hp <= 0 else "Wounded" if me.hp < me.full else "Unhurt"
        seen = tuple(chip for chip in chips if chip.text != Stance.PLAYS_ITSELF.capitalize())
        public = replace(public, health=0, full_health=0, stats=(), chips=seen, health_text=health)
    secrets = (Chip("Hidden"),) if me.hidden else (Chip(f"Shown as {me.alias}"),) if me.alias else ()
    return replace(card, chips=(*chips, *secrets), public=public)


def _chips(fight: Fight, me: Fighter) -> Iterator[Chip]:
    if me.gone is not None or me.hp <= 0:
        yield Chip((me.gone or "down").capitalize(), Tone.PLAIN if me.gone else Tone.BAD)
        return
    for each in me.conditions:
        rounds = "" if each.until is None else f" {each.until - fight.round + bool(fight.order)}"
        tone = Tone.BAD if each.name == PETRIFIED else Tone.WARNING if each.helpless else Tone.MAGIC
        yield Chip(each.name[:1].upper() + each.name[1:] + rounds, tone)
    if me.venom is not None:
        yield Chip("Poisoned", Tone.BAD)
    if me.smothered_by is not None:
        yield Chip("Smothered", Tone.BAD)
    if me.stance != Stance.FIGHTS:
        yield Chip(me.stance.capitalize())
    if me.helm:
        yield Chip("Helm", Tone.GOOD)
    if me.gravity:
        yield Chip(f"Gravity {me.gravity}")


def dials(fight: Fight) -> Iterator[Dial]:
    for me in fight.fighters:
        yield from _dials(me.place, me.hp, me.full, me.ac, me.needs, me.bonus, None if me.saves else me.save)


@lru_cache(maxsize=2 * MOST_FIGHTERS)  # most fighters are unchanged by a turn
def _dials(place: int, hp: int, full: int, ac: int, needs: int, bonus: int, save: int | None) -> tuple[Dial, ...]:
    return (
        Dial(place, "hp", "Hit points", hp, 0, MOST_POINTS),
        Dial(place, "full", "Full hit points", full, 1, MOST_POINTS),
        Dial(place, "ac", "Armour class", ac, armour.BEST, armour.WORST),
        Dial(place, "needs", "Needs against AC 2", needs, -30, 40),
        Dial(place, "bonus", "Damage bonus", bonus, -30, 30),
        *(() if save is None else [Dial(place, "save", "Saving throw", save, 1, 21)]),
    )
