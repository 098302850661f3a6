"""Clay-O-Rama's log lines, with the cues that the stage animates."""

from collections.abc import Sequence
from enum import StrEnum
from math import dist

from claysim.api import Actor, Caption, Change, Cue, Line, Span, Spot, Strong, counted, faces, line, secret, signed, who
from claysim.dice import Throw
from claysim.rulesets.clay.melee import Creature, Player
from claysim.rulesets.clay.parts import Limb

Trip = tuple[Spot, Spot]


class CueKind(StrEnum):
    WALK = "walk"
    FLY = "fly"
    BLINK = "blink"
    HIT = "hit"  # by something thrown, which the text names
    MISS = "miss"
    STRIKE = "strike"
    WORDS = "words"  # the text floats up from the fighter
    HAND = "hand"
    ABSORBED = "absorbed"


def _roll(throw: Throw) -> tuple[Span, ...]:
    if throw.dice and (bonus := throw.total - sum(throw.faces)):
        return faces(throw), f"{signed(bonus)} = {throw.total}"
    return (faces(throw), f"= {throw.total}") if len(throw.dice) > 1 else (faces(throw),)


def _over(creature: Creature, text: str) -> Cue:
    return Cue(CueKind.WORDS, creature.place, text=text)


def says(actor: Actor, *words: Span) -> Line:
    return line(who(actor), *words)


def shows(creature: Creature, word: str, *words: Span) -> Line:
    """Build a line that also makes `word` float up from the creature."""
    return line(who(creature), *words, cues=(_over(creature, word),))


def rolls(actor: Actor, verb: str, throw: Throw, result: str = "") -> Line:
    caption = Caption(f"{actor.name} · {result or throw.total}", actor.side)
    return line(who(actor), verb, *_roll(throw), Strong(result) if result else "", captions=(caption,))


def initiative(player: Player, throw: Throw, *, first: bool) -> Line:
    """Build the line for an initiative roll. The tray has room for everybody's total, but not for their names."""
    verb = "rolls for initiative" if first else "rolls off the tie"
    return line(who(player), verb, *_roll(throw), captions=(Caption(str(throw.total), player.side),))


def ruled(actor: Actor, verb: str, throw: Throw | None, result: str) -> Line:
    """Build the line for an event that the house die decided, or the referee if there is no throw."""
    return line(who(actor), f"{verb}:", Strong(result)) if throw is None else rolls(actor, verb, throw, result)


def rolls_power(player: Player, throw: Throw, result: str) -> Line:
    told = rolls(player, "rolls for a power", throw, result)
    return told if player.revealed else secret(told, says(player, "rolls for a power, in secret"))


def order(players: Sequence[Player]) -> Line:
    spans = [span for player in players for span in ("›", who(player))]
    return line("Order of play:", *spans[1:])


def goes(creature: Creature, show: CueKind, trip: Trip | None, *words: Span) -> Line:
    return line(who(creature), *words, cues=() if trip is None else (Cue(show, creature.place, spots=trip),))


def walks(creature: Creature, trip: Trip | None, spans: int, verb: str = "moves") -> Line:
    """Build the line for a walk. At a real table there is no trip, and `spans` is how far to move the model."""
    far = spans if trip is None else round(dist(*trip), 1)
    if not far:
        return goes(creature, CueKind.WALK, trip, "stays where it is")
    return goes(creature, CueKind.WALK, trip, verb, f"{far:g} {'span' if far == 1 else 'spans'}")


def swap(one: Creature, other: Creature) -> Line:
    here, there = other.body.spot, one.body.spot
    cues = Cue(CueKind.BLINK, one.place, spots=(here, there)), Cue(CueKind.BLINK, other.place, spots=(there, here))
    return line(who(one), "and", who(other), "change places", cues=cues)


def throws(
    thrower: Creature, target: Creature, what: str, shape: str, hit: bool, throw: Throw | None = None, needs: int = 0
) -> Line:
    result = "hits" if hit else "misses"
    working = ("and",) if throw is None else (*_roll(throw), f"on {needs}+:")
    return line(
        *(who(thrower), f"throws {what} at", who(target)),
        *working,
        Strong(result),
        captions=() if throw is None else (Caption(f"{throw.total} · {result}", thrower.side),),
        cues=(Cue(CueKind.HIT if hit else CueKind.MISS, thrower.place, target.place, text=shape),) if shape else (),
    )


def volley(attacker: Creature, target: Creature, counter: bool, swings: Sequence[tuple[Limb, Throw]]) -> Line:
    hits = sum(throw.total >= limb.hits_on for limb, throw in swings)
    result = counted(hits, "hit") if hits else "no hit"
    spans = [span for limb, throw in swings for span in (faces(throw), f"on {limb.hits_on}+,")]
    spans[-1] = f"on {swings[-1][0].hits_on}+:"
    return line(
        *(who(attacker), "counterattacks" if counter else "attacks", who(target), *spans, Strong(result)),
        captions=(Caption(result.capitalize(), attacker.side),),
        cues=(Cue(CueKind.STRIKE, attacker.place, target.place), *(() if hits else (_over(target, "Miss"),))),
    )


def tries(user: Creature, power: str, target: Creature | None, throw: Throw, needs: int) -> Line:
    result = "works" if throw.total >= needs else "fails"
    aim: tuple[Span, ...] = () if target is None else ("on", who(target))
    return line(
        *(who(user), "tries", Strong(power), *aim),
        *(*_roll(throw), f"on {needs}+:", Strong(result)),
        captions=(Caption(f"{power} {result}", user.side),),
        cues=(_over(user, f"{power} {result}"),),
    )


def house_figure(what: str, throw: Throw, by: Actor) -> Line:
    return line(f"House figure for {what}:", *_roll(throw), captions=(Caption(f"House: {throw.total}", by.side),))


def hurt(victim: Creature, throw: Throw, notes: Sequence[str], damage: int, before: int, by: Actor) -> Line:
    return line(
        *(who(victim), "takes", *_roll(throw), ", ".join(("damage", *notes)) + ":", Change(before, victim.hit_points)),
        captions=(Caption(f"{damage} to {victim.name}", by.side),) if throw.dice else (),
        cues=(_over(victim, f"−{damage}"),),
    )


def heals(creature: Creature, verb: str, throw: Throw, before: int) -> Line:
    gained = creature.hit_points - before
    return line(
        *(who(creature), verb, *_roll(throw), "hit points:", Change(before, creature.hit_points)),
        captions=(Caption(f"{verb.capitalize()} {gained}", creature.side),) if throw.dice else (),
        cues=(_over(creature, f"+{gained}"),),
    )


def great_hand(victim: Creature) -> Line:
    return line(Strong("The Great Hand"), "takes", who(victim), cues=(Cue(CueKind.HAND, victim.place),))


def absorbs(killer: Creature, victim: Creature, before: int) -> Line:
    cue = Cue(CueKind.ABSORBED, victim.place, killer.place)
    return line(who(killer), "absorbs", who(victim), "and its total grows", Change(before, killer.total), cues=(cue,))


def drains(drainer: Creature, target: Creature, player: Player) -> Line:
    def told(power: str) -> Line:
        return line(who(drainer), "drains", Strong(power), "from", who(target), "for six rounds")

    return told(str(player.talent)) if player.revealed else secret(told(str(player.talent)), told("a power"))


def referee(creature: Creature, *words: Span) -> Line:
    return line("Referee:", who(creature), *words)
