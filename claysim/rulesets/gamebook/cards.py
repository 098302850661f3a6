"""The fighters' cards, and the numbers on them that the referee can correct."""

from collections.abc import Iterator

from claysim.api import Card, Chip, Dial, Tone
from claysim.rulesets.gamebook.companions import ROLES, Role
from claysim.rulesets.gamebook.fight import HERO, Fight, Fighter
from claysim.rulesets.gamebook.gear import Magic
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import SCORES
from claysim.rulesets.gamebook.systems.fabled_lands import defence
from claysim.rulesets.gamebook.terms import Terms, Who


def card(fight: Fight, fighter: Fighter) -> Card:
    hero, ours = fighter is fight.hero, fighter.side == HERO
    shown = ("skill", "luck") if hero and fight.preset.has_luck else ("skill",)
    stats = [(_word(fight, fighter, score), str(getattr(fighter, score))) for score in shown]
    if fight.preset == Preset.FABLED_LANDS:
        stats.append(("Defence", str(defence(fighter))))
    return Card(
        name=fighter.name,
        side=fighter.side,
        icon=("bird" if fight.preset == Preset.GOOSE else "sword") if hero else "shield" if ours else "skull",
        health_label=_word(fight, fighter, "health"),
        health=fighter.health,
        full_health=fighter.initial_health,
        stats=tuple(stats),
        chips=tuple(_hero_chips(fighter) if ours else _foe_chips(fight, fighter)),
        out=fight.hero_beaten
        if hero
        else fighter.health <= 0 or fighter.role == Role.ASIDE
        if ours
        else fighter.beaten,
    )


def dials(fight: Fight) -> Iterator[Dial]:
    for place, fighter in enumerate(fight.fighters):
        for score in SCORES if place == 0 and fight.preset.has_luck else ("skill", "health"):
            high = getattr(fighter, f"initial_{score}")
            yield Dial(place, score, _word(fight, fighter, score), getattr(fighter, score), 0, high)
        if fighter.side == HERO:
            for key, label in _BONUSES.items():
                yield Dial(place, key, label, getattr(fighter, key), -99, 10_000)


def _word(fight: Fight, fighter: Fighter, score: str) -> str:
    """Return what a score is called. In a fight between cars or crews, the foes' are called as the companion's."""
    companion = (fighter if fighter.side == HERO else fight.fallen_stand_in or fight.champion).companion
    own: str = "" if companion is None else getattr(companion, f"{score}_word", "")
    return own.capitalize() or fight.preset.word(score)


def _hero_chips(hero: Fighter) -> Iterator[Chip]:
    if hero.health <= 0:
        yield Chip("Dead" if hero.role is None else "Fallen", Tone.BAD)
    elif hero.role is not None:
        yield Chip("Stands aside" if hero.role == Role.ASIDE else ROLES[hero.role])
    for label, bonus in (("Attack", hero.attack_bonus), ("Damage", hero.damage_bonus), ("Armour", hero.armour)):
        if bonus:
            yield Chip(f"{label} {bonus:+}", Tone.WARNING)
    yield from (Chip(spell.name, Tone.MAGIC) for spell in hero.spells if spell.effect != Magic.NONE)
    yield from (Chip(f"{item.name} × {item.count}", Tone.GOOD) for item in hero.items if item.usable)


def _foe_chips(fight: Fight, foe: Fighter) -> Iterator[Chip]:
    if foe.beaten:
        yield Chip("Dead" if foe.health <= 0 else "Gives up", Tone.BAD)
        return
    if not any(foe is facing for facing in fight.facing()):
        yield Chip("Waiting")
    terms = foe.terms
    if terms.doubles != Who.NOBODY:
        yield Chip("Doubles kill" if terms.doubles == Who.FOE else "Dies to doubles", Tone.BAD)
    for key, words in _TERMS.items():
        if getattr(terms, key) != getattr(_USUAL, key):
            yield Chip(words.format(getattr(terms, key)), Tone.WARNING)
    if fight.terms.escape is None:
        yield Chip("No escape")


_USUAL = Terms()
_BONUSES = {"attack_bonus": "Attack bonus", "damage_bonus": "Damage bonus", "armour": "Armour"}
_TERMS = {
    "attacks": "{} attacks",
    "poison": "Poison {}",
    "foe_bonus": "Attack {:+}",
    "bonus": "Hero {:+}",
    "foe_damage": "Deals {}",
    "damage": "Takes {}",
    "foe_stops_at": "Gives up at {}",
    "stops_at": "Wins at {}",
    "foe_wounds": "Gives up at wound {}",
    "wounds": "Wins at wound {}",
    "rounds": "{} rounds",
}
