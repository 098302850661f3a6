"""The `import`, `export`, `template` and `pack` commands."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from claysim.cli import console
from claysim.cli.library_access import opened
from claysim.errors import Refused
from claysim.library.transfer import export_library, files, merging
from claysim.library.transfer.importing import Existing
from claysim.library.transfer.previews import naming
from claysim.rulesets import RULESETS, ruleset_named
from claysim.store.archive import is_archive
from claysim.text import counted

_SPREADSHEETS = ("xls", "xlsx", "ods", "numbers")

Format = Annotated[
    files.RosterFormat | None, typer.Option(case_sensitive=False, help="By default as the file is named, or CSV.")
]
Output = Annotated[Path | None, typer.Option(metavar="FILE", help="Standard output if not given.", readable=False)]


def import_(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A table, JSON, stat blocks, a thread or a library.", readable=False)
    ],
    ruleset: Annotated[str | None, typer.Option(metavar="ID", help="Guessed from the columns if not given.")] = None,
    existing: Annotated[
        Existing, typer.Option(case_sensitive=False, help="What to do with a name that is already there.")
    ] = Existing.SKIP,
    encoding: console.Encoding = None,
    as_json: console.AsJson = False,
) -> None:
    """Add a file's good rows to a roster, and name each bad one."""
    if is_archive(file):
        _merge(context, file, existing, as_json=as_json)
        return
    with opened(context, read_only=False) as library, console.working("Importing"):
        roster, imported = files.import_file(library, file, ruleset, existing, encoding)
    count, skipped = len(imported.entries), len(imported.skipped)
    problems = sorted((*imported.problems, *imported.doubts), key=lambda problem: problem.row)
    if as_json:
        listed = [{key: value for key, value in asdict(each).items() if value or key != "name"} for each in problems]
        console.say_json({"imported": count, "problems": listed})
    else:
        console.say(f"Imported {counted(count, 'sheet')} into {roster.ruleset.name}.")
        if skipped:
            console.say(f"Skipped {skipped:,} already there. Use --existing update or keep to bring those in.")
    console.warn(*imported.remarks, *(f"{doubt} (imported, and flagged)" for doubt in imported.doubts))
    if imported.problems:
        raise Refused("\n".join(map(str, imported.problems)))


def _merge(context: typer.Context, file: Path, existing: Existing, *, as_json: bool) -> None:
    with opened(context, read_only=False) as library, console.working("Importing"), naming(str(file)):
        merged = merging.merge(library, file, existing)
    if as_json:
        console.say_json({"imported": merged.imported, "problems": []})
    else:
        console.say(f"Imported {merged}." + (f" Skipped {merged.skipped:,} already there." if merged.skipped else ""))
        for item in merged.items:
            if not item.is_new:
                console.say(str(item))
    console.warn(*merged.remarks)


def export(
    context: typer.Context,
    ruleset: Annotated[str, typer.Option(metavar="ID", help="Whose roster to write.")],
    format: Format = None,
    output: Output = None,
) -> None:
    """Write a roster to a file that imports back without loss."""
    with opened(context, read_only=True) as library:
        library.require_whole([ruleset], "The export" if output is None else output.name)
        content = files.export_roster(library.roster(ruleset), format or _format_of(output))
    _put(content, output)


def template(
    ruleset: Annotated[str, typer.Option(metavar="ID", help="Whose columns to write.")],
    format: Format = None,
    output: Output = None,
) -> None:
    """Write a blank roster, to be filled in and imported."""
    _put(files.export_template(ruleset, format or _format_of(output)), output)


def pack(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Such as mine.claysim.", readable=False)],
    ruleset: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this one. May be repeated.")] = None,
    battles: Annotated[bool, typer.Option(help="With the battles and tournaments.")] = True,
) -> None:
    """Write the library, or part of it, to one file that `import` takes on another computer."""
    chosen = [ruleset_named(name).id for name in ruleset or RULESETS]
    selection = None if battles and not ruleset else export_library.ExportSelection(chosen, battles)
    with opened(context, read_only=True) as library, console.working("Packing"):
        export_library.pack(library, file, selection)


def _put(content: bytes, output: Path | None) -> None:
    if output is None:
        console.say_file(content)
    else:
        files.save_as(output, content)


def _format_of(output: Path | None) -> str:
    extension = "" if output is None else output.suffix[1:].casefold()
    # CSV under a workbook's name would not open, so such a name is passed on to be refused.
    return extension if extension in (*files.RosterFormat, *_SPREADSHEETS) else files.RosterFormat.CSV
