"""The card beside the log."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy

from claysim.analysis.advice_cache import CachedAdvice
from claysim.analysis.coach import Advice
from claysim.analysis.side_odds import margin, round_of, round_starts
from claysim.analysis.simulation import interval
from claysim.analysis.verdict import Verdict
from claysim.library.battles.views import View, round_name
from claysim.text import counted
from claysim_ui.kit.layouts import column, framed
from claysim_ui.kit.text import Label, announce
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.side_trend import SharesPoint, SideTrend
from claysim_ui.widgets.charts.trend import Point, Trend

_MOST_POINTS = 200


class _WordsArea(QScrollArea):
    """Is as high as its label, and scrolls if the window leaves it less."""

    def __init__(self, words: Label) -> None:
        super().__init__(widgetResizable=True)
        self._words = words
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setWidget(framed(column(words), "scrolled"))

    def sizeHint(self) -> QSize:
        return QSize(0, self._words.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), look.px(40)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()


class CoachPanel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Coach")
        self._room = 0
        self.trend, self.words = Trend(), Label("", "quiet", wrap=True)
        self.sides = SideTrend()
        self.words.setContentsMargins(10, 0, 10, 4)
        self._area = _WordsArea(self.words)
        self.setLayout(column(self.trend, self.sides, self._area, gap=4, margin=(8, 6, 8, 8)))
        self._area.hide()
        self.show_every_side(False)

    def show_every_side(self, every: bool) -> None:
        """Choose between the chart of the first side's chance and that of every side's."""
        self.trend.setVisible(not every)
        self.sides.setVisible(every)

    def show_shares(self, view: View, entries: Sequence[CachedAdvice], position: int, review: str) -> None:
        """Chart the start of each round and the latest figures. Those stay up until newer ones are ready."""
        known = [(entry, entry.advice) for entry in entries if entry.advice is not None and entry.advice.shares]
        points = {
            entry.moment.position: SharesPoint(
                entry.moment.position, round_name(round_of(entry)), advice.shares, bool(advice.runs)
            )
            for entry, advice in known
        }
        charted = {entry.moment.position for entry in round_starts(entries)} | set(list(points)[-1:])
        now = max((key for key in points if key <= position), default=None)
        colours = view.scene.colours
        sides = [(name, QColor(colours.get(side) or look.side(side))) for side, name in enumerate(view.sides)]
        self.sides.show_points(sides, [points[key] for key in points if key in charted], points.get(now or -1))
        runs = next((advice.runs for entry, advice in known if entry.moment.position == now), 0)
        method = f"{counted(runs, 'simulated game')}: ±{margin(runs) * 100:.0f} points" if runs else "Simulating…"
        shown_round = next((round_of(entry) for entry in reversed(entries) if entry.moment.position <= position), 0)
        if now is not None and points[now].label != round_name(shown_round):
            method = f"As of {points[now].label.lower()}. {method}"  # the simulations have fallen behind the game
        self._say(f"Simulated. {review}" if review else method, aloud=bool(review))
        self.fit(self._room)

    def show_advice(
        self, side: str, entries: Sequence[CachedAdvice], position: int, verdict: Verdict | None, noun: str
    ) -> None:
        """A moment halfway through a cast is only drawn while it is the one on show."""
        known = [entry for entry in entries if _drawn(entry, position)]
        now = next((entry for entry in reversed(known) if entry.moment.position <= position), None)
        every = ceil(len(known) / _MOST_POINTS) or 1
        drawn = [entry for place, entry in enumerate(known) if place % every == 0 or entry is now or entry is known[-1]]
        # An old figure does not stand in for one that is still being worked out.
        judged = any(entry.moment.position == position and entry.advice for entry in reversed(entries))
        points = [_point(entry, entry is entries[0], noun) for entry in drawn]
        self.trend.show_points(f"{side} to win", points, _point(now, False, noun) if now and judged else None)
        if verdict is not None:
            self._say("\n".join(filter(None, (verdict.on_dice, verdict.on_choices))))
        else:
            self._say(_method(now.advice) if now and now.advice else "")

    def fit(self, room: int) -> None:
        """With very little, the chart gives way to any words, and only its figure stays."""
        self._room = room
        cramped = room < look.px(540) and bool(self.words.text())
        self.trend.setFixedHeight(look.px(132 if room > look.px(620) else 38 if cramped else 96))
        self.sides.setFixedHeight(
            self.sides.legend_height + look.px(70 if room > look.px(620) else 0 if cramped else 34)
        )

    def _say(self, text: str, *, aloud: bool = True) -> None:
        if text != self.words.text():
            self.words.setText(text)
            self._area.setVisible(bool(text))
            self._area.updateGeometry()
            self.fit(self._room)
            announce(self, text if aloud else "")


def _method(advice: Advice) -> str:
    if not advice.runs:
        return ""
    low, high = interval(advice.chance or 0, advice.runs)
    return f"{advice.unsolved}. Simulated from {counted(advice.runs, 'battle')}: between {low:.0%} and {high:.0%}."


def _drawn(entry: CachedAdvice, position: int) -> bool:
    known = entry.advice is not None and entry.advice.chance is not None
    return known and (not entry.moment.amid_dice or entry.moment.position == position)


def _point(entry: CachedAdvice, first: bool, noun: str) -> Point:
    assert entry.advice is not None
    label = "At the start" if first else round_name(entry.moment.round, noun)
    return Point(entry.moment.position, label, entry.advice.chance or 0, bool(entry.advice.runs))
