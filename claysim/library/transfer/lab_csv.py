"""The Lab's results as CSV: one figure a row, unrounded."""

from collections.abc import Iterator

from claysim.analysis.forecast import Forecast
from claysim.analysis.ranking import Ranking
from claysim.analysis.simulation import interval
from claysim.analysis.sweep import Sweep
from claysim.engine.event_forecast import EventForecast
from claysim.exchange import delimited

Finding = Forecast | Sweep | Ranking | EventForecast
_Row = tuple[str | int | float, ...]

_CHANCE = ("chance", "low", "high", "method", "runs")


def figures_csv(finding: Finding) -> bytes:
    if isinstance(finding, Forecast):
        rows = _forecast(finding)
    elif isinstance(finding, EventForecast):
        rows = _events(finding)
    else:
        rows = _sweep(finding) if isinstance(finding, Sweep) else _ranking(finding)
    return delimited.written([[_cell(value) for value in row] for row in rows], ",")


def _forecast(found: Forecast) -> Iterator[_Row]:
    endings, runs = found.endings, found.runs
    yield ("figure", "side", "value", *_CHANCE)
    for side, chance in zip(found.sides, endings.wins, strict=True):
        yield ("wins", side, "", *_chance(chance, runs))
    yield ("draw", "", "", *_chance(endings.draws, runs))
    runs = runs or found.sampled
    for side, losses in zip(found.sides, endings.losses, strict=True):
        yield ("mean fighters out", side, losses, "", "", "", *_chance(0, runs)[3:])
    for round, chance in sorted(endings.rounds.items()):
        yield ("ends in round", "", round, *_chance(chance, runs))
    for side, healths in zip(found.sides, endings.health, strict=True):
        for health, chance in sorted(healths.items()):
            yield ("wins with health", side, health, *_chance(chance, runs))


def _sweep(found: Sweep) -> Iterator[_Row]:
    yield (*(axis.variable.label for axis in found.axes), "side", *_CHANCE)
    for point, cell in found.cells.items():
        figures = ("", "", "", cell.refusal, "") if cell.chance is None else _chance(cell.chance, cell.runs)
        yield (*point, found.side, *figures)


def _ranking(found: Ranking) -> Iterator[_Row]:
    yield ("rank", "subject", *_CHANCE)
    for place, standing in enumerate(found.standings, 1):
        yield (place, standing.subject, *_chance(standing.chance, standing.runs))


def _events(found: EventForecast) -> Iterator[_Row]:
    def figure(chance: float, rough: bool) -> _Row:
        return (chance, "", "", "estimated", 0) if rough else _chance(chance, found.runs)

    yield ("figure", "subject", *_CHANCE)
    for chances in found.chances:
        for subject, chance in chances.of.items():
            yield (chances.key, subject, *figure(chance, chances.rough))
    for (x, y), amount in sorted(found.heat.at.items()) if found.heat is not None else ():
        yield ("heat", f"({x}, {y})", *figure(min(amount, 1), not found.runs))


def _chance(chance: float, runs: int) -> _Row:
    return (chance, *interval(chance, runs), "simulated" if runs else "exact", runs)


def _cell(value: str | int | float) -> str:
    if isinstance(value, str):
        return delimited.as_text(value)
    return f"{value:.10g}" if isinstance(value, float) else str(value)
