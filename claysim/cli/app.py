"""The commands, and what they share: `--data`, `--version` and the exit codes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import claysim
from claysim.cli import backups, battles, books, console, odds, rate, roll, rosters, tournaments
from claysim.cli.lineups import SidesCommand
from claysim.rulesets import RULESETS

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command("roll")(roll.roll)
app.command("import")(rosters.import_)
app.command("export")(rosters.export)
app.command("template")(rosters.template)
app.command("pack")(rosters.pack)
app.command("fight", cls=SidesCommand)(battles.fight)
app.command("battles")(battles.battles)
app.command("show")(battles.show)
app.add_typer(tournaments.app, name="tournament")
app.command("verify")(tournaments.verify)
app.command("odds", cls=SidesCommand)(odds.odds)
app.command("rate")(rate.rate)
app.command("study")(odds.study)
app.command("books")(books.books)
app.command("backup")(backups.backup)
app.command("backups")(backups.backups)
app.command("restore")(backups.restore)


def _version(wanted: bool) -> None:
    if wanted:
        console.say(f"Claysim {claysim.__version__}")
        raise typer.Exit


@app.callback()
def _before(
    context: typer.Context,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The library's folder. CLAYSIM_DATA also sets it.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Roll dice, keep rosters and play battles, in the same library as the Claysim window."""
    context.obj = data


def run(arguments: Sequence[str] | None = None) -> None:
    with console.reporting_errors():
        try:
            # On Windows, expanding wildcards would turn 2d6*10 into a search for files.
            app(arguments, prog_name="claysim-cli", windows_expand_args=False)
        finally:
            console.warn(*RULESETS.problems)
