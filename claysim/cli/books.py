"""The `books` command."""

from pathlib import Path
from typing import Annotated

import typer

from claysim.cli import console
from claysim.cli.library_access import opened
from claysim.errors import Refused, quoted


def books(
    context: typer.Context,
    add: Annotated[Path | None, typer.Option(metavar="FILE", help="Put a file of rules on the shelf.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="ID", help="Print one book's rules, as a file.")] = None,
    as_json: console.AsJson = False,
) -> None:
    """List the built-in gamebooks, and then those on the shelf."""
    from claysim.campaigns.gamebook.rules_files import built_in, read_rules
    from claysim.campaigns.gamebook.shelf import Shelf
    from claysim.rulesets.gamebook import rules_file

    new = None if add is None else read_rules(add)
    with opened(context, read_only=new is None) as library:
        shelf = Shelf(library)
        added = None if new is None else shelf.add(new)
        known = built_in() | {each.id: each.book.rules for each in shelf.listed()}
    if rules is not None:
        if rules not in known:
            raise Refused(f"No book has the id {quoted(rules)}. To list them: claysim-cli books")
        console.say_file(rules_file.written(known[rules]).encode())
        return
    listed = [(id, each.title) for id, each in known.items() if added in (None, id)]
    if as_json:
        console.say_json([{"id": id, "title": title} for id, title in listed])
    else:
        console.say_table([("Book", "Title"), *listed])
