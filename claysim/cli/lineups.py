"""`NAME… [--vs NAME…] [--option KEY=VALUE]…`, for every command that takes a line-up."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from claysim.errors import Refused, quoted
from claysim.library import Library
from claysim.library.battles.lineup import Lineup, line_up, roster_of
from claysim.library.rosters.roster import Roster
from claysim.rulesets import RULESETS

Names = Annotated[list[str], typer.Argument(metavar="NAME", help="Sheets, samples or typed foes, in any case.")]
Versus = Annotated[list[str] | None, typer.Option("--vs", metavar="NAME...", help="The other side.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="An option of the battle. NAME.KEY sets it for one fighter."),
]
Ruleset = Annotated[
    str | None, typer.Option("--ruleset", metavar="ID", help="Needed only if the names are in several rosters.")
]


class SidesCommand(TyperCommand):
    """A command whose `--vs` takes every name after it, where an ordinary option would take one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = (param for param in self.params if isinstance(param, TyperOption) and not param.is_flag)
        take_a_value = {name for option in options for name in option.opts}
        spelt: list[str] = []
        versus = is_value = False
        for word in args:
            if versus and not is_value and not word.startswith("-"):
                spelt.append("--vs")
            spelt.append(word)
            versus = versus or (not is_value and word.partition("=")[0] == "--vs")
            is_value = not is_value and word in take_a_value
        return super().parse_args(ctx, spelt)


def lineup_of(
    library: Library,
    names: Sequence[str],
    versus: Sequence[str] | None,
    options: Sequence[str] | None,
    ruleset: str | None,
) -> Lineup:
    roster = roster_for(library, [*names, *(versus or ())], ruleset)
    return line_up(roster, names, versus or (), options_of(options))


def roster_for(library: Library, names: Sequence[str], ruleset: str | None) -> Roster:
    return roster_of([library.roster(name) for name in (RULESETS if ruleset is None else [ruleset])], names)


def options_of(typed: Sequence[str] | None) -> dict[str, str]:
    return dict(map(_option, typed or ()))


def _option(typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals or not key.strip():
        raise Refused(f"The option {quoted(typed)} is not written as KEY=VALUE.")
    return key.strip(), value
