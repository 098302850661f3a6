"""Immutable snapshots of a battle for the window, made from its record alone."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from claysim.dice import Die
from claysim.engine.cards import Card, Dial
from claysim.engine.lines import Caption, Cue, Line
from claysim.engine.record import Record
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.requests import Request, Roll
from claysim.engine.ruleset import AnyRuleset, Outcome
from claysim.engine.steps import Opening, Rolled, Seat, StoredEntrant


@dataclass(frozen=True, slots=True)
class LogLine:
    step: int
    round: int
    line: Line
    heading: str = ""  # the name of its round


@dataclass(frozen=True)
class TrayContents:
    """The dice in the tray. The last `fresh` of them were thrown by the latest action."""

    dice: tuple[tuple[int, Die], ...] = ()  # each with its side
    captions: tuple[Caption, ...] = ()
    fresh: int = 0
    public: "TrayContents | None" = None  # what players see in its place
    laid: bool = False  # set down by hand, so there is nothing to roll again


@dataclass(frozen=True)
class Scene:
    """A battle as it stood at one position. With its ruleset missing it has no cards."""

    position: int
    action: range  # the steps of the action that led here
    subtitle: str
    cards: tuple[Card, ...]
    dials: tuple[Dial, ...]
    cast: TrayContents
    asks: Request | None
    outcome: Outcome | None
    state: Any = None  # the ruleset's own, for a board to draw; nothing may change it
    acts: tuple[RefereeAction, ...] = ()
    public: bool = False  # this is the players' picture, and a board must keep the state's secrets
    entrants: tuple[StoredEntrant, ...] = ()  # the sheets as the battle began

    @property
    def colours(self) -> dict[int, str]:
        """The colour of each side whose first fighter has one."""
        return {card.side: card.colour for card in reversed(self.cards) if card.colour}

    def for_players(self) -> "Scene":
        return replace(
            self,
            cards=tuple(card.for_players() for card in self.cards),
            dials=(),
            acts=(),
            cast=self.cast if self.cast.public is None else self.cast.public,
            asks=None if self.asks is None or self.asks.secret else self.asks,
            public=True,
        )


@dataclass(frozen=True)
class View:
    """The present scene, the seats and new log lines. `log` replaces every line from step `log_from` on."""

    battle: str
    ruleset: AnyRuleset | None
    title: str
    sides: tuple[str, ...]
    seats: tuple[Seat, ...]
    scene: Scene
    log_from: int
    log: tuple[LogLine, ...]
    can_undo: bool
    can_redo: bool
    sheet_id: str | None  # the first fighter's sheet in the roster
    seat_names: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()  # for the stage to act out: none unless play has just gone forward
    public_cues: tuple[Cue, ...] = ()
    undo_label: str = ""  # the action that undo would take back, such as "Attack"
    redo_label: str = ""
    round_noun: str = "Round"
    coached: bool = False  # the coach is on offer

    @property
    def seat(self) -> Seat | None:
        """The seat that is being asked."""
        return None if self.scene.asks is None else self.seats[self.scene.asks.seat]

    @property
    def automatic(self) -> bool:
        """Whether play can go on without a key: a bot's question, or a routine roll of the app's dice."""
        asks, seat = self.scene.asks, self.seat
        if seat is None or (isinstance(asks, Roll) and seat.own_dice):
            return False
        return seat.bot or (isinstance(asks, Roll) and asks.routine)

    def for_players(self) -> "View":
        told = (replace(entry, line=entry.line.for_players()) for entry in self.log)
        log = tuple(entry for entry in told if entry.line.spans)
        title = self.title if self.ruleset is None else self.ruleset.players_title or self.title
        return replace(self, title=title, scene=self.scene.for_players(), log=log, cues=self.public_cues)


def bots_turn(asks: Request | None, seats: tuple[Seat, ...]) -> bool:
    return asks is not None and seats[asks.seat].bot and not (isinstance(asks, Roll) and seats[asks.seat].own_dice)


def title(opening: Opening, ruleset: AnyRuleset | None = None) -> str:
    if ruleset is not None and (own := ruleset.title(msgspec.convert(opening.state, ruleset.state))):
        return own
    if not opening.entrants:
        return opening.ruleset
    sides = [
        [entrant.name for entrant in opening.entrants if entrant.side == side] for side in range(len(opening.sides))
    ]
    if len(sides) > 2:
        return _listed([names[0] for names in sides])
    return " against ".join(map(_listed, sides))


def _listed(names: list[str]) -> str:
    if len(names) > 3:
        return f"{names[0]}, {names[1]} and {len(names) - 2} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def round_name(round: int, noun: str = "Round") -> str:
    return f"{noun} {round}" if round else "Opening"


def standing(ruleset: AnyRuleset | None, record: Record, scene: Scene) -> str:
    if scene.outcome is not None:
        return scene.outcome.text
    how = "" if ruleset is None else ruleset.standing(scene.state)
    if not how and scene.cards:
        how = f"{scene.cards[0].name} {scene.cards[0].health} of {scene.cards[0].full_health}"
    return " · ".join(filter(None, (round_name(record.state["round"], record.opening.round_noun), how)))


def log(record: Record, since: int = 0) -> tuple[LogLine, ...]:
    steps = enumerate(record.steps[since : record.position], since)
    noun = record.opening.round_noun
    return tuple(
        LogLine(at, step.round, line, round_name(step.round, noun)) for at, step in steps for line in step.lines
    )


def scene(ruleset: AnyRuleset | None, record: Record, position: int, since: int | None = None) -> Scene:
    """Build the scene at a position. The dice of steps from `since` on count as freshly thrown."""
    stored, last = record.state_at(position), record.steps[position - 1]
    cards: tuple[Card, ...] = ()
    dials: tuple[Dial, ...] = ()
    acts: tuple[RefereeAction, ...] = ()
    state = None
    subtitle = f"The ruleset {record.opening.ruleset} is not installed"
    if ruleset is not None:
        state = msgspec.convert(stored, ruleset.state)
        cards, dials, subtitle = ruleset.cards(state), ruleset.dials(state), ruleset.subtitle(state)
        cards = _with_photos(cards, record.opening)
        acts = ruleset.acts(state) if last.outcome is None else ()
    return Scene(
        position,
        range(record.action_start(position), position),
        f"{subtitle} · {round_name(stored['round'], record.opening.round_noun).lower()}",
        cards,
        dials,
        _cast(record, position, position if since is None else since),
        last.asks,
        last.outcome,
        state,
        acts,
        entrants=record.opening.entrants,
    )


def _with_photos(cards: tuple[Card, ...], opening: Opening) -> tuple[Card, ...]:
    photos = {each.name: photo for each in opening.entrants if (photo := each.sheet.get("photo"))}

    def pictured(card: Card) -> Card:
        public = card.public and pictured(card.public)
        return msgspec.structs.replace(card, photo=photos.get(card.name, ""), public=public)

    return tuple(map(pictured, cards)) if photos else cards


def _cast(record: Record, position: int, since: int) -> TrayContents:
    for at in record.effective_steps(position):
        for told in reversed(record.steps[at].lines):
            if told.laid is not None:
                return TrayContents(told.laid, told.captions, len(told.laid) if at >= since else 0, laid=True)
        if isinstance(record.steps[at].answer, Rolled):
            break
    rolls = record.last_cast(position)
    lines = [line for at, _, _ in rolls for line in record.steps[at].lines]

    def seen(rolls: list[tuple[int, Roll, Rolled]], lines: list[Line]) -> TrayContents:
        return TrayContents(
            tuple((request.side, die) for _, request, rolled in rolls for die in rolled.throw.dice),
            tuple(caption for line in lines for caption in line.captions),
            sum(len(rolled.throw.dice) for at, _, rolled in rolls if at >= since),
        )

    cast = seen(rolls, lines)
    public = seen([roll for roll in rolls if not roll[1].secret], [line.for_players() for line in lines])
    return cast if public == cast else replace(cast, public=public)
