"""A scrolling list of log lines. Only the visible ones are laid out, so a long log is as fast as a short one."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractScrollArea

from claysim.engine.lines import Line
from claysim_ui.kit.accessibility import AccessibleItem
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import focus_ring, painting, rounded, write
from claysim_ui.kit.text import announce
from claysim_ui.theme.fonts import CAPITALS, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.log.line_layout import LineLayout, lay_out

# The scroll bar counts entries, each in this many parts, since their heights are not known until they are seen.
_PARTS = 24
_INSET, _GAP, _HEADING = 8, 4, 30
_TO_THE_LOG = QKeySequence("Ctrl+L")


@dataclass(frozen=True, slots=True)
class LogEntry:
    step: int  # never less than the one before
    heading: str  # shown above the first of those that share it
    line: Line


class LogView(QAbstractScrollArea):
    """A list of lines that follows the newest unless scrolled up. Up, Down and a click pick a line."""

    picked = Signal(int)  # a step
    entered = Signal(int)  # a step, whose line had the cursor when Enter was pressed

    def __init__(self, name: str, *, pickable: bool = False) -> None:
        super().__init__()
        self.entries: Sequence[LogEntry] = ()
        self.colours: Mapping[int, str] = {}
        self.following = True
        self._pickable, self._marked, self._dim_later, self._empty = pickable, range(0), False, ""
        self._cursor: int | None = None
        self._lay_out = lru_cache(maxsize=256)(lay_out)
        self.setProperty("role", "clear")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, so that its coming never rewraps the lines; it has no handle to show while all of them fit.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(_PARTS)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        if pickable:
            QShortcut(_TO_THE_LOG, self, lambda: self.setFocus(Qt.FocusReason.ShortcutFocusReason))

    def show_entries(self, entries: Sequence[LogEntry], empty: str = "") -> None:
        """Show the entries, or the `empty` text if there are none. Call it again after changing the list."""
        self.entries, self._empty, self._cursor = entries, empty, None
        self.setAccessibleDescription(str(entries[-1].line) if entries else empty)
        self._measure()

    def mark(self, steps: range, *, dim_later: bool = False) -> None:
        self._marked, self._dim_later = steps, dim_later
        self.viewport().update()

    def follow(self) -> None:
        self.following = True
        self._measure()

    def reveal(self, step: int) -> None:
        self._reveal(min(bisect_left(self.entries, step, key=lambda entry: entry.step), len(self.entries) - 1))

    def visible_lines(self) -> Iterator[tuple[int, QRectF, LineLayout]]:
        """Yield each visible entry's index, rectangle and layout."""
        first, part = divmod(self.verticalScrollBar().value(), _PARTS)
        y = 0.0
        for place in range(first, len(self.entries)):
            layout, above, height = self._entry_layout(place)
            if place == first:
                y = -round((above + height) * part / _PARTS)
            if y >= self.viewport().height():
                return
            yield place, QRectF(0, y + above, self.viewport().width(), height), layout
            y += above + height

    def accessible_count(self) -> int:
        return len(self.entries)

    def accessible_item(self, index: int) -> AccessibleItem:
        entry, first = self.entries[index], self.verticalScrollBar().value() // _PARTS
        near = self.visible_lines() if first <= index < first + self.height() // _GAP else ()
        rect = next((rect for place, rect, _ in near if place == index), QRectF())
        words = f"{entry.heading}. {entry.line}" if self._starts_heading(index) else str(entry.line)
        return AccessibleItem(words, rect, partial(self._pick, index))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self.viewport()) as painter:
            if not self.entries:
                painter.setFont(look.font(13))
                painter.setPen(look.colour("quiet"))
                inside = self.viewport().rect().adjusted(_INSET, 6, 0, 0)
                painter.drawText(inside, Qt.TextFlag.TextWordWrap, self._empty)
            seen = list(self.visible_lines())
            marked = QRectF()
            for place, rect, _ in seen:
                if self.entries[place].step in self._marked:
                    marked = marked.united(rect)
            rounded(painter, marked, 8, look.colour("raised"))
            for place, rect, layout in seen:
                entry = self.entries[place]
                painter.setOpacity(0.45 if self._dim_later and entry.step >= self._marked.stop else 1)
                if self._starts_heading(place):
                    above = QRectF(_INSET, rect.top() - look.px(22), rect.width() - _INSET, look.px(20))
                    write(painter, above, entry.heading.upper(), look.font(CAPITALS, SEMIBOLD), look.colour("quiet"))
                layout.paint(painter, QPointF(_INSET, rect.top() + _GAP / 2), self.colours)
            painter.setOpacity(1)
            if self.hasFocus():
                at_cursor = (rect for place, rect, _ in seen if place == self._cursor)
                focus_ring(painter, next(at_cursor, QRectF(self.viewport().rect())), 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._measure()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, rect, _ in self.visible_lines():
            if event.button() == Qt.MouseButton.LeftButton and rect.contains(event.position()):
                self._pick(place)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last = len(self.entries) - 1
        at = last + 1 if self._cursor is None else self._cursor
        targets: dict[int, int] = {
            Qt.Key.Key_Up: at - 1,
            Qt.Key.Key_Down: at + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: last,
        }
        if event.key() in targets and self.entries:
            self._pick(min(max(targets[event.key()], 0), last))
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            super().keyPressEvent(event)
        else:
            if event.key() in ENTER and self._cursor is not None:
                self.entered.emit(self.entries[self._cursor].step)
            event.ignore()

    def _pick(self, place: int) -> None:
        self._cursor = place
        self._reveal(place)
        self.viewport().update()
        announce(self, str(self.entries[place].line))
        if self._pickable:
            self.picked.emit(self.entries[place].step)

    def _reveal(self, place: int) -> None:
        bar = self.verticalScrollBar()
        if place * _PARTS < bar.value():
            bar.setValue(place * _PARTS)
        else:
            bar.setValue(max(bar.value(), self._ending_with(place)))

    def _starts_heading(self, place: int) -> bool:
        heading = self.entries[place].heading
        return bool(heading) and (place == 0 or self.entries[place - 1].heading != heading)

    def _entry_layout(self, place: int) -> tuple[LineLayout, int, int]:
        """Return an entry's layout, the height of its heading, and its own height."""
        width = max(self.viewport().width() - 2 * _INSET, 40)
        layout = self._lay_out(self.entries[place].line.spans, width, look.scale)
        return layout, look.px(_HEADING if place else 24) if self._starts_heading(place) else 0, layout.height + _GAP

    def _ending_with(self, last: int) -> int:
        """Return the scroll value that puts an entry at the bottom of the view."""
        room = self.viewport().height()
        for place in range(last, -1, -1):
            _, above, height = self._entry_layout(place)
            if above + height >= room:
                return place * _PARTS - (room - above - height) * _PARTS // (above + height)
            room -= above + height
        return 0

    def _measure(self) -> None:
        bar, following = self.verticalScrollBar(), self.following
        bar.setRange(0, self._ending_with(len(self.entries) - 1))
        bar.setPageStep(self.viewport().height())
        bar.setEnabled(bar.maximum() > 0)
        if following:
            bar.setValue(bar.maximum())
        self.following = bar.value() == bar.maximum()
        self.viewport().update()

    def _scrolled(self, value: int) -> None:
        self.following = value == self.verticalScrollBar().maximum()
        self.viewport().update()
