"""The `roll` command."""

from typing import Annotated

import typer

from claysim import dice
from claysim.cli import console
from claysim.cli.console import Seed
from claysim.engine.lines import Faces

_LONGEST_BAR = 40


def roll(
    words: Annotated[
        list[str], typer.Argument(metavar="EXPR", help="Such as 2d6+3, 4d6kh3, 3d6!, 2d6r1, 5d10>=8, 4dF or 6#3d6.")
    ],
    seed: Seed = None,
    odds: Annotated[bool, typer.Option("--odds", help="Give the exact chance of each total.")] = False,
    as_json: console.AsJson = False,
) -> None:
    """Roll dice, or give their exact odds."""
    request = dice.read_request(" ".join(words))
    if odds:
        _say_odds(request.expression, as_json)
    else:
        _say_throws(request, request.roll(dice.seeded(dice.new_seed() if seed is None else seed)), as_json)
    if request.other is not None:
        console.warn(str(request.other))


def _say_throws(request: dice.RollRequest, throws: list[dice.Throw], as_json: bool) -> None:
    if as_json:
        faces = [face for throw in throws for face in throw.faces]
        each = {"rolls": [{"total": throw.total, "dice": throw.faces} for throw in throws]} if len(throws) > 1 else {}
        console.say_json({"total": sum(throw.total for throw in throws), "dice": faces, **each})
        return
    for throw in throws:
        console.say(" ".join(filter(None, (f"{request.expression}:", str(Faces(throw.dice)), f"= {throw.total}"))))


def _say_odds(expression: dice.Expression, as_json: bool) -> None:
    found = dice.distribution(expression)
    if as_json:
        console.say_json({"mean": found.mean, "odds": found.odds})
        return
    likeliest, or_more = max(found.odds.values()), 1.0
    rows = [("Total", "  Chance", " Or more", "")]
    for total, chance in found.odds.items():
        bar = "█" * round(_LONGEST_BAR * chance / likeliest)
        rows.append((f"{total:5}", f"{chance:8.3%}", f"{max(or_more, 0):8.3%}", bar))
        or_more -= chance
    console.say_table(rows)
    console.say(f"{expression} has a mean of {found.mean:.10g}.")
