"""Turning what the referee types at the table into an action on the open battle."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from claysim import dice
from claysim.campaigns.dungeon import groups
from claysim.engine.battle import Battle
from claysim.engine.requests import Choice, Request, Roll
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.library.battles.views import View, bots_turn
from claysim.rulesets.dungeon import moves
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.line import playing, reading
from claysim.rulesets.dungeon.line.entry import TAKES_A_TURN, LineForm, Selection, Verb

_ADD = re.compile(r"add(?: (.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class LinePlan:
    """What Enter will do: in words, as the selection to show, and as an action unless it only selects."""

    words: str
    selection: Selection
    action: Callable[[Battle], None] | None = None
    joining: str = ""  # monsters to add from the roster, in place of an action


def takes_a_line(asks: Request | None) -> bool:
    """Return whether a question is answered at the table's line. The ruling on a miscast spell is not."""
    return isinstance(asks, Roll) or (isinstance(asks, Choice) and asks.default == moves.ATTACK)


def plan(view: View, selection: Selection, text: str) -> LinePlan:
    """Work out what a line does, or raise `Refused`. Nothing changes."""
    asks, fight, text = view.scene.asks, view.scene.state, " ".join(text.split())
    if asks is not None and not text and bots_turn(asks, view.seats):
        return LinePlan(f"A bot plays {asks.name}", selection, Battle.advance)
    if isinstance(asks, Roll) and re.fullmatch(r"[\d ,]*", text):
        return _answer(asks, fight, selection, text)
    if adding := _ADD.fullmatch(text):
        if not adding[1]:
            raise Refused("Name the monsters who join: “add ogre”, “add 3 goblins”, or a whole stat line.")
        joining = _with_count_rolled(adding[1], view)
        return LinePlan(f"Add {joining} to the monsters", selection, joining=joining)
    entry = reading.read(fight, selection, text)
    chosen = Selection(entry.actor, entry.option, entry.targets)
    if entry.verb == Verb.SELECT:
        names = [fight.fighters[place].name for place in entry.targets]
        acts = "" if entry.actor is None else f"{fight.fighters[entry.actor].name} acts"
        return LinePlan(f"Pick {', '.join(names)}" if names else acts or "Nothing", chosen)
    if isinstance(asks, Roll) and fight.order and entry.verb in TAKES_A_TURN:
        raise Refused(f"First {asks.name} rolls {asks.dice} for {asks.purpose}. Type that, or press Enter to roll it.")
    # Without a number the line asks Claysim to roll, even for those who have dice of their own.
    ours = entry.verb in (Verb.KIND, Verb.SIDE) or (entry.verb == Verb.ATTACK and not entry.numbers and not entry.hit)
    action = partial(_intervene, entry.verb, LineForm.of(text, selection), ours or not text)
    return LinePlan(playing.preview(fight, entry), chosen, action)


def _with_count_rolled(text: str, view: View) -> str:
    """Turn `2d4 kobolds` into `5 kobolds`. The roll follows from the position, so the preview and Enter agree."""
    name, amount = groups.without_count(text)
    if not amount or amount.isdecimal() or not text.startswith(amount):
        return text
    seed = zlib.crc32(view.battle.encode())
    return f"{groups.counted(amount, '', dice.seeded(seed, view.scene.position))} {name}"


def _answer(asks: Roll, fight: Fight, selection: Selection, text: str) -> LinePlan:
    expression, faces = dice.parse(asks.dice), text.replace(",", " ").split()
    sides = sorted(fight.sides_left)
    together = asks.purpose == "initiative" and asks.dice == "1d6" and not fight.order
    if not text:
        words = "Claysim rolls initiative" if together else f"Claysim rolls {asks.dice} for {asks.name}: {asks.purpose}"
        return LinePlan(words, selection, _roll_for_me)
    if together and len(faces) == len(sides):
        throws = [dice.read_throw(expression, face, faces_matter=True) for face in faces]
        if len(throws) == 2 and throws[0].total == throws[1].total:
            return LinePlan("A tie, so both sides roll again", selection)
        words = "Initiative: " + ", ".join(
            f"{fight.bands[side]} {face}" for side, face in zip(sides, faces, strict=True)
        )
        return LinePlan(words, selection, partial(_roll_each, throws))
    throw = dice.read_throw(expression, text, faces_matter=asks.faces_matter)
    return LinePlan(f"{asks.name} rolls {text} for {asks.purpose}", selection, lambda battle: battle.roll(throw))


@contextmanager
def _dice(battle: Battle, *, own: bool) -> Iterator[None]:
    """Have every seat use real dice, or the app's, for the length of an action."""
    seats, battle.seats = battle.seats, tuple(Seat(seat.bot, own) for seat in battle.seats)
    try:
        yield
    finally:
        battle.seats = seats


def _roll_for_me(battle: Battle) -> None:
    with _dice(battle, own=False):
        battle.roll()


def _roll_each(throws: list[dice.Throw], battle: Battle) -> None:
    with _dice(battle, own=True):
        for throw in throws:
            battle.roll(throw)


def _intervene(verb: Verb, form: LineForm, apps_dice: bool, battle: Battle) -> None:
    with _dice(battle, own=False) if apps_dice else nullcontext():
        battle.intervene(verb, None, form.cells())
