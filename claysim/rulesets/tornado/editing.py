"""What the referee can do to a grid between days. Each is a step in the log."""

from claysim.api import Cue, Form, RefereeAction, Refused, Strong, Table, distinct_names, quoted, who
from claysim.rulesets.tornado import log
from claysim.rulesets.tornado.grid import MOST_TORNADOES, Grid, Piece, Place, Square, named
from claysim.rulesets.tornado.layout import lay_out
from claysim.rulesets.tornado.sheet import PieceForm, PieceKind, Size, Weather, Where
from claysim.rulesets.tornado.strike import strike, strike_square

PLACE, MOVE, EDIT = "place", "move", "edit"
WEATHER, RESIZE, RAISE, LIFT, HALT = "weather", "resize", "raise", "lift", "halt"
SENDINGS = {Place.LIMBO: "Send to Limbo", Place.HIDING: "Send into Hiding", Place.REMOVED: "Remove"}


def acts(grid: Grid) -> tuple[RefereeAction, ...]:
    if grid.to_go or grid.flinging:
        return (RefereeAction(HALT, "Stop after today"),) if grid.to_go > 1 else ()
    pieces = list(enumerate(grid.fighters))
    kept = [(number, piece) for number, piece in pieces if piece.place != Place.DESTROYED]
    on_grid, away = (tuple(n for n, piece in kept if bool(piece.square) == wanted) for wanted in (True, False))
    for_pieces = [
        RefereeAction(MOVE, "Move", Where(), on_grid),
        RefereeAction(MOVE, "Bring back", Where(), away),
        *(RefereeAction(EDIT, "Edit", piece.form(), (number,)) for number, piece in kept),
        *(
            RefereeAction(place, label, fighters=tuple(number for number, piece in kept if piece.place != place))
            for place, label in SENDINGS.items()
        ),
    ]
    oldest = grid.tornadoes[:1]
    return (
        RefereeAction(PLACE, "Place a piece", PieceForm(name="Player", kind=PieceKind.PLAYER)),
        RefereeAction(WEATHER, "Set the weather", grid.weather),
        RefereeAction(RESIZE, "Resize the grid", Size(width=grid.width, height=grid.height)),
        *([RefereeAction(RAISE, "Touch a tornado down", Where())] if len(grid.tornadoes) < MOST_TORNADOES else []),
        *(RefereeAction(LIFT, "Take a tornado away", Where(x=x, y=y)) for x, y in oldest),
        *(act for act in for_pieces if act.fighters),
    )


async def intervene(grid: Grid, act: str, fighter: int | None, form: Form, table: Table) -> None:
    if act == HALT:
        grid.to_go = 1
        table.tell(log.referee, "today is the last of these days")
        return
    grid.flinging, grid.drawn = True, False
    match form, fighter:
        case Weather(), _:
            _set_weather(grid, form, table)
        case Size(), _:
            _resize(grid, form, table)
        case PieceForm(), None:
            await _place(grid, form, table)
        case PieceForm(), int():
            await _edit(grid, fighter, form, table)
        case Where(), int():
            await _move(grid, grid.fighters[fighter], (form.x, form.y), table)
        case Where(), None if act == RAISE:
            await _raise(grid, (form.x, form.y), table)
        case Where(), None:
            _lift(grid, (form.x, form.y), table)
        case _, int():
            grid.fighters[fighter].place = place = Place(act)
            table.tell(log.referee, who(grid.fighters[fighter]), log.FATES[place])
    grid.flinging = False


def _set_weather(grid: Grid, weather: Weather, table: Table) -> None:
    before, grid.weather = grid.weather, weather
    rolled = "and is rolled each day" if weather.roll_wind else "and stays so" if before.roll_wind else ""
    table.tell(log.referee, "the wind is", Strong(weather.wind.title()), rolled)
    if weather.single_roll != before.single_roll:
        table.tell(log.referee, f"a second tornado takes {'one roll' if weather.single_roll else 'two rolls'}")


def _resize(grid: Grid, size: Size, table: Table) -> None:
    grid.width, grid.height = size.width, size.height
    things = [(piece.name, piece.square) for piece in grid.fighters] + [("A tornado", eye) for eye in grid.tornadoes]
    for name, square in things:
        if square is not None and not grid.holds(square):
            raise Refused(f"{name} is at {named(square)}, outside {size.width} × {size.height}. Clear that edge first.")
    table.tell(log.referee, f"the grid is {size.width} × {size.height}")


async def _place(grid: Grid, form: PieceForm, table: Table) -> None:
    [name] = distinct_names([form.name], [piece.name for piece in grid.fighters])
    [piece] = lay_out(grid, [(name, form)])
    table.tell(log.referee, who(piece), f"is placed at {named(piece.at)}")
    await strike(grid, piece, table)


async def _edit(grid: Grid, fighter: int, form: PieceForm, table: Table) -> None:
    old = grid.fighters[fighter]
    if any(other is not old and other.name.casefold() == form.name.casefold() for other in grid.fighters):
        raise Refused(f"Another piece is called {quoted(form.name)}.")
    piece = grid.fighters[fighter] = Piece.of(form, form.name, (form.x or old.at[0], form.y or old.at[1]))
    piece.place, piece.struck = Place.GRID if form.x and form.y else old.place, old.struck
    if piece.square is not None:
        grid.check(piece.at, piece)
    before, after = old.form(), piece.form()
    changed = (key for key in after.slots() if after.shows(key) and after.cell(key) != before.cell(key))
    changes = ", ".join(f"{after.label(key).lower()} {after.cell(key)}" for key in changed)
    table.tell(log.referee, who(old), f"is edited: {changes or 'no change'}")
    await strike(grid, piece, table)


async def _move(grid: Grid, piece: Piece, square: Square, table: Table) -> None:
    grid.check(square, piece)
    words = f"moves from {named(piece.at)} to" if piece.square else "comes back at"
    piece.at, piece.place = square, Place.GRID
    table.tell(log.referee, who(piece), f"{words} {named(square)}")
    await strike(grid, piece, table)


async def _raise(grid: Grid, eye: Square, table: Table) -> None:
    grid.check(eye)
    grid.tornadoes.append(eye)
    table.tell(log.touches_down, eye, ())
    await strike_square(grid, eye, table)


def _lift(grid: Grid, eye: Square, table: Table) -> None:
    if eye not in grid.tornadoes:
        raise Refused(f"There is no tornado at {named(eye)}.")
    grid.tornadoes.remove(eye)
    table.tell(log.referee, f"the tornado at {named(eye)} is taken away", cues=(Cue(log.LIFT, spots=(eye,)),))
