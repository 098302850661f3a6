"""The end of a game: each creature's fate, its kills and its level."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from claysim.campaigns.clay.results import PlayerResult
from claysim.text import counted
from claysim_ui.games.clay.figure import ClayFigure, Mood, paint_portrait
from claysim_ui.kit.layouts import STRETCH, clear, column, framed, row, scrolled
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Label


class ResultsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[QFrame] = []
        self._list = column(gap=6)
        self.setAccessibleName("Results")
        self.setLayout(column(scrolled(framed(column(self._list, STRETCH, gap=0)))))

    def show_results(self, results: Sequence[PlayerResult]) -> None:
        clear(self._list)
        self.rows = [_row(result) for result in results]
        for each in self.rows:
            self._list.addWidget(each)


def _row(result: PlayerResult) -> QFrame:
    figure = ClayFigure.of_sheet(result.before)
    figure = replace(figure, colour=result.player.colour, mood=Mood.HAPPY if result.survived else Mood.DAZED)
    name, kills = result.player.name, counted(result.player.kills, "kill")
    progress = (
        Label(f"★ {result.progress}", "strong", wrap=True)
        if result.levelled
        else Label(result.progress, "quiet", wrap=True)
    )
    heading = row((Label(name, "strong", wrap=True), 1), Label(kills, "strong"))
    words = column(heading, Label(result.fate, "quiet", wrap=True), progress, gap=0)
    frame = framed(
        row(Picture(52, partial(paint_portrait, figure=figure)), (words, 1), gap=10, margin=(8, 6, 12, 6)), "card"
    )
    frame.setAccessibleName(f"{name}: {result.fate}. {kills}. {result.progress}")
    return frame
