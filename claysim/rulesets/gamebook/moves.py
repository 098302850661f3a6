"""The moves that a hero is offered. An id names its kind and, after a colon, its spell, item or foe."""

from claysim.api import Move
from claysim.rulesets.gamebook import scores
from claysim.rulesets.gamebook.fight import Fight, Fighter
from claysim.rulesets.gamebook.gear import Magic, Spell
from claysim.rulesets.gamebook.systems import SYSTEMS

_MOST_CACHED = 512
_move_cache: dict[object, tuple[Move, ...]] = {}
_TESTS = (Move("luck", "Test luck", key="L", minor=True), Move("skill", "Test skill", key="S", minor=True))


def round_moves(fight: Fight, facing: list[Fighter]) -> tuple[Move, ...]:
    """Return this round's moves. They are cached, since most rounds repeat and wording them slows simulations."""
    hero, terms = fight.champion, fight.terms
    health = hero.health if hero.spells else hero.health == hero.initial_health
    scored = (hero.skill, hero.initial_skill, health, hero.initial_health, hero.initial_luck, hero.attack_bonus)
    foes = [
        (foe.name, fight.place(foe), foe.skill, foe.defence, foe.rank, foe.terms.bonus, foe.terms.foe_bonus)
        for foe in facing
    ]
    escape = (terms.escape, terms.escape_cost, terms.escape and fight.round > terms.escape)
    key = (fight.preset, hero.role, hero.spells, hero.items, escape, scored, *foes)
    if (moves := _move_cache.get(key)) is None:
        if len(_move_cache) >= _MOST_CACHED:
            _move_cache.clear()
        moves = _move_cache[key] = tuple(_round_moves(fight, facing))
    return moves


def _round_moves(fight: Fight, facing: list[Fighter]) -> list[Move]:
    hero, system = fight.champion, SYSTEMS[fight.preset]
    if len(facing) == 1:
        moves = [Move("attack", "Attack", system.attack_text(hero, facing[0]), "A")]
    else:
        moves = [
            Move(f"attack:{fight.place(foe)}", f"Attack {foe.name}", system.attack_text(hero, foe)) for foe in facing
        ]
    moves += [spell_move(hero, spell) for spell in hero.spells if spell.effect != Magic.NONE]
    for item in hero.items:
        if item.usable:
            effect, wasted = scores.effect_text(hero, item), scores.why_wasted(hero, item)
            moves.append(Move(f"use:{item.name}", item.name, effect, blocked=wasted, spends=True))
    if (after := fight.terms.escape) is not None:
        wait = f"After round {after}" if fight.round <= after else ""
        moves.append(Move("escape", "Escape", system.escape_text(fight), "E", blocked=wait, spends=True))
    if fight.preset.has_luck and hero.role is None:
        moves += _TESTS
    return moves + [spell_move(hero, spell) for spell in hero.spells if spell.effect == Magic.NONE and spell.has_price]


def spell_move(hero: Fighter, spell: Spell) -> Move:
    """Return the move that casts a spell. One with no effect of its own is minor: the book says what it does."""
    words = [] if spell.effect == Magic.NONE else [f"{spell.effect} {spell.amount} a six"]
    words += [f"costs {spell.cost}"] if spell.cost else []
    words += [f"{spell.uses} left"] if spell.uses else []
    blocked = "It would kill you" if 0 < hero.health <= spell.cost else ""
    detail, minor = ", ".join(words).capitalize(), spell.effect == Magic.NONE
    return Move(f"cast:{spell.name}", spell.name, detail, blocked=blocked, minor=minor, spends=spell.has_price)


def target_moves(fight: Fight) -> list[Move]:
    return [Move(f"at:{fight.place(foe)}", foe.name, f"{foe.health} left") for foe in fight.facing()]
