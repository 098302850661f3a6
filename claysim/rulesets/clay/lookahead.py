"""The sharp bot, which tries its likely moves by playing on from each with the rules of thumb.

Its work is counted in questions and its dice follow from the position, so it always makes the same move there.
"""

from collections.abc import Callable

from msgspec import msgpack

from claysim import dice
from claysim.api import Choice, Decision, Roll, RulesRunner, Table, spot_text
from claysim.rulesets.clay import rules, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.positions import REAL_AIM

_WORK = 6_000  # questions answered for one decision, times the creatures on the table
_MOST_TRIES = 12  # of each move
_ROUNDS_AHEAD = 1  # after this one
_MOST_TARGETS = 2
_PATIENCE = 1  # quiet rounds that it spends keeping out of the way
_MARGIN = 0.02  # of the chance to win, by which a move must beat the rule of thumb
_DECISIVE = 2  # how steeply the chance to win rises with strength

_decode = msgpack.Decoder(Melee).decode


def by_thumb(choice: Choice, face: Callable[[int], int]) -> str:
    """Take the default, which is the rules of thumb's move. Whether a real throw hits is left to chance."""
    if choice.default == "hit":
        return "hit" if face(6) + face(6) >= REAL_AIM else "miss"
    return choice.default


def best_move(melee: Melee, choice: Choice) -> str | Decision:
    """Return the move whose playouts end best. Every move is tried with the same dice, and no secret is looked at."""
    if (go := melee.go) is None or melee.quiet > _PATIENCE or all(move.id != "end" for move in choice.moves):
        return choice.default
    me = melee.fighters[go.who]
    moves = _worth_trying(TurnContext(melee, Table(listening=False)), me, choice)
    if len(moves) == 1:
        return choice.default
    packed, creatures = msgpack.encode(melee.as_known_to(me.seat)), len(melee.others(me)) + 1
    scores, work, tries = [0.0] * len(moves), 0, 0
    while work < _WORK and tries < _MOST_TRIES:
        for place, move in enumerate(moves):
            ahead = _decode(packed)
            work += creatures * _play_on(ahead, move, dice.seeded(melee.round * 100 + me.place, tries))
            scores[place] += _prospects(ahead, me.side)
        tries += 1
    scores[0] += _MARGIN * tries
    return moves[scores.index(max(scores))]


def _worth_trying(ctx: TurnContext, me: Creature, choice: Choice) -> list[str | Decision]:
    """Return the default, and then the moves that might beat it: other places to stand, powers, and holding back."""
    offered = {move.id: move for move in choice.moves if not move.blocked}
    moves: list[str | Decision] = [choice.default]
    if "move" in offered and (takes := offered["move"].takes) is not None:
        targets = sorted(ctx.melee.enemies(me), key=lambda enemy: ctx.positions.gap(me, enemy))[:_MOST_TARGETS]
        spots = [ctx.positions.approach(me, target, takes.high) for target in targets]
        texts = dict.fromkeys(map(spot_text, [ctx.positions.refuge(me, takes.high), *spots]))
        usual = takes.default if choice.default == "move" else spot_text(me.body.spot)
        moves += [Decision("move", text) for text in texts if text != usual]
    elif choice.default in ("throw", "again") and ctx.melee.go is not None and ctx.melee.go.thrown_at is not None:
        return moves
    elif "attack" in offered and choice.default not in ("throw", "again") and tactics.in_a_crowd(ctx, me):
        moves += ["attack", "end"]
    if choice.default.startswith("power:"):
        moves.append(next((name for name in ("attack", "throw") if name in offered), "end"))
    return list(dict.fromkeys(moves + [name for name in offered if name.startswith("power:")]))


def _play_on(melee: Melee, first: str | Decision, face: Callable[[int], int]) -> int:
    """Make a move, play on to the end of the rounds ahead, and return how many questions were answered."""
    table, last_round, answered = Table(listening=False), melee.round + _ROUNDS_AHEAD, 0
    name = first if isinstance(first, str) else first.move
    while melee.round <= last_round and rules.outcome(melee) is None:
        turn = RulesRunner(rules.turn(TurnContext(melee, table)))
        while (asks := turn.asks) is not None:
            if isinstance(asks, Roll):
                turn.answer(dice.parse(asks.dice).roll(face))
            elif not answered and isinstance(asks, Choice) and any(move.id == name for move in asks.moves):
                turn.answer(first)  # with secrets hidden it may not be on offer, as when draining a secret power
            else:
                turn.answer(asks.default)
            answered += 1
    return answered


def _prospects(melee: Melee, side: int) -> float:
    """Estimate a side's chance to win from the strength that each side has left."""
    strengths = dict.fromkeys((creature.side for creature in melee.fighters), 0.0)
    for creature in melee.fighters:
        if creature.alive:
            strengths[creature.side] += tactics.strength(melee, creature)
    total: float = sum(strength**_DECISIVE for strength in strengths.values())
    return strengths[side] ** _DECISIVE / total if total else 0
