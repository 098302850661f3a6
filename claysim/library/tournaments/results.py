"""What passes between a bout and its battle: the seed of its dice, and its result."""

import hashlib

import msgspec

from claysim.engine.record import Record
from claysim.engine.ruleset import AnyRuleset
from claysim.library.battles.by_hand import by_hand
from claysim.library.tournaments.bouts import Bout
from claysim.store.tournaments import BoutResult, Tournament


def seed_of(head: Tournament, bout: Bout) -> int:
    return int(_digest((head.seed, bout.number, bout.draws)), 16)


def result_of(battle: str, ruleset: AnyRuleset | None, record: Record) -> BoutResult | None:
    """Return a battle's result as its tournament keeps it, or None if it is not over."""
    if record.outcome is None:
        return None
    cards = () if ruleset is None else ruleset.cards(msgspec.convert(record.state, ruleset.state))
    first, second = (sum(max(card.health, 0) for card in cards if card.side == side) for side in (0, 1))
    mark = _digest((battle, record.position, record.state, record.outcome.winner))
    return BoutResult(record.outcome.winner, record.rounds, mark, first - second, by_hand(record))


def _digest(value: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(value, order="sorted"), digest_size=6).hexdigest()
