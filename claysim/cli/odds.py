"""The `odds` and `study` commands."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from claysim.analysis.forecast import SEED, Forecast, forecast, forecast_events, mean, percent, why_unsolved
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.ranking import rank, study_named
from claysim.analysis.simulation import interval
from claysim.analysis.sweep import Axis, Sweep, SweepCell, sweep, variable_named
from claysim.cli import console, lineups
from claysim.cli.library_access import opened
from claysim.engine.capabilities import Uncontested
from claysim.engine.event_forecast import EventForecast
from claysim.engine.odds import Unsolved
from claysim.engine.ruleset import AnyRuleset, supports
from claysim.engine.steps import Opening
from claysim.errors import Refused, quoted
from claysim.library.transfer.files import save_as
from claysim.library.transfer.lab_csv import Finding, figures_csv
from claysim.rulesets import ruleset_named

Output = Annotated[Path | None, typer.Option("--output", metavar="FILE", help="Also save every figure as CSV.")]


def odds(
    context: typer.Context,
    names: lineups.Names,
    versus: lineups.Versus = None,
    runs: Annotated[int | None, typer.Option(metavar="N", help="Simulate this many battles, even if solved.")] = None,
    seed: console.Seed = None,
    options: lineups.Options = None,
    sweeps: Annotated[
        list[str] | None,
        typer.Option("--sweep", metavar="NAME.KEY=RANGE", help="Vary a number, as in Orc.skill=5..12. Once or twice."),
    ] = None,
    output: Output = None,
    ruleset: lineups.Ruleset = None,
    as_json: console.AsJson = False,
) -> None:
    """Give each side's chance to win. No battle is saved."""
    seed = SEED if seed is None else seed
    with opened(context, read_only=True) as library:
        lineup = lineups.lineup_of(library, names, versus, options, ruleset)
    rules, opening = lineup.ruleset, lineup.opening(seed)
    if supports(rules, Uncontested):
        if sweeps:
            raise Refused(f"Nobody wins {rules.name}, so there is no chance to sweep.")
        with console.working("Forecasting"):
            ahead = forecast_events(rules, opening, ProcessPool(0), runs=runs, seed=seed)
        _save(ahead, output)
        _say_events(ahead, as_json)
        return
    axes = [_axis(rules, opening, text) for text in sweeps or ()]
    unsolved = None if runs is not None or axes else why_unsolved(rules, opening)
    exact = runs is None and unsolved is None
    if unsolved is Unsolved.TOO_LARGE:
        console.warn("This battle is too large to solve exactly, so it is simulated.")
    # One solution is quicker to work out here than a process is to start.
    with ProcessPool(0 if exact and not axes else None) as pool, _progress() as progress:
        if axes:
            found: Forecast | Sweep = sweep(rules, opening, axes, pool, progress, runs=runs, seed=seed)
        else:
            found = forecast(rules, opening, pool, runs=runs, seed=seed, progress=progress)
    _save(found, output)
    if isinstance(found, Sweep):
        _say_sweep(found, as_json)
    else:
        _say_forecast(found, as_json)


def study(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET")],
    name: Annotated[str, typer.Argument(metavar="STUDY", help="As in: clay powers.")],
    runs: Annotated[int | None, typer.Option(metavar="N", help="Battles for each pairing.")] = None,
    seed: console.Seed = None,
    output: Output = None,
    as_json: console.AsJson = False,
) -> None:
    """Run one of a ruleset's own studies, and print its ranking."""
    rules = ruleset_named(ruleset)
    asked = study_named(rules, name)
    with ProcessPool() as pool, _progress() as progress:
        found = rank(rules, asked, pool, runs=runs, seed=SEED if seed is None else seed, progress=progress)
    _save(found, output)
    if as_json:
        console.say_json({"exact": False, "runs": found.runs, "wins": {s.subject: s.chance for s in found.standings}})
    else:
        console.say_table([(s.subject, *_chance(s.chance, s.runs)) for s in found.standings])
        console.say("", f"{found.method}.")


def _axis(ruleset: AnyRuleset, opening: Opening, text: str) -> Axis:
    name, equals, values = text.rpartition("=")
    if not equals:
        raise Refused(f"The sweep {quoted(text)} is not written as NAME.KEY=RANGE.")
    return Axis.read(variable_named(ruleset, opening, name.strip()), values)


def _save(found: Finding, output: Path | None) -> None:
    if output is not None:
        save_as(output, figures_csv(found))


def _say_forecast(found: Forecast, as_json: bool) -> None:
    endings = found.endings
    if as_json:

        def by_side(values: Iterable[object]) -> dict[str, object]:
            return dict(zip(found.sides, values, strict=True))

        console.say_json(
            {
                "exact": found.exact,
                "runs": found.runs,
                "method": found.method,
                "wins": by_side(endings.wins),
                "draws": endings.draws,
                "intervals": by_side(map(found.interval, endings.wins)),
                "rounds": mean(endings.rounds),
                "health": by_side(map(mean, endings.health)),
                "losses": by_side(endings.losses),
            }
        )
        return
    rows = [
        (side, *_chance(wins, found.runs), "" if left is None else f"with {left:,.1f} {found.health_noun} left")
        for side, wins, left in zip(found.sides, endings.wins, map(mean, endings.health), strict=True)
    ]
    console.say_table([*rows, ("Nobody", *_chance(endings.draws, found.runs), "")] if endings.draws else rows)
    console.say("", f"{mean(endings.rounds):,.1f} {found.round_noun}s on average. {found.method}.")


def _say_events(found: EventForecast, as_json: bool) -> None:
    if as_json:
        exact = not found.runs and not any(chances.rough for chances in found.chances)
        figures = {chances.key: chances.of for chances in found.chances}
        console.say_json({"exact": exact, "runs": found.runs, "wins": {}, "forecast": figures})
        return
    for chances in filter(lambda chances: chances.of, found.chances):
        console.say(f"{chances.title}, roughly" if chances.rough else chances.title)
        console.say_table([(f"  {name}", f"{percent(chance, 2):>7}") for name, chance in chances.of.items()])
    console.say("", f"{found.method}.")


def _chance(chance: float, runs: int) -> tuple[str, ...]:
    low, high = interval(chance, runs)
    return (f"wins {percent(chance, 2):>7}", *([f"({low:.2%} to {high:.2%})"] if runs else []))


def _say_sweep(found: Sweep, as_json: bool) -> None:
    if as_json:
        runs = sum(cell.runs for cell in found.cells.values())
        cells = [{"at": point, "chance": cell.chance, "runs": cell.runs} for point, cell in found.cells.items()]
        labels = [axis.variable.label for axis in found.axes]
        console.say_json({"exact": not runs, "runs": runs, "side": found.side, "axes": labels, "cells": cells})
        return
    across, *down = found.axes
    rows = [[across.variable.label, *(f"{value:>5}" for value in across.values)]]
    for rest, heading in [((v,), f"{down[0].variable.label} {v}") for v in down[0].values] if down else [((), "Wins")]:
        rows.append([heading, *(f"{_cell(found.cells[value, *rest]):>5}" for value in across.values)])
    console.say_table(rows)
    console.say("", f"The chance that {found.side} wins. {found.method}.")


def _cell(cell: SweepCell) -> str:
    return "–" if cell.chance is None else percent(cell.chance, rough=bool(cell.runs))


@contextmanager
def _progress() -> Iterator[Progress]:
    """Yield a `Progress` that draws a bar, on a terminal only."""
    if not sys.stderr.isatty():
        yield Progress()
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Working out the odds", total=None)
        yield Progress(lambda share: bar.update(task, total=1, completed=share))
