"""Layout helpers: rows, columns, frames, scroll areas, and layouts that wrap."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from claysim_ui.theme.look import look

STRETCH: Final = None

# A widget or a layout, with its share of spare room if it is in a pair; a gap in pixels; or STRETCH.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
Margin = int | tuple[int, int, int, int]


def row(*parts: Part, gap: int = 8, margin: Margin = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: Margin = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def _filled(box: QBoxLayout, parts: Iterable[Part], gap: int, margin: Margin) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(*(margin,) * 4 if isinstance(margin, int) else margin)
    for part in parts:
        thing, share = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, int):
            box.addSpacing(thing)
        elif isinstance(thing, QWidget):
            box.addWidget(thing, share)
        else:
            box.addLayout(thing, share)
    return box


def framed(layout: QLayout, role: str = "") -> QFrame:
    """Wrap a layout in a frame. Roles: card, raised; with none the frame is invisible."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setProperty("role", "scrolled")
    area.setWidget(content)
    return area


def clear(layout: QLayout) -> None:
    """Remove and delete every widget in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def laid_out(layout: QLayout, widgets: Sequence[QWidget]) -> Iterator[QWidget]:
    """Yield those of `widgets` that are in a layout, or in one inside it, in reading order."""
    if isinstance(layout, Flow):
        yield from layout.widgets()
        return
    # Not `itemAt`. PySide keeps its wrapper of an item after Qt has deleted the item, and later returns that
    # wrapper for whatever object is made at the same address.
    parts: dict[int, QWidget | QLayout] = {layout.indexOf(widget): widget for widget in widgets}
    parts |= {layout.indexOf(inner): inner for inner in layout.children() if isinstance(inner, QLayout)}
    places = sorted(parts.keys() - {-1})
    if isinstance(layout, QGridLayout):
        places.sort(key=layout.getItemPosition)  # type: ignore[arg-type]
    for part in map(parts.__getitem__, places):
        yield from laid_out(part, widgets) if isinstance(part, QLayout) else (part,)


class Flow(QLayout):
    """A layout that keeps widgets at their own sizes and wraps them onto new lines."""

    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        self.invalidate()

    def invalidate(self) -> None:
        self._heights: dict[int, int] = {}  # by width; Qt asks for the same ones dozens of times in one pass
        super().invalidate()

    def refill(self, widgets: Iterable[QWidget]) -> None:
        clear(self)
        for widget in widgets:
            self.addWidget(widget)
        self.invalidate()

    def widgets(self) -> list[QWidget]:
        return [widget for item in self._items if (widget := item.widget()) is not None]

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(40, max((item.sizeHint().height() for item in self._items), default=0))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, tallest = [], 0, 0, 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, 10_000))
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self._gap, 0
            places.append((item, QRect(x, y, size.width(), size.height())))
            x, tallest = x + size.width() + self._gap, max(tallest, size.height())
        return places


class Tiles(QWidget):
    """A grid of widgets in as many equal columns as fit."""

    def __init__(self, narrowest: int, *, gap: int = 8, most: int = 12, fill: bool = True) -> None:
        """Make an empty grid. With `fill`, a few widgets stretch to share the whole width."""
        super().__init__()
        self.widgets: list[QWidget] = []
        self.narrowest = narrowest
        self._most, self._fill, self._columns = most, fill, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(gap)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)

    def set_widgets(self, widgets: Iterable[QWidget]) -> None:
        """Show these widgets. Earlier ones that are left out are hidden, not deleted."""
        before, self.widgets = self.widgets, list(widgets)
        if before != self.widgets:
            for widget in set(before) - set(self.widgets):
                self._grid.removeWidget(widget)
                widget.hide()
            self._columns = 0
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._arrange()

    def _arrange(self) -> None:
        gap = self._grid.spacing()
        columns = min(max((self.width() + gap) // (look.px(self.narrowest) + gap), 1), self._most)
        if self._fill and self.widgets:
            rows = -(-len(self.widgets) // columns)
            columns = -(-len(self.widgets) // rows)
        if columns == self._columns:
            return
        self._columns = columns
        for place, widget in enumerate(self.widgets):
            self._grid.removeWidget(widget)
            self._grid.addWidget(widget, *divmod(place, columns))
        for place in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(place, place < columns)
        # Last, since showing one can resize the whole, which arranges them again.
        for widget in self.widgets:
            widget.show()
        self.updateGeometry()
