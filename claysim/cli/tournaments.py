"""The `tournament` commands, and `verify`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claysim.cli import console, lineups
from claysim.cli.library_access import opened
from claysim.errors import Refused
from claysim.exchange.posts import PostFormat, parts, written

if TYPE_CHECKING:
    from claysim.library.tournaments import TournamentView

# The commands import the tournaments themselves: those bring in the analysis, which would slow every other command.

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Run a knockout or a league, and post it.")

Id = Annotated[str, typer.Argument(metavar="ID", help="The tournament's id, or the start of it.")]
Name = Annotated[str, typer.Argument(metavar="NAME")]


class FormatName(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"


@app.command("new")
def new(
    context: typer.Context,
    names: lineups.Names,
    format: Annotated[FormatName, typer.Option(case_sensitive=False, help="Who meets whom.")] = FormatName.KNOCKOUT,
    seed: console.Seed = None,
    sealed: Annotated[bool, typer.Option("--sealed", help="Seal the dice, so that readers can check them.")] = False,
    title: Annotated[str, typer.Option("--name", metavar="TEXT", help="What heads its posts.")] = "",
    options: lineups.Options = None,
    ruleset: lineups.Ruleset = None,
    as_json: console.AsJson = False,
) -> None:
    """Start a tournament. The entrants' places are drawn."""
    from claysim.library.tournaments import Format, Seeding, TournamentPlan
    from claysim.library.tournaments.entry import sheets_named
    from claysim.library.tournaments.seal import published

    with opened(context, read_only=False) as library:
        roster = lineups.roster_for(library, names, ruleset)
        sheets, ids = sheets_named(roster, names)
        typed = lineups.options_of(options)
        rules = {roster.ruleset.options.key_for(label) or label: text for label, text in typed.items()}
        kind = Format(format.replace("-", " "))
        plan = TournamentPlan(roster.ruleset, sheets, kind, Seeding.DRAWN, title, rules, ids, sealed)
        view = library.tournaments.start(plan, seed).view()
    seal = None if view.head.seal is None else published(view.head.seal)
    if sealed and seed is not None:
        console.warn("The seed is not used: a secret that came from it could be guessed.")
    if as_json:
        console.say_json({"tournament": view.id, "seal": seal})
        return
    console.say(f"Saved as tournament {view.id}: {view.about}.")
    if seal is not None:
        console.say(
            f"Its seal is {seal}.",
            f"Make the first post with: claysim-cli tournament post {view.id}",
            f"When a reader has named a word: claysim-cli tournament settle {view.id} --rounds 1 --word WORD",
        )


@app.command("settle")
def settle(
    context: typer.Context,
    tournament: Id,
    rounds: Annotated[int | None, typer.Option(metavar="N", min=0, help="Only so many rounds, not all.")] = None,
    word: Annotated[str | None, typer.Option(metavar="TEXT", help="A reader's word, for sealed dice.")] = None,
    as_json: console.AsJson = False,
) -> None:
    """Let bots play a tournament's bouts."""
    with opened(context, read_only=False) as library, console.working("Settling"):
        held = library.tournaments.open(tournament)
        if word is not None:
            held.give_word(word)
        if held.view().awaits_word:
            raise Refused("This tournament is sealed. Give the word that a reader named, with --word.")
        before = held.bouts()
        if rounds is None:
            held.settle_all()
        else:
            held.settle_rounds(rounds)
        view = held.view()
    in_order = (bout for bouts in view.rounds.values() for bout in bouts)
    settled = (bout for bout in in_order if bout.decided and not before[bout.number].decided)
    _report(view, as_json, *(f"{view.bout_name(bout)}: {view.told(bout)}" for bout in settled))


@app.command("withdraw")
def withdraw(context: typer.Context, tournament: Id, name: Name, as_json: console.AsJson = False) -> None:
    """Withdraw an entrant. Their bouts that are left become walkovers."""
    from claysim.library.tournaments.entrants import entrant_named

    with opened(context, read_only=False) as library:
        held = library.tournaments.open(tournament)
        held.withdraw(entrant := entrant_named(held.view(), name))
        view = held.view()
    _report(view, as_json, f"{view.names[entrant]} is withdrawn from round {view.entrants[entrant].left}.")


@app.command("add")
def add(context: typer.Context, tournament: Id, name: Name, as_json: console.AsJson = False) -> None:
    """Add a late entrant."""
    from claysim.library.tournaments.entry import sheet_named

    with opened(context, read_only=False) as library:
        held = library.tournaments.open(tournament)
        held.enter_late(*sheet_named(library.roster(held.view().installed().id), name))
        view = held.view()
    _report(view, as_json, f"{view.names[-1]} joins from round {view.entrants[-1].joined}.")


@app.command("post")
def post(
    context: typer.Context,
    tournament: Id,
    round: Annotated[
        int | None, typer.Option("--round", metavar="N", help="Only this round's post. 0 is the first post.")
    ] = None,
    format: Annotated[PostFormat, typer.Option(case_sensitive=False, help="How to mark it up.")] = PostFormat.TEXT,
    split: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Split it into parts of at most N characters. Discord: 2000.")
    ] = None,
    as_json: console.AsJson = False,
) -> None:
    """Print a tournament's post: all that a reader needs to check it, or one round."""
    from claysim.library.tournaments.post import Coverage, seal_warning, tournament_post

    with opened(context, read_only=True) as library:
        view = library.tournaments.open(tournament).view()
        made = tournament_post(view, Coverage.EVERYTHING if round is None else round, library.battles)
    texts = [written(made, format).rstrip("\n")] if split is None else parts(made, format, split)
    console.warn(*filter(None, [seal_warning(view)]))
    if as_json:
        console.say_json({"parts": texts})
        return
    if len(texts) > 1:
        texts = [f"----- Part {at} of {len(texts)} -----\n{text}" for at, text in enumerate(texts, 1)]
    console.say_file(("\n\n".join(texts) + "\n").encode())


@app.command("list")
def list_(context: typer.Context, as_json: console.AsJson = False) -> None:
    """List the saved tournaments, the latest first."""
    with opened(context, read_only=True) as library:
        views = library.tournaments.views()
    if as_json:
        console.say_json([{"tournament": view.id, "name": view.head.name, "finished": view.finished} for view in views])
    elif views:
        rows = [(view.id, view.head.name, view.about, view.progress) for view in views]
        console.say_table([("Tournament", "Name", "Game", "Standing"), *rows])
    else:
        console.say("No tournaments yet. Try: claysim-cli tournament new Mud1 Mud2")


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="All its posts, in any format.")],
    as_json: console.AsJson = False,
) -> None:
    """Play a sealed tournament again from its posts, and say whether they stand."""
    from claysim.library import verifying

    try:
        with console.working("Playing it again"):
            found = verifying.verify(verifying.read_posts(file))
    except Refused as refusal:
        found = verifying.Verification((str(refusal),))
    if as_json:
        console.say_json({"stands": found.stands, "problems": found.problems})
    else:
        for title, stands in found.bouts:
            console.say(f"{title}: {'stands' if stands else 'DOES NOT STAND'}")
        console.say(f"It stands. {found.summary}" if found.stands else f"{found.verdict}.", *found.changes)
        console.warn(*found.problems)
    if not found.stands:
        raise typer.Exit(1)


def _report(view: "TournamentView", as_json: bool, *lines: str) -> None:
    if as_json:
        console.say_json({"finished": view.finished, "winners": view.champions, "played": view.played})
    else:
        console.say(*lines, f"{view.progress}.")
