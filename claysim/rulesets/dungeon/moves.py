"""The moves offered to the fighters whose turn it is, and the bot's choice among them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from claysim.api import Decision, Kind, Move, Takes, counted
from claysim.rulesets.dungeon import combat, magic, meeting
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.gear import Effect, Spell
from claysim.rulesets.dungeon.tables import CharacterClass

ATTACK, WAIT, FLEE, CAST, LOOK, DRINK, TURN = "attack", "wait", "flee", "cast", "look", "drink", "turn"

_IN_DANGER = 0.4  # of full hit points


class OwnMove(NamedTuple):
    """A move that one fighter makes alone, with the index of its spell or item."""

    kind: str
    me: Fighter
    at: int

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.me.place}:{self.at}"

    @classmethod
    def parse(cls, fight: Fight, id: str) -> Self:
        kind, place, at = id.split(":")
        return cls(kind, fight.fighters[int(place)], int(at))


def offered(fight: Fight, ready: Sequence[Fighter]) -> list[Move]:
    made, hits = combat.expected_hits(fight, ready)
    odds = f"{hits:.0%} to hit" if made == 1 else f"{counted(round(made), 'attack')} · expect {hits:.1f} hits"
    return [
        Move(ATTACK, "Attack", odds if made else "Nothing to attack with", "A"),
        *(_worded(fight, move) for move in own_moves(fight, ready)),
        Move(WAIT, "Wait", "Do nothing this round", "W", minor=True),
        Move(FLEE, "Flee", "Leave the fight", "F", minor=True),
    ]


def own_moves(fight: Fight, ready: Sequence[Fighter]) -> Iterable[OwnMove]:
    """List spells, turning and potions. If several fighters have the same one, it is listed for the first of them."""
    own: dict[tuple[str, str], OwnMove] = {}
    hurt = []
    for me in ready:
        for at, spell in enumerate(me.spells):
            if spell.left and (spell.effect != Effect.HEAL or magic.worst_hurt(fight, me.side)):
                own.setdefault((CAST, spell.name), OwnMove(CAST, me, at))
                if magic.is_recited(fight, spell):
                    own.setdefault((LOOK, spell.name), OwnMove(LOOK, me, at))
        if me.basic and me.kind == CharacterClass.CLERIC and not me.has_turned and meeting.undead_foes(fight, me):
            own.setdefault((TURN, me.name), OwnMove(TURN, me, 0))
        if me.items and me.hp < me.full:
            hurt.append(me)
    hurt.sort(key=lambda me: me.hp / me.full)
    for me in hurt:
        for at, item in enumerate(me.items):
            if item.heals and item.count:
                own.setdefault((DRINK, item.name), OwnMove(DRINK, me, at))
    return own.values()


def _worded(fight: Fight, move: OwnMove) -> Move:
    kind, me, at = move
    if kind == TURN:
        return Move(move.id, "Turn undead", me.name)
    if kind == DRINK:
        return Move(move.id, me.items[at].name, f"{me.name} drinks")
    spell = me.spells[at]
    if kind == LOOK:
        return Move(move.id, f"Look up {spell.name}", f"Costs {me.name} the round")
    words = Takes(Kind.WORDS, "the words, from memory") if magic.is_recited(fight, spell) else None
    return Move(move.id, spell.name, f"{me.name} · {spell.left} left", takes=words)


def bot(fight: Fight, own: Iterable[OwnMove]) -> Decision:
    """Choose a move: heal those in danger, and cast spells early. The bot knows their words, and never flees."""
    for move in own:
        kind, me, at = move
        if kind == TURN or (kind == DRINK and me.hp <= me.full * _IN_DANGER):
            return Decision(move.id)
        if kind == CAST and _worth_casting(fight, me, spell := me.spells[at]):
            return Decision(move.id, spell.words if magic.is_recited(fight, spell) else "")
    return Decision(ATTACK)


def _worth_casting(fight: Fight, me: Fighter, spell: Spell) -> bool:
    if spell.effect == Effect.HEAL:
        patient = magic.worst_hurt(fight, me.side)
        return patient is not None and patient.hp <= patient.full * _IN_DANGER
    if spell.effect == Effect.SLEEP:
        return bool(magic.sleepers(me, fight.foes(me.side)))
    return spell.effect != Effect.OTHER and me.target is not None and fight.fighters[me.target].able
