"""Builds the action bar's questions from the rules' requests."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from claysim import dice
from claysim.engine.requests import Choice, Kind, Move, Roll, Ruling, Takes
from claysim.library.battles.views import Scene, View, bots_turn
from claysim_ui.widgets.action_bar.bar import Question, Typing
from claysim_ui.widgets.action_bar.offers import Offer


class Answers(Protocol):
    def advance(self) -> None: ...
    def skip_bots(self) -> None: ...
    def take(self, move: Move) -> None: ...
    def type_in(self, text: str) -> None: ...


def question(view: View, answers: Answers, amended: Callable[[Choice], Choice]) -> Question:
    asks, seat = view.scene.asks, view.seat
    assert asks is not None and seat is not None  # noqa: PT018
    if bots_turn(asks, view.seats):
        until = "To the end" if all(each.bot for each in view.seats) else "Until a person is asked"
        go_on = Offer("Go on", answers.advance, "The bot takes its turn")
        skip = Offer("Skip ahead", answers.skip_bots, until, "Enter")
        return Question(f"{asks.name} is played by a bot", [go_on, skip])
    asks = amended(asks) if isinstance(asks, Choice) else asks
    match asks:
        case Choice(moves=moves):
            offers = [
                Offer(move.label, partial(answers.take, move), move.detail, move.key, move.blocked, move.minor, move.id)
                for move in moves
            ]
            return Question(asks.prompt, offers, [move.id for move in moves].index(asks.default), asks.note)
        case Ruling():
            typing = Typing(asks.prompt, answers.type_in, f"From {asks.low} to {asks.high}", str(asks.default))
            usual = Offer(f"Take {asks.default}", answers.advance, "The usual ruling")
            return Question(asks.prompt, [usual], note="Type another number to overrule it", typing=typing)
    prompt = f"{asks.name} rolls {asks.dice} for {asks.purpose}"
    if not seat.own_dice:
        return Question(prompt, [Offer("Roll", answers.advance, asks.dice)])
    typing = Typing(f"Your roll. {prompt}", answers.type_in, typing_hint(asks))
    return Question(prompt, [Offer("Roll for me", answers.advance, "Just this once")], typing=typing)


def typing_hint(roll: Roll) -> str:
    count = dice.parse(roll.dice).count
    if roll.following and not roll.faces_matter:
        return f"One roll, or all {1 + roll.following} totals with commas"
    if count == 1:
        return "Type the face, then Enter"
    return f"Type the {count} faces, then Enter" if roll.faces_matter else f"Type the {count} faces or the total"


def detail_question(move: Move, takes: Takes, submit: Callable[[str], None], back: Callable[[], None]) -> Question:
    hint = f"From {takes.low:,} to {takes.high:,}, then Enter" if takes.kind == Kind.NUMBER else "Type it, then Enter"
    typing = Typing(takes.prompt, submit, hint, takes.default)
    return Question(f"{move.label}: {takes.prompt}", [Offer("Back", back, key="Esc")], None, typing=typing)


class ReviewActions(Protocol):
    @property
    def replaying(self) -> bool: ...
    def step(self, by: int) -> None: ...
    def toggle_replay(self) -> None: ...
    def leave(self) -> None: ...
    def play_on(self) -> None: ...


def past_question(scene: Scene, view: View, past: ReviewActions) -> Question:
    blocked = "Not installed" if view.ruleset is None else ""
    if scene.position >= view.scene.position:
        blocked = "This is the latest step"
    offers = [
        Offer("Pause" if past.replaying else "Replay", past.toggle_replay, "" if past.replaying else "From here on"),
        Offer("Play on from here", past.play_on, "Undoes all that follows", "P", blocked),
        Offer("Back to now", past.leave, "Nothing has changed", "Esc"),
        Offer("Earlier", partial(past.step, -1), key="←", minor=True),
        Offer("Later", partial(past.step, 1), key="→", minor=True),
    ]
    return Question("Replaying" if past.replaying else "Looking back", offers)
