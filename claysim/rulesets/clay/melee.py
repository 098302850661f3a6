"""The state of a Clay-O-Rama game between decisions.

A player has the seat and the power. A creature is a player's piece, and has a body. Drain Power moves a power,
Trade moves bodies, and Divide Self gives one player two creatures.
"""

from enum import IntEnum

from msgspec import Struct, msgpack

from claysim.api import Spot
from claysim.rulesets.clay.bodies import Body
from claysim.rulesets.clay.parts import Shot
from claysim.rulesets.clay.power_names import PowerName, Talent
from claysim.rulesets.clay.terms import Skill, Terms

THROWS = 3


class Missile(Struct, frozen=True, array_like=True):
    shot: Shot
    maker: int  # a seat


class Drain(Struct, frozen=True):
    by: int  # a seat
    lasts_to: int


class Player(Struct, kw_only=True):
    name: str
    side: int
    seat: int
    colour: str
    photo: str
    spot: Spot  # where its missiles are thrown from
    talent: Talent
    revealed: bool
    skill: Skill = Skill.EASY  # of its bot, and of the moves suggested to a person
    initiative: int = 0
    kills: int = 0
    wounds: dict[str, int] = {}  # the damage that it has taken, by the name of the player who dealt it
    drained: Drain | None = None
    used_up: list[PowerName] = []  # once-a-game powers
    ready_in: dict[PowerName, int] = {}  # the round in which each power that it has used is ready again


class Creature(Struct, kw_only=True):
    """A player's piece on the table."""

    name: str
    side: int
    seat: int
    place: int  # among the fighters
    body: Body
    missiles: list[Missile]
    borrowed: list[Talent] = []  # passive powers, until its next move
    repels_to: int | None = None  # until its move in this round
    waits: int | None = None  # how many had yet to move when it last let its turn to cut in go by
    gone: bool = False  # taken off the table

    @property
    def alive(self) -> bool:
        return self.body.hit_points > 0

    @property
    def present(self) -> bool:
        return self.body.hit_points > 0 and self.body.stuck is None

    @property
    def able(self) -> bool:
        body = self.body
        return body.hit_points > 0 and body.stuck is None and not body.idle

    # The numbers that the referee can correct, by the names in `cards.dials`.

    @property
    def hit_points(self) -> int:
        return self.body.hit_points

    @hit_points.setter
    def hit_points(self, value: int) -> None:
        self.body.hit_points = self.body.lowest = value

    @property
    def total(self) -> int:
        return self.body.total

    @total.setter
    def total(self, value: int) -> None:
        self.body.total, self.hit_points = value, min(self.hit_points, value)

    @property
    def attacks_left(self) -> int:
        return len(self.body.pool)

    @attacks_left.setter
    def attacks_left(self, value: int) -> None:
        self.body.refill()
        self.body.spend(max(len(self.body.pool) - value, 0))

    @property
    def idle(self) -> int:
        return self.body.idle

    @idle.setter
    def idle(self, value: int) -> None:
        self.body.idle = value


class Phase(IntEnum):
    """The parts of a move, in order. Doing one closes those before it."""

    ANY = 0
    MOVE = 1
    THROW = 2
    ATTACK = 3


class Go(Struct, kw_only=True):
    """The progress of one creature's move, or of its counterattack."""

    who: int
    against: int | None = None  # a counterattack's only target
    stage: Phase = Phase.MOVE
    walked: bool = False
    throws: int = THROWS
    thrown_at: int | None = None
    struck: list[int] = []  # by normal attacks, which come in one lot for each target
    provoked: list[int] = []  # those who may yet counterattack
    done: bool = False


class Melee(Struct, kw_only=True):
    """The whole game: creatures, players, the order of play, and the move in progress."""

    fighters: list[Creature]
    players: list[Player]
    terms: Terms
    round: int = 0
    order: list[int] = []
    queue: list[int] = []  # yet to move this round
    move: Go | None = None
    counter: Go | None = None
    quiet: int = 0  # rounds begun since anybody's hit points reached a new low
    # Release 1 asked some questions in another order. A game that it began keeps that, so its record still replays.
    release: int = 1

    @property
    def go(self) -> Go | None:
        return self.move if self.counter is None else self.counter

    def player(self, creature: Creature) -> Player:
        return self.players[creature.seat]

    def in_play(self, seat: int) -> bool:
        return any(creature.alive for creature in self.fighters if creature.seat == seat)

    def others(self, creature: Creature) -> list[Creature]:
        return [o for o in self.fighters if o is not creature and o.body.hit_points > 0 and o.body.stuck is None]

    def enemies(self, creature: Creature) -> list[Creature]:
        side = creature.side  # `present` is written out here and above, since simulations spend their time in these
        return [o for o in self.fighters if o.side != side and o.body.hit_points > 0 and o.body.stuck is None]

    def own_talent(self, creature: Creature) -> Talent | None:
        player = self.players[creature.seat]
        return None if player.drained is not None or player.talent.name == PowerName.NONE else player.talent

    def talents(self, creature: Creature) -> list[Talent]:
        """Return a creature's powers: its own unless that is drained, and those it has drained or borrowed."""
        seat = creature.seat
        for player in self.players:
            if player.drained is not None or creature.borrowed:
                held = [p.talent for p in self.players if (p.seat if p.drained is None else p.drained.by) == seat]
                return list({talent.name: talent for talent in held + creature.borrowed}.values())
        return [self.players[seat].talent]

    def known_to_have(self, creature: Creature, name: PowerName) -> bool:
        """Return whether the other players know that a creature has a power."""
        if self.players[creature.seat].revealed:
            for talent in self.talents(creature):
                if talent.name is name:
                    return True
        return False

    def is_repelled(self, creature: Creature) -> bool:
        return any(enemy.repels_to is not None for enemy in self.enemies(creature))

    def as_known_to(self, seat: int | None) -> "Melee":
        """Return a copy in which the powers that are secret from a seat, or from everybody, are no powers."""
        copy = msgpack.decode(msgpack.encode(self), type=Melee)
        for player in copy.players:
            player.photo = ""
            holder = player.seat if player.drained is None else player.drained.by
            if not player.revealed and seat not in (player.seat, holder):
                player.talent = Talent(PowerName.NONE)
        return copy

    def stun(self, creature: Creature, state: str) -> None:
        """Make a creature miss its next two moves, and do nothing until the round of the second is over."""
        creature.body.idle = max(creature.body.idle, 2 if creature.place in self.queue else 3)
        creature.body.idle_as = state
