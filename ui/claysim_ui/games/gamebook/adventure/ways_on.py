"""What is offered as buttons above the one line: the next step of an attempt, or a paragraph's fight and exits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from claysim.campaigns.gamebook.book import AttemptPhase, KnownFight
from claysim.campaigns.gamebook.intents import Intent, StartFight, TurnTo
from claysim.campaigns.gamebook.line import foe_names
from claysim.rulesets.gamebook.companions import Role
from claysim_ui.core.routes import BattleRoute
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.games.gamebook.routes import BooksRoute

_MOST_COMPANIONS = 6


@dataclass(frozen=True)
class WayOn:
    label: str
    icon: str
    does: Callable[[], object]
    urgent: bool = False  # the attempt waits for it, so Enter on an empty line takes it
    uses_line: bool = False


def ways_on(commands: Commands, typed: Intent | None) -> list[WayOn]:
    view = commands.controller.view
    if isinstance(typed, StartFight):
        return list(_fight(commands, typed.fight, None, uses_line=True))
    if isinstance(typed, TurnTo) and typed.pasted:
        return list(_paragraph(commands, typed.fight, [each.to for each in typed.exits], typed))
    if waiting := list(_next_step(commands)):
        return waiting
    ways = []
    if (stopped := view.stopped) is not None:
        carry_on = partial(
            commands.controller.submit, lambda a, typed: a.carry_on(stopped.id, own_dice=typed is not None)
        )
        ways.append(WayOn("Carry on the fight", "swords", carry_on))
    if here := view.book.by_number.get(view.hero.paragraph):
        fought = any(note.battle for note in view.since_arriving)
        ways += _paragraph(commands, None if fought else here.fight, here.exits, None)
    return ways


def _next_step(commands: Commands) -> Iterator[WayOn]:
    view, go = commands.controller.view, commands.controller.context.go
    if view.attempt.stage == AttemptPhase.ROLLING:
        yield WayOn("Roll the hero", "dices", commands.roll_hero, urgent=True)
    elif view.attempt.stage == AttemptPhase.CHOOSING:
        yield WayOn("Choose what to take", "package", commands.ask_for_choices, urgent=True)
    elif view.under_way is not None:
        yield WayOn(f"Resume: {view.under_way.title}", "play", partial(go, BattleRoute(view.under_way.id)), urgent=True)
    elif view.attempt.stage == AttemptPhase.WON:
        yield WayOn(
            "Go on into another book", "trophy", partial(go, BooksRoute(start=True, veteran=view.attempt.id)), True
        )
        yield WayOn("New attempt", "dices", commands.ask_for_attempt)
    elif view.hero.killed_by:
        yield WayOn("Begin again", "dices", commands.ask_for_attempt, urgent=True)
        if view.hero.bookmarks:
            label = f"Return to {view.hero.bookmarks[-1].paragraph or 'the bookmark'}"
            yield WayOn(label, "bookmark", partial(commands.controller.do, "retry"))


def _paragraph(
    commands: Commands, fight: KnownFight | None, exits: Sequence[str], pasted: TurnTo | None
) -> Iterator[WayOn]:
    if fight is not None:
        yield from _fight(commands, fight, pasted, uses_line=pasted is not None)
    known = commands.controller.view.book.by_number
    for number in exits:
        there = known.get(number)
        about = "not tried" if there is None or not there.seen else there.note[:20]
        turn = _after_noting(commands, pasted, partial(commands.turn_to, number))
        yield WayOn(
            f"{number} · {about}" if about else number,
            "skull" if there and there.deaths else "arrow-right",
            turn,
            uses_line=pasted is not None,
        )


def _fight(commands: Commands, fight: KnownFight, pasted: TurnTo | None, *, uses_line: bool) -> Iterator[WayOn]:
    def way(label: str, icon: str, does: Callable[[], object]) -> WayOn:
        return WayOn(label, icon, _after_noting(commands, pasted, does), uses_line=uses_line)

    yield way(f"Fight {foe_names(fight)}", "swords", partial(commands.fight, fight))
    standing = [each for each in commands.controller.view.hero.companions if each.health and each.role != Role.ASIDE]
    for companion in standing[:_MOST_COMPANIONS] if "companion" not in fight.options else ():
        helped = fight.but(options=fight.options | {"companion": companion.name})
        yield way(f"With {companion.name}", "users", partial(commands.fight, helped))
    yield way("Options…", "sliders-horizontal", partial(commands.ask_for_fight, fight))


def _after_noting(commands: Commands, pasted: TurnTo | None, does: Callable[[], object]) -> Callable[[], object]:
    """Make a button for a pasted paragraph first put all that was found in it on the map."""

    def note_and_do() -> None:
        if pasted is not None:
            commands.controller.change(lambda adventure: adventure.perform(pasted))
        does()

    return note_and_do
