"""The print preview of one page."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim_ui.dialogs.printing.output import paint_page
from claysim_ui.dialogs.printing.paper import Page, Paper
from claysim_ui.kit.paint import painting, rounded
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._page: Page = ()
        self._paper = Paper.A4
        self.setAccessibleName("Preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_page(self, page: Page, paper: Paper) -> None:
        self._page, self._paper = page, paper
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 280)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(12, 12, -12, -12)
        sheet = QRectF(room.topLeft(), self._paper.size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        sheet.moveCenter(room.center())
        with painting(self) as painter:
            rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("raised"))
            rounded(painter, sheet, 2, QColor("white"), look.colour("line"))
            paint_page(painter, self._page, self._paper, sheet)
