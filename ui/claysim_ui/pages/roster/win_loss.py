"""The panel that lists a sheet's latest battles and their results."""

from functools import partial

from PySide6.QtWidgets import QWidget

from claysim.library.battles.win_loss import SheetRecord
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleRoute, BattlesRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, clear, column, row
from claysim_ui.kit.text import Elided, Label

_LATEST = 4


class WinLossPanel(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._sheet = context, ""
        self._record: SheetRecord | None = None
        self.tally, self._lines = Elided("", "strong"), column(gap=0)
        self._none = Label("None yet. Each one is listed here once it has begun.", "quiet", wrap=True)
        self.all = Button("", does=lambda: context.go(BattlesRoute(of_sheet=self._sheet)), role="link")
        self.setLayout(
            column(
                Label("Battles", "capitals"), row((self.tally, 1), self.all), self._none, self._lines, STRETCH, gap=4
            )
        )

    def show_record(self, sheet_id: str, record: SheetRecord) -> None:
        if (sheet_id, record) == (self._sheet, self._record):
            return
        self._sheet, self._record = sheet_id, record
        self.tally.setText(record.tally)
        self.tally.setVisible(bool(record.tally))
        self._none.setVisible(not record.battles)
        self.all.relabel(f"See all {len(record.battles):,}")
        self.all.setVisible(len(record.battles) > _LATEST)
        clear(self._lines)
        for summary, result in record.battles[:_LATEST]:
            opener = Button("Open", does=partial(self._context.go, BattleRoute(summary.id)), role="link")
            opener.setAccessibleName(f"Open {summary.title}")
            self._lines.addLayout(row((Elided(f"{result.capitalize()} · {summary.title}", "quiet"), 1), opener))
