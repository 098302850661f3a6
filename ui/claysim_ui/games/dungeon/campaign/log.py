"""A campaign's log of fights and awards."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from claysim.campaigns.dungeon import campaigns
from claysim.campaigns.dungeon.campaign import CampaignEntry
from claysim.library import Library
from claysim.library.battles.battles import Summary
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.core.routes import BattleRoute
from claysim_ui.games.dungeon.campaign.award import open_award
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.lists import PaintedList, paint_lines
from claysim_ui.kit.text import Label

Logged = tuple[CampaignEntry, Summary | None]


def _words(logged: Logged) -> tuple[str, str, str, str]:
    """Return a row's title, the line under it, and its chip with the chip's colour."""
    entry, battle = logged
    parts = [f"{entry.when.astimezone():%d %b %Y, %H:%M}", "" if battle is None else battle.standing]
    if entry.shares:
        parts += [
            f"{sum(share.experience for share in entry.shares):,} experience",
            f"{entry.gold:,} gold",
            entry.treasure,
        ]
    under_way = battle is not None and not battle.finished
    chip = ("Awarded", "good") if entry.shares else ("Under way", "warning") if under_way else ("Not awarded", "accent")
    return entry.title, " · ".join(filter(None, parts)), *chip


def _paint(painter: QPainter, rect: QRectF, logged: Logged) -> None:
    paint_lines(painter, rect.adjusted(12, 6, -12, -6), *_words(logged))


class LogTab(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._loading = model, JobSlot(model.context, self)
        self.list = PaintedList[Logged]("Fights and awards", 54, lambda logged: ". ".join(_words(logged)[:3]), _paint)
        self._empty = Label("Nothing has happened yet. Start a fight under Encounters.", "quiet", wrap=True)
        self._tools = framed(
            row(
                Button("Open the fight", "swords", self._open),
                Button("Experience and treasure", "star", self._award),
                STRETCH,
            )
        )
        self.setLayout(column(framed(column(self._empty, self._tools, (self.list, 1), margin=12), "card")))
        self.setFocusProxy(self.list)
        self.list.entered_row.connect(self._enter)
        model.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        def read(library: Library) -> list[Logged]:
            return [(entry, library.battles.summary(entry.id)) for entry in campaigns.log(library, campaign)]

        async def load() -> None:
            self.list.show_rows(rows := await self._model.context.call(read))
            self._empty.setVisible(not rows)
            self._tools.setVisible(bool(rows))

        campaign = self._model.campaign
        if self.isVisible():
            self._loading.start(load())

    def _enter(self) -> None:
        if (logged := self.list.current) is not None:
            (self._open if logged[1] is not None and not logged[1].finished else self._award)()

    def _open(self) -> None:
        if (logged := self.list.current) is not None and logged[1] is not None:
            self._model.context.go(BattleRoute(logged[0].id))
        else:
            self._model.context.toast("That entry has no fight.")

    def _award(self) -> None:
        if (logged := self.list.current) is not None:
            open_award(self, self._model, logged[0].id)
