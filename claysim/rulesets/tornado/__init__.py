"""Tornado Grid: a weather rule for a grid of pieces, which a referee advances a day at a time."""

from collections.abc import Callable, Mapping, Sequence

from claysim.api import (
    Card,
    Chip,
    Choice,
    Dial,
    Entrant,
    EventForecast,
    Form,
    HasBoard,
    HasRefereeActions,
    Joinable,
    Outcome,
    RefereeAction,
    Refused,
    Ruleset,
    Table,
    Tone,
    Uncontested,
    UpdatesSheets,
    counted,
)
from claysim.rulesets.tornado import days, editing, samples
from claysim.rulesets.tornado.diagram import diagram
from claysim.rulesets.tornado.grid import Grid, Piece, Place, named
from claysim.rulesets.tornado.layout import lay_out
from claysim.rulesets.tornado.report import event_forecast
from claysim.rulesets.tornado.sheet import MOST_POINTS, PieceKind, PieceSheet, Setup, Weather

ICONS = {
    PieceKind.PLAYER: "user",
    PieceKind.TOAD: "toad",
    PieceKind.GREMLIN: "ghost",
    PieceKind.BIG_ROCK: "mountain",
    PieceKind.MONOLITH: "landmark",
    PieceKind.SIREN: "siren",
    PieceKind.BIG_STICK: "wand",
    PieceKind.AIRSPEEDER: "plane",
    PieceKind.OTHER: "box",
}


class TornadoGrid(HasBoard, HasRefereeActions, Joinable, Uncontested, UpdatesSheets, Ruleset[PieceSheet, Setup, Grid]):
    id = "tornado"
    name = "Tornado Grid"
    tagline = "Lay out the grid and let the weather in"
    icon = "tornado"
    colour = "#28435c"
    noun = "piece"
    round_noun = "Day"
    credit = "Tornado Grid: a weather rule proposed in 2003 for the grid of B Nomic."

    sheet = PieceSheet
    options = Setup
    state = Grid

    blank_sheet = PieceSheet(name="New piece", kind=PieceKind.PLAYER)
    sample_sheets = samples.PIECES
    sample_sides = (samples.CROWD,)
    sample_options = samples.OPTIONS
    sample_label = "Raise a gale"

    sole_side = "the weather"
    side_prompts = ("Pieces", "Grid")

    def start(self, entrants: Sequence[Entrant[PieceSheet, Setup]], options: Setup) -> Grid:
        if any(entrant.side for entrant in entrants):
            raise Refused("A grid has no sides. Name all of its pieces together.")
        weather = Weather(wind=options.wind, roll_wind=options.roll_wind, single_roll=options.single_roll)
        grid = Grid([], options.width, options.height, weather, options.days)
        lay_out(grid, [(entrant.name, entrant.sheet) for entrant in entrants])
        return grid

    async def turn(self, state: Grid, table: Table) -> None:
        await days.turn(state, table)

    def outcome(self, state: Grid) -> Outcome | None:
        return Outcome(None, f"Ended after {counted(state.round, 'day')}") if state.over else None

    def bot(self, state: Grid, choice: Choice, face: Callable[[int], int]) -> str:
        return days.DAY if state.round < state.days else days.END

    def cards(self, state: Grid) -> tuple[Card, ...]:
        return tuple(map(_card, state.fighters))

    def dials(self, state: Grid) -> tuple[Dial, ...]:
        scoring = ((number, piece) for number, piece in enumerate(state.fighters) if piece.kind.scores)
        return tuple(Dial(n, "points", "Points", piece.points, -MOST_POINTS, MOST_POINTS) for n, piece in scoring)

    def acts(self, state: Grid) -> tuple[RefereeAction, ...]:
        return editing.acts(state)

    async def intervene(self, state: Grid, act: str, fighter: int | None, form: Form, table: Table) -> None:
        await editing.intervene(state, act, fighter, form, table)

    def join(self, state: Grid, entrant: Entrant[PieceSheet, Setup]) -> None:
        if state.to_go or state.flinging:
            raise Refused("Finish the roll before adding a piece.")
        [piece] = lay_out(state, [(entrant.name, entrant.sheet)])
        if piece.at in state.tornadoes:
            raise Refused(f"{piece.name} starts at {named(piece.at)}, where a tornado stands.")

    def title(self, state: Grid) -> str:
        first, others = [piece.name for piece in state.fighters[:1]], len(state.fighters) - 1
        return f"{first[0]}{f' and {others:,} more' if others else ''} on the grid" if first else "A new grid"

    def subtitle(self, state: Grid) -> str:
        return f"{self.name} · {state.width} × {state.height}"

    def standing(self, state: Grid) -> str:
        tornadoes = ("no tornado", "one tornado", "two tornadoes")[len(state.tornadoes)]
        return f"{state.weather.wind.title()}, {tornadoes}"

    def diagram(self, state: Grid) -> str:
        return diagram(state)

    def forecast(self, state: Grid, runs: int | None, seed: int) -> EventForecast:
        return event_forecast(state, runs, seed)

    def sheets_after(self, state: Grid, sheets: Sequence[PieceSheet]) -> Mapping[int, PieceSheet]:
        pairs = enumerate(zip(sheets, state.fighters, strict=False))
        return {
            number: sheet.but(points=piece.points, airspeeder=piece.airspeeder)
            for number, (sheet, piece) in pairs
            if sheet.kind.scores and piece.kind.scores
        }


def _card(piece: Piece) -> Card:
    on_grid = piece.place == Place.GRID
    return Card(
        name=piece.name,
        side=0,
        icon=ICONS[piece.kind],
        health_label="Points",
        health=piece.points,
        full_health=0,
        chips=(Chip(named(piece.at)) if on_grid else Chip(piece.place.capitalize(), Tone.BAD),),
        out=not on_grid,
    )
