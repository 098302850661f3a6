"""Where each bout is drawn."""

from dataclasses import dataclass, field

from PySide6.QtCore import QRectF

from claysim.library.tournaments import Bout, TournamentView
from claysim_ui.theme.look import look

_BOX, _NARROWEST, _WIDEST, _HEADING, _GAP = 54, 132, 230, 28, 6


@dataclass
class BracketLayout:
    boxes: dict[int, QRectF] = field(default_factory=dict)  # by bout; a bye has none
    headings: dict[int, QRectF] = field(default_factory=dict)  # by round

    @property
    def bounds(self) -> QRectF:
        bounds = QRectF(0, 0, 1, 1)
        for box in self.boxes.values():
            bounds |= box
        return bounds


def lay_out_bracket(view: TournamentView, width: float, height: float) -> BracketLayout:
    return _tree(view, width, height) if view.knockout else _rounds(view, width)


def _tree(view: TournamentView, width: float, height: float) -> BracketLayout:
    """Lay out a knockout. Each bout is midway between those that feed it, and first bouts share the height."""
    places, rounds, link = BracketLayout(), view.bouts[-1].round, look.px(22)
    across = min(max((width + link) / rounds - link, look.px(_NARROWEST)), look.px(_WIDEST))
    leaves = sum(not bout.bye and not _fed_by(view, bout) for bout in view.bouts)
    box, top = look.px(_BOX), look.px(_HEADING)
    pitch = min(max((height - top - box) / max(leaves - 1, 1), box + look.px(_GAP)), box * 2)
    free = iter(range(leaves))

    def place(bout: Bout) -> float:
        above = [place(feeder) for feeder in _fed_by(view, bout)]
        y = sum(above) / len(above) if above else top + next(free) * pitch
        places.boxes[bout.number] = QRectF(round((bout.round - 1) * (across + link)), round(y), round(across), box)
        return y

    place(view.bouts[-1])
    places.headings = {n + 1: QRectF(n * (across + link), 0, across, top - 6) for n in range(rounds)}
    return places


def _fed_by(view: TournamentView, bout: Bout) -> list[Bout]:
    return [view.bouts[feeder] for feeder in bout.feeders if not view.bouts[feeder].bye]


def _rounds(view: TournamentView, width: float) -> BracketLayout:
    """Lay out a round robin: a column for each round, in as many rows as it takes."""
    places, gap = BracketLayout(), look.px(14)
    columns = max(int((width + gap) // (look.px(_NARROWEST + 10) + gap)), 1)
    across = min((width + gap) / columns - gap, look.px(_WIDEST))
    box, top, pitch = look.px(_BOX), look.px(_HEADING), look.px(_BOX + _GAP)
    band = top + max(map(len, view.rounds.values())) * pitch + gap
    for round_number, bouts in view.rounds.items():
        down, along = divmod(round_number - 1, columns)
        x, y = round(along * (across + gap)), down * band
        places.headings[round_number] = QRectF(x, y, across, top - 6)
        places.boxes |= {bout.number: QRectF(x, y + top + n * pitch, int(across), box) for n, bout in enumerate(bouts)}
    return places
