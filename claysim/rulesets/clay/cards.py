"""The creatures' cards, and the numbers on them that the referee can correct."""

from collections.abc import Iterator

from msgspec.structs import replace

from claysim.api import Card, Chip, Dial, Tone, counted
from claysim.rulesets.clay.melee import Creature, Melee, Player
from claysim.rulesets.clay.parts import shots_text, strikes_text
from claysim.rulesets.clay.powers import power_of
from claysim.rulesets.clay.sheet import MOST_HIT_POINTS

ICON = "shapes"
SECRET = "Secret power"


def card(melee: Melee, creature: Creature) -> Card:
    whole = _card(melee, creature, public=False)
    public = _card(melee, creature, public=True) if melee.terms.secret else whole
    return whole if public == whole else replace(whole, public=public)


def _card(melee: Melee, creature: Creature, *, public: bool) -> Card:
    body, player, go = creature.body, melee.player(creature), melee.go
    return Card(
        name=creature.name,
        side=creature.side,
        icon=ICON,
        health_label="Hit points",
        health=body.hit_points,
        full_health=body.total,
        stats=(
            ("Power", _title(player, public)),
            ("Move", counted(body.spans, "span")),
            ("Attacks", f"{len(body.pool)} of {len(body.strikes())}"),
            ("Strikes", strikes_text(body.strikes())),
            ("Missiles", shots_text(missile.shot for missile in creature.missiles) or "None"),
        ),
        chips=tuple(_chips(melee, creature, public)) if creature.alive else (Chip("Destroyed", Tone.BAD),),
        out=not creature.alive,
        colour=player.colour,
        active=go is not None and go.who == creature.place,
    )


def _title(player: Player, public: bool) -> str:
    return SECRET if public and not player.revealed else str(player.talent)


def _chips(melee: Melee, creature: Creature, public: bool) -> Iterator[Chip]:
    """Yield a creature's status chips, the most pressing first. A bare number is rounds left, this one included."""
    body, player = creature.body, melee.player(creature)
    if body.stuck is not None:
        yield Chip("On the ceiling", Tone.WARNING)
    if body.idle:
        # This round's move is no longer to be missed once it has gone by.
        moves = body.idle if creature.place in melee.queue else body.idle - 1
        yield Chip(f"{body.idle_as} · {counted(moves, 'move') if moves else 'this round'}", Tone.WARNING)
    if player.drained is not None:
        yield Chip(f"Drained · {player.drained.lasts_to + 1 - melee.round}", Tone.BAD)
    if creature.repels_to is not None:
        yield Chip("Repelling", Tone.MAGIC)
    for victim in melee.players:
        if victim.drained is not None and victim.drained.by == creature.seat:
            yield Chip(f"Holds {_title(victim, public)} · {victim.drained.lasts_to + 1 - melee.round}", Tone.MAGIC)
    for talent in creature.borrowed:
        yield Chip(f"Borrowed {talent}", Tone.MAGIC)
    for limb in body.limbs:
        if limb.lasts_to is not None:
            yield Chip(f"New limb · {limb.lasts_to + 1 - melee.round}", Tone.GOOD)
    for talent in melee.talents(creature):
        power = power_of(talent)
        if power.every != 1 and (cooldown := power.cooldown(melee, creature)):
            yield Chip(f"{talent} used" if power.once else f"{talent} {cooldown.removeprefix('Ready ')}")
    if body.model != creature.seat:
        yield Chip(f"In {melee.players[body.model].name}'s body")


def dials(melee: Melee) -> Iterator[Dial]:
    for me in melee.fighters:
        yield Dial(me.place, "hit_points", "Hit points", me.hit_points, 0, me.total)
        yield Dial(me.place, "total", "Total hit points", me.total, 1, MOST_HIT_POINTS)
        yield Dial(me.place, "attacks_left", "Attacks left", me.attacks_left, 0, len(me.body.strikes()))
        yield Dial(me.place, "idle", "Rounds unable to act, with this one", me.idle, 0, 9)
