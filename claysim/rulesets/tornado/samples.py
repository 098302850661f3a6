"""The sample grid: small and crowded, so that a tornado is likely to find something."""

from claysim.rulesets.tornado.sheet import PieceKind, PieceSheet

OPTIONS = {"width": "7", "height": "6", "roll_wind": "true"}
PIECES = (
    PieceSheet(name="Dorothy", kind=PieceKind.PLAYER, points=55, x=3, y=4),
    PieceSheet(name="Toto", kind=PieceKind.TOAD, points=40, x=4, y=4),
    PieceSheet(name="Miss Gulch", kind=PieceKind.PLAYER, points=70, airspeeder=True, x=7, y=5),
    PieceSheet(name="Uncle Henry", kind=PieceKind.PLAYER, points=25, x=2, y=2),
    PieceSheet(name="Snag", kind=PieceKind.GREMLIN, x=6, y=1),
    PieceSheet(name="Fidget", kind=PieceKind.GREMLIN, x=1, y=6),
    PieceSheet(name="Big Rock", kind=PieceKind.BIG_ROCK, x=5, y=2),
    PieceSheet(name="Old Stone", kind=PieceKind.MONOLITH, x=7, y=2),
    PieceSheet(name="Storm siren", kind=PieceKind.SIREN, x=4, y=6),
    PieceSheet(name="Big stick", kind=PieceKind.BIG_STICK, x=3, y=1),
    PieceSheet(name="Farmhouse", kind=PieceKind.OTHER, impassable=True, must_exist=True, x=2, y=5),
    PieceSheet(name="Haystack", kind=PieceKind.OTHER, impassable=True, x=6, y=3),
    PieceSheet(name="Cow", kind=PieceKind.OTHER, x=5, y=5),
    PieceSheet(name="Rocking chair", kind=PieceKind.OTHER, throwable=True, x=4, y=3),
    PieceSheet(name="Ruby slippers", kind=PieceKind.OTHER, throwable=True, must_exist=True, x=7, y=4),
)

# These find squares of their own, and leave 6 of the 42 empty.
_MORE = {"Cow": 7, "Haystack": 5, "Rocking chair": 3, "Big stick": 3, "Storm siren": 1, "Snag": 2}
CROWD = (*PIECES, *(sheet.but(x=None, y=None) for sheet in PIECES for _ in range(_MORE.get(sheet.name, 0))))
