"""The rules of a day."""

from claysim.api import Kind, Move, Table, Takes, Throw
from claysim.rulesets.tornado import log
from claysim.rulesets.tornado.grid import MOST_TORNADOES, Grid
from claysim.rulesets.tornado.sheet import Wind
from claysim.rulesets.tornado.strike import WEATHER, strike_square

DAY, DAYS, WAIT, END = "day", "days", "wait", "end"
MOST_AT_ONCE = 365


def moves(grid: Grid) -> tuple[Move, ...]:
    return (
        Move(DAY, "Next day", "Roll the weather", "N"),
        Move(DAYS, "Many days", "All in one step", "M", takes=Takes(Kind.NUMBER, "how many?", "7", 1, MOST_AT_ONCE)),
        Move(WAIT, "Next tornado", "Play until one forms", "U", "" if grid.tornado_can_form else "None can form"),
        Move(END, "End", "Points go to the sheets", "Q"),
    )


async def turn(grid: Grid, table: Table) -> None:
    """Ask how many days pass, or play one of them. Each day is a turn, so it has its own heading in the log."""
    if grid.to_go:
        before = len(grid.tornadoes)
        await day(grid, table)
        grid.to_go = 0 if grid.until_tornado and len(grid.tornadoes) > before else grid.to_go - 1
    else:
        wind = "the wind is rolled" if grid.weather.roll_wind else grid.weather.wind.title()
        prompt = f"Day {grid.round + 1}: {wind}"
        move, days = await table.decide(moves(grid), by=WEATHER, prompt=prompt, note=log.prospect(grid))
        grid.over, grid.to_go = move == END, {DAY: 1, WAIT: MOST_AT_ONCE, END: 0}.get(move, int(days or 0))
        grid.until_tornado = move == WAIT
    grid.round += bool(grid.to_go)


async def day(grid: Grid, table: Table) -> None:
    async def roll(sides: int, purpose: str) -> Throw:
        return await table.roll(f"1d{sides}", by=WEATHER, purpose=purpose, together=True)

    if grid.weather.roll_wind:
        throw = await roll(6, "the wind")
        grid.weather = grid.weather.but(wind=grid.weather.wind.after(throw.total))
        table.tell(log.wind_rolled, grid.weather.wind, throw)
    if grid.weather.wind != Wind.GALE:
        table.tell(log.dies_down, grid, grid.tornadoes.pop(0) if grid.tornadoes else None)
        return
    throws = [await roll(6, "a tornado")]
    if throws[0].total == 1 and len(grid.tornadoes) == 1 and not grid.weather.single_roll:
        throws.append(await roll(6, "a second tornado"))
    if throws[-1].total != 1 or len(grid.tornadoes) == MOST_TORNADOES:
        table.tell(log.no_tornado, grid, throws)
        return
    table.tell(log.forms, throws)
    across, up = await roll(grid.width, "the tornado's x"), await roll(grid.height, "the tornado's y")
    grid.tornadoes.append(eye := (across.total, up.total))
    table.tell(log.touches_down, eye, (across, up))
    await strike_square(grid, eye, table)
