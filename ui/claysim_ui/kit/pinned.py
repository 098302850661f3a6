"""A form that scrolls under a heading which stays in sight."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from claysim_ui.kit.layouts import column, framed, scrolled
from claysim_ui.theme.look import look

_LOWEST = 330


class Pinned(QWidget):
    """A scrolling form under fixed `heads`. In a short window the heads scroll too."""

    def __init__(self, heads: Sequence[QWidget], form: QLayout) -> None:
        super().__init__()
        self._heads, self._inside = heads, column((form, 1), gap=12)
        self.area = scrolled(framed(self._inside))
        self._outside = column(*heads, (self.area, 1), gap=12)
        self.setLayout(self._outside)

    def minimumSizeHint(self) -> QSize:
        return self.area.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        holder = self._outside if self.height() >= look.px(_LOWEST) else self._inside
        for place, head in enumerate(self._heads):
            if holder.indexOf(head) < 0:
                holder.insertWidget(place, head)
