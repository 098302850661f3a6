"""The `fight`, `battles` and `show` commands."""

from typing import Annotated

import typer

from claysim.cli import console, lineups
from claysim.cli.library_access import opened
from claysim.dice import read_faces
from claysim.engine.steps import Rolled
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.transfer.files import PostFormat, export_battle


def fight(
    context: typer.Context,
    names: lineups.Names,
    versus: lineups.Versus = None,
    seed: console.Seed = None,
    dice: Annotated[
        str | None,
        typer.Option(metavar="FACES", help='Your own dice, as in "3 5 6 1". If they run out, it is saved unfinished.'),
    ] = None,
    options: lineups.Options = None,
    ruleset: lineups.Ruleset = None,
    as_json: console.AsJson = False,
) -> None:
    """Play a battle and save it. Bots make the choices."""
    faces = None if dice is None else read_faces(dice)
    with opened(context, read_only=False) as library, console.working("Fighting"):
        battle = library.battles.fight(lineups.lineup_of(library, names, versus, options, ruleset), seed, faces)
    _say_battle(battle, PostFormat.TEXT, None, as_json)
    if not as_json:
        console.say("", f"Saved as battle {battle.id}.")
    thrown = sum(len(step.answer.throw.dice) for step in battle.record.steps if isinstance(step.answer, Rolled))
    if faces is not None and len(faces) > thrown:
        why = "they are too few for the next roll" if battle.record.outcome is None else "the battle was over"
        console.warn(f"Of the {len(faces):,} faces, the last {len(faces) - thrown:,} went unused: {why}.")


def battles(context: typer.Context, as_json: console.AsJson = False) -> None:
    """List the saved battles, the latest first."""
    with opened(context, read_only=True) as library:
        saved = library.listed_battles()
    if as_json:
        console.say_json([{"battle": one.id, "ruleset": one.ruleset, "finished": one.finished} for one in saved])
    elif saved:
        rows = [
            (one.id, one.ruleset, f"{one.played.astimezone():%Y-%m-%d %H:%M}", one.title, one.standing) for one in saved
        ]
        console.say_table([("Battle", "Ruleset", "Played", "Fighters", "Standing"), *rows])
    else:
        console.say("No battles yet. Try: claysim-cli fight Mud1 Mud2")


def show(
    context: typer.Context,
    battle: Annotated[str, typer.Argument(metavar="BATTLE", help="Its id, or the start of it.")],
    format: Annotated[PostFormat, typer.Option(case_sensitive=False, help="How to mark it up.")] = PostFormat.TEXT,
    round: Annotated[
        int | None, typer.Option("--round", metavar="N", help="Only this round or day, and how things stood after it.")
    ] = None,
    as_json: console.AsJson = False,
) -> None:
    """Print a saved battle."""
    with opened(context, read_only=True) as library:
        shown = library.battles.open(battle)
    _say_battle(shown, format, round, as_json)


def _say_battle(battle: OpenBattle, format: PostFormat, round: int | None, as_json: bool) -> None:
    if as_json:
        console.say_json(_report(battle))
    elif format == PostFormat.TEXT:
        console.say(export_battle(battle, format, round).rstrip())
    else:
        console.say_file(export_battle(battle, format, round).encode())


def _report(battle: OpenBattle) -> dict[str, object]:
    view = battle.view()
    outcome = view.scene.outcome
    return {
        "battle": view.battle,
        "finished": outcome is not None,
        "winner": None if outcome is None or outcome.winner is None else view.sides[outcome.winner],
        "rounds": battle.record.rounds,
        "fighters": [{"name": card.name, "hp": card.health} for card in view.scene.cards],
        "log": [str(logged.line) for logged in view.log],
    }
