"""The forecast as the Lab and the command line show it, worked out or simulated."""

from collections import Counter, defaultdict

import msgspec

from claysim import dice
from claysim.api import Chances, EventForecast, Heat, Roll, RulesRunner, Table, counted
from claysim.rulesets.tornado import days, log
from claysim.rulesets.tornado.forecast import DayForecast, PieceForecast, forecast
from claysim.rulesets.tornado.grid import MOST_TORNADOES, Grid, Square


def event_forecast(grid: Grid, runs: int | None, seed: int) -> EventForecast:
    found = forecast(grid, grid.days) if runs is None else simulated(grid, grid.days, runs, seed)
    span = counted(grid.days, "day")
    fates = {grid.fighters[number].name: fate for number, fate in found.fates.items()}
    rough = runs is None and any(piece.kind.flung and not piece.must_exist for piece in grid.fighters)
    counts = {str(count): chance for count, chance in enumerate(found.tornadoes)}
    method = f"Simulated: {counted(runs, 'run')} of {span}" if runs else f"Worked out for the next {span}"
    return EventForecast(
        method,
        (
            Chances("tornadoes", f"Tornadoes after {span}", counts),
            Chances("struck", "Chance to be struck", {name: fate.struck for name, fate in fates.items()}),
            Chances("lost", "Chance to be lost from the grid", {name: f.lost for name, f in fates.items()}, rough),
        ),
        Heat("Where flung pieces land", grid.width, grid.height, found.heat),
        runs or 0,
    )


def simulated(grid: Grid, span: int, runs: int, seed: int) -> DayForecast:
    """Forecast by playing the real rules many times. An airspeeder's landing counts for the first piece."""
    packed, unpack = msgspec.json.encode(grid), msgspec.json.Decoder(Grid).decode
    numbers = [number for number, piece in enumerate(grid.fighters) if piece.square]
    counts, struck, lost = Counter[int](), Counter[int](), Counter[int]()
    lands: dict[int, dict[Square, float]] = {number: defaultdict(float) for number in numbers}
    for run in range(runs):
        played, face, table = unpack(packed), dice.seeded(seed, run), Table()
        for piece in played.fighters:
            piece.struck = False
        for _ in range(span):
            day = RulesRunner(days.day(played, table))
            while isinstance(day.asks, Roll):
                day.answer(dice.parse(day.asks.dice).roll(face))
        counts[len(played.tornadoes)] += 1
        struck.update(number for number in numbers if played.fighters[number].struck)
        lost.update(number for number in numbers if played.fighters[number].square is None)
        flings = [cue for told in table.take_lines() for cue in told.cues if cue.kind == log.FLING]
        for cue in {cue.fighter: cue for cue in reversed(flings)}.values():
            if not cue.text:
                x, y = cue.spots[1]
                lands[cue.fighter if cue.fighter in lands else numbers[0]][int(x), int(y)] += 1 / runs
    fates = {n: PieceForecast(struck[n] / runs, lost[n] / runs, dict(lands[n])) for n in numbers}
    return DayForecast(span, tuple(counts[count] / runs for count in range(MOST_TORNADOES + 1)), fates)
