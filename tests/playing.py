"""Lets a test read like a game.

bout = play(boxer("Mud1", RAGE), boxer("Mud2", HEAL), dice=[6, 1, 4, 4])
assert bout.health == {"Mud1": 150, "Mud2": 130}
"""

from claysim import dice as notation
from claysim.engine.battle import Battle
from claysim.engine.requests import Choice, Roll, Ruling
from claysim.engine.steps import Seat
from claysim.library.battles import views
from claysim.library.battles.lineup import Lineup, LineupEntry
from claysim.rulesets import RULESETS


def lineup(*sheets, sides=None, ruleset=None, options=None, **more):
    """The ruleset follows from the sheets. Options go by keyword, or as `options={"Orc.poison": 2}` for one fighter."""
    ruleset = ruleset or next(known for known in RULESETS.values() if isinstance(sheets[0], known.sheet))
    sides = sides or ruleset.sides(len(sheets))
    entries = tuple(LineupEntry(sheet, side) for sheet, side in zip(sheets, sides, strict=True))
    return Lineup(ruleset, entries, {key: str(value) for key, value in ((options or {}) | more).items()})


def play(*sheets, dice=(), moves=(), **setup):
    """Begin a battle, as `lineup` sets it up, and play these dice and moves."""
    return Game(lineup(*sheets, **setup)).then(*moves, dice=dice)


class Game:
    """A battle in which the test throws every die and makes every choice."""

    def __init__(self, lineup, seed=1):
        opening = lineup.opening(seed)
        self.battle = Battle.begin(lineup.ruleset, opening, [Seat(own_dice=True)] * len(opening.seats))
        self.record = self.battle.record

    def then(self, *moves, dice=()):
        """Play until the dice and the moves are all used. A move is its id, (id, detail), or a number for a ruling.

        Once the moves are spent, defaults are taken for as long as dice are left.
        """
        moves, faces = list(moves), list(dice)
        while moves or faces:
            match self.asks:
                case None:
                    raise AssertionError(f"The battle ended with {moves} and {faces} unplayed:\n{self}")
                case Roll(dice=text):
                    try:
                        throw = notation.parse(text).roll(notation.scripted(faces))
                    except notation.OutOfDice:
                        raise AssertionError(f"{faces} is too few for {self.asks}:\n{self}") from None
                    del faces[: len(throw.dice)]
                    self.battle.roll(throw)
                case Choice(default=default):
                    move = moves.pop(0) if moves else default
                    self.battle.choose(*move if isinstance(move, tuple) else (move,))
                case Ruling(default=default):
                    self.battle.rule(moves.pop(0) if moves and isinstance(moves[0], int) else default)
        return self

    @property
    def asks(self):
        return self.record.asks

    @property
    def state(self):
        return self.battle.state()

    @property
    def cards(self):
        return {card.name: card for card in self.battle.ruleset.cards(self.state)}

    @property
    def health(self):
        return {name: card.health for name, card in self.cards.items()}

    @property
    def moves(self):
        """The ids of the moves that can be taken now."""
        return [move.id for move in self.asks.moves if not move.blocked]

    @property
    def result(self):
        """The closing words, or None while the battle is on."""
        return self.record.outcome and self.record.outcome.text

    @property
    def winner(self):
        outcome = self.record.outcome
        return None if outcome is None or outcome.winner is None else self.record.opening.sides[outcome.winner]

    @property
    def log(self):
        return read(self.record)

    def __str__(self):
        return "\n".join(self.log)


def read(record):
    """A record's log, as text."""
    return [str(logged.line) for logged in views.log(record)]
