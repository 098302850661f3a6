"""The standings in full, and the race for the title beside the bracket."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from claysim.analysis.forecast import percent
from claysim.analysis.title import TitleChances
from claysim.library.tournaments import TournamentView
from claysim.library.tournaments.sections import table_of
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.pictures import Picture, badge
from claysim_ui.kit.text import Label
from claysim_ui.widgets.text_table import TextCell, TextColumn, TextTable

_WIDTHS = {"#": 40, "Name": 0, "Won": 52, "Drawn": 66, "Lost": 54, "Reached": 120, "Points": 66, "Margin": 72}
_WIDTHS |= {"Elo": 58, "±": 50, "Placed": 0}
_SPARE = ("Drawn", "Margin", "Elo", "±")  # hidden in a narrow window


def _cell(heading: str, text: str) -> TextCell:
    if heading == "±":
        return TextCell(text, {"+": "good", "-": "bad"}.get(text[0], "quiet"))
    return TextCell(text, "quiet" if heading in ("#", "Placed") else "text", strong=heading == "Name")


def _chance(entrant: int, chances: TitleChances | None) -> TextCell:
    if chances is None:
        return TextCell("")
    if entrant not in chances.of:
        return TextCell("Out", "quiet")
    chance = chances.of[entrant]
    rough = not chances.exact and len(chances.of) > 1
    best = max(chances.of.values())
    return TextCell(percent(chance, 1 if best < 0.1 else 0, rough=rough), bar=chance / best)


class Standings(TextTable):
    def __init__(self) -> None:
        super().__init__("Standings", 32)

    def show_view(self, view: TournamentView, chances: TitleChances | None) -> None:
        grid = table_of(view)
        columns = [TextColumn(each, _WIDTHS[each], each in _SPARE) for each in grid.headings]
        rows = [
            [*map(_cell, grid.headings, row), _chance(standing.entrant, chances)]
            for standing, row in zip(view.standings, grid.rows, strict=True)
        ]
        self.fill([*columns, TextColumn("Chance of the title", 160)], rows)


class Race(QFrame):
    """The card that lists who can still win the title, and at the end who did."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.table, self._heading = TextTable("Chance of the title", 28), Label("", "capitals")
        self.table.horizontalHeader().hide()
        self.table.setSelectionMode(TextTable.SelectionMode.NoSelection)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._winner = Label("", "heading", wrap=True)
        self._winner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._winner.setMinimumWidth(40)
        cup = row(STRETCH, Picture(56, badge("trophy", "warning")), STRETCH)
        self._podium = framed(column(cup, self._winner, margin=8))
        self.setLayout(column(row(10, self._heading, gap=0), self._podium, (self.table, 1), margin=(6, 16, 10, 10)))

    def show_view(self, view: TournamentView, chances: TitleChances | None) -> None:
        self._heading.setText("Champion" if view.finished else "Chance of the title")
        self._podium.setVisible(view.finished)
        self._winner.setText(", ".join(view.champions))
        if view.finished:
            placed = (each for each in view.standings if each.place > 1)
            rows = [[TextCell(str(each.place), "quiet"), TextCell(each.name, strong=True)] for each in placed]
            self.table.fill([TextColumn("Place", 40), TextColumn("Name")], rows)
            return
        known = {} if chances is None else chances.of
        ranked = sorted(known, key=lambda entrant: (-round(known[entrant], 6), entrant))
        rows = [[TextCell(view.names[entrant], strong=True), _chance(entrant, chances)] for entrant in ranked]
        self.table.fill([TextColumn("Name"), TextColumn("Chance", 112)], rows)
