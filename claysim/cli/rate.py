"""The `rate` command."""

from pathlib import Path
from typing import Annotated

import typer

from claysim.cli import console
from claysim.errors import Refused


def rate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table of monsters, or stat blocks.", readable=False)],
    encoding: console.Encoding = None,
    as_json: console.AsJson = False,
) -> None:
    """Work out the Monstermarks of a bestiary, saving nothing."""
    from claysim.campaigns.dungeon.bestiary import rate_file

    with console.working("Rating"):
        rated = rate_file(file, encoding)
    sheets = [entry.sheet for entry in rated.entries]
    if as_json:
        marks = ({key: getattr(sheet.mark, key, None) for key in ("d", "a", "m")} for sheet in sheets)
        console.say_json([{"name": s.name, **mark, "flags": s.to_check} for s, mark in zip(sheets, marks, strict=True)])
    else:
        figures = (("-",) * 3 if (m := s.mark) is None else (m.d_text, f"{m.a:.1f}", m.m_text) for s in sheets)
        rows = ([s.name, *own, " ".join(s.to_check)] for s, own in zip(sheets, figures, strict=True))
        console.say_table([["Name", "D", "A", "M", "To check"], *rows])
    console.warn(*rated.remarks, *map(str, sorted(rated.problems + rated.doubts, key=lambda problem: problem.row)))
    if (rated.problems or sheets) and not any(sheet.mark for sheet in sheets):
        raise Refused("Nothing in it could be rated.")
