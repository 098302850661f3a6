"""What an experiment found, as cards of charts."""

from collections.abc import Mapping

from PySide6.QtCore import QBuffer, QIODevice, QPoint
from PySide6.QtGui import QImage, QRegion
from PySide6.QtWidgets import QWidget

from claysim.analysis.forecast import Forecast, mean
from claysim.analysis.sweep import Sweep
from claysim.engine.event_forecast import EventForecast
from claysim.library.transfer.lab_csv import Finding
from claysim_ui.kit.layouts import STRETCH, Part, column, framed, row
from claysim_ui.kit.paint import painting
from claysim_ui.kit.text import Elided, Label
from claysim_ui.pages.lab.experiment_editor import Experiment
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.heat_map import HeatMap
from claysim_ui.widgets.charts.histogram import Histogram, binned
from claysim_ui.widgets.charts.shares import ChanceBar, Shares
from claysim_ui.widgets.charts.squares import Squares

_MOST_HEALTHS, _FEW = 4, 3
_PICTURE_SCALE, _PICTURE_MARGIN = 2, 20


class Report(QWidget):
    def __init__(self, experiment: Experiment, finding: Finding) -> None:
        super().__init__()
        self.title, self.finding = experiment.title, finding
        rough = not isinstance(finding, Sweep) and finding.runs
        said = (finding.method + (", with 95% intervals" if rough else ""), experiment.setting)
        self.method = Label(" · ".join(filter(None, said)), "quiet", wrap=True)
        head = column(Elided(self.title, "heading"), self.method, gap=2)
        self.setLayout(column(head, *_charts(finding), gap=10))

    def picture(self) -> bytes:
        """A PNG, twice as fine as the screen's points."""
        if (focused := self.focusWidget()) is not None:
            focused.clearFocus()
        size = self.rect().adjusted(0, 0, 2 * _PICTURE_MARGIN, 2 * _PICTURE_MARGIN).size()
        image = QImage(size * _PICTURE_SCALE, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_SCALE)
        image.fill(look.colour("page"))
        with painting(image) as painter:
            self.render(painter, QPoint(_PICTURE_MARGIN, _PICTURE_MARGIN), QRegion(), QWidget.RenderFlag.DrawChildren)
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())


def _charts(finding: Finding) -> list[Part]:
    if isinstance(finding, Forecast):
        return _forecast(finding)
    if isinstance(finding, EventForecast):
        return _events(finding)
    if isinstance(finding, Sweep):
        return [(_card(HeatMap(finding)), 1)]
    ranks = [ChanceBar(f"{n}. {s.subject}", s.chance, s.runs) for n, s in enumerate(finding.standings, 1)]
    return [_card(_caption("Share of battles won"), Shares("Share of battles won", ranks)), STRETCH]


def _forecast(found: Forecast) -> list[Part]:
    endings = found.endings
    # With one fighter a side, those who fall are just the battles lost.
    teams = found.fighters > len(found.sides)
    shares = [
        ChanceBar(name, endings.wins[side], found.runs, side, f"{endings.losses[side]:.1f} fallen" if teams else "")
        for side, name in enumerate(found.sides)
    ]
    if endings.draws:
        shares.append(ChanceBar("Nobody", endings.draws, found.runs, "quiet"))
    winners = sorted(range(len(found.sides)), key=lambda side: -endings.wins[side])[:_MOST_HEALTHS]
    healths = [
        (_histogram(found.sides[side], endings.health[side], side), 1)
        for side in sorted(winners)
        if mean(endings.health[side]) is not None
    ]
    pairs = [(row(*healths[at : at + 2], gap=16), 1) for at in range(0, len(healths), 2)]
    rounds = _histogram(f"Length in {found.round_noun}s", endings.rounds, "focus")
    cards: list[Part] = [_card(_caption("Chance to win"), Shares("Chance to win", shares)), (_card(rounds), 1)]
    if pairs:
        cards.append((_card(_caption(f"{found.health_noun.capitalize()} left to the winner"), *pairs), len(pairs)))
    return cards


def _events(found: EventForecast) -> list[Part]:
    cards: list[Part] = []
    for chances in filter(lambda chances: chances.of, found.chances):
        title = f"{chances.title}, roughly" if chances.rough else chances.title
        # Where all have one chance, a row for each would say nothing more.
        alike = len(chances.of) > _FEW and len(set(chances.of.values())) == 1
        named = [("Each", max(chances.of.values()))] if alike else chances.of.items()
        cards.append(_card(_caption(title), Shares(title, [ChanceBar(name, of, found.runs) for name, of in named])))
    if found.heat is not None:
        cards.insert(1, _card(_caption(found.heat.title), Squares(found.heat)))
    return [*cards, STRETCH]


def _histogram(title: str, chances: Mapping[int, float], colour: str | int) -> Histogram:
    chart = Histogram(title, colour)
    chart.show_bins(binned(chances))
    chart.set_summary(f"Mean {mean(chances):,.1f}")
    return chart


def _caption(text: str) -> Label:
    label = Label(text, "capitals")
    label.setContentsMargins(6, 6, 0, 0)
    return label


def _card(*parts: Part) -> QWidget:
    return framed(column(*parts, gap=2, margin=(10, 8, 10, 8)), "card")
