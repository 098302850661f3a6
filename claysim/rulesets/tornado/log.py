"""The log lines of a grid, and their cues."""

from collections.abc import Sequence

from claysim.api import Caption, Change, Cue, Line, Span, Strong, Throw, faces, line, who
from claysim.rulesets.tornado.grid import MOST_TORNADOES, Grid, Piece, Place, Square, named
from claysim.rulesets.tornado.sheet import Wind

# What a stage can act out.
TOUCHDOWN, LIFT, SPIN, FLING, VANISH = "touchdown", "lift", "spin", "fling", "vanish"

FATES = {
    Place.LIMBO: "goes to Limbo",
    Place.HIDING: "goes into Hiding",
    Place.REMOVED: "is removed from the grid",
    Place.DESTROYED: "is destroyed",
}


def prospect(grid: Grid) -> str:
    count, weather = len(grid.tornadoes), grid.weather
    if weather.roll_wind:
        return f"It was {weather.wind.title()}{'' if weather.wind == Wind.GALE else '. A tornado needs Gale Force'}"
    if weather.wind != Wind.GALE:
        return "A tornado will die down" if count else "Only Gale Force brings tornadoes"
    if count == MOST_TORNADOES:
        return "Two is the limit, until the wind drops"
    return f"A tornado: 1 chance in {36 if count and not weather.single_roll else 6}"


def wind_rolled(wind: Wind, throw: Throw) -> Line:
    return line("The wind", faces(throw), "is", Strong(wind.title()), quiet=True)


def dies_down(grid: Grid, eye: Square | None) -> Line:
    wind, rolled = grid.weather.wind.title(), grid.weather.roll_wind
    news = "no tornado forms" if eye is None else f"the tornado at {named(eye)} dies down"
    return line(
        f"{wind}: {news}",
        captions=(Caption(wind, 0),),
        cues=() if eye is None else (Cue(LIFT, spots=(eye,)),),
        laid=None if rolled else (),
        quiet=eye is None,
    )


def no_tornado(grid: Grid, throws: Sequence[Throw]) -> Line:
    full = len(grid.tornadoes) == MOST_TORNADOES
    news = "two tornadoes is the limit" if full else "no new tornado" if grid.tornadoes else "no tornado"
    cues = (Cue(SPIN),) if grid.tornadoes else ()
    captions = (Caption(news.capitalize(), 0),)
    return line("Gale Force", *map(faces, throws), news, captions=captions, cues=cues, quiet=True)


def forms(throws: Sequence[Throw]) -> Line:
    return line("Gale Force", *map(faces, throws), Strong("a tornado forms"))


def touches_down(eye: Square, throws: Sequence[Throw]) -> Line:
    caption = Caption(f"Tornado at {named(eye)}", 0)
    words = ("It touches down", *map(faces, throws), "at") if throws else ("Referee: a tornado touches down at",)
    return line(*words, Strong(named(eye)), captions=(caption,), cues=(Cue(TOUCHDOWN, spots=(eye,)),))


def goes(grid: Grid, piece: Piece, points: int | None = None) -> Line:
    loss: tuple[Span, ...] = () if points is None else ("and loses points", Change(points, piece.points))
    return line(who(piece), FATES[piece.place], *loss, cues=(Cue(VANISH, grid.number(piece), spots=(piece.at,)),))


def unmoved(piece: Piece) -> Line:
    return line(who(piece), "is not affected")


def stays_put(piece: Piece) -> Line:
    return line(who(piece), "stays put: it must exist, and has no legal square to come to rest on")


def drawn_again(grid: Grid, piece: Piece, square: Square, throw: Throw, legal: int) -> Line:
    again = f"It must exist, so a legal square is drawn from {legal}"
    return line(who(piece), faces(throw), f"would land at {named(square)}, {_why_not(grid, piece, square)}. {again}")


def flung(grid: Grid, piece: Piece, eye: Square, square: Square, throw: Throw) -> Line:
    how, lost = "is thrown" if piece.throwable else "is moved", piece.place == Place.DESTROYED
    where = f"to {named(square)}" + (f", {_why_not(grid, piece, square)}, and" if lost else "")
    fate = Strong("is destroyed") if lost else "into the other tornado" if square in grid.tornadoes else ""
    cue = Cue(FLING, grid.number(piece), spots=(eye, square), text="lost" if lost else "")
    return line(who(piece), how, faces(throw), where, fate, cues=(cue,))


def referee(*spans: Span, cues: tuple[Cue, ...] = ()) -> Line:
    return line("Referee:", *spans, cues=cues)


def _why_not(grid: Grid, piece: Piece, square: Square) -> str:
    other = grid.blocked(piece).get(square)
    return "off the grid" if other is None else f"where {other.name} stands"
