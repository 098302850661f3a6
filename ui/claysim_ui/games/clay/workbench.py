"""The figure being sculpted: pull limbs, legs and missiles out of it, by mouse or by keys."""

from math import dist

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.rulesets.clay.sculpture import LARGEST, PartKind, Sculpture
from claysim_ui.games.clay.workbench_painter import Bench, Part, paint_bench
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.paint import focus_ring, painting
from claysim_ui.kit.text import announce
from claysim_ui.theme.tokens import CARD_RADIUS

_ADDS: dict[int, PartKind] = {Qt.Key.Key_A: PartKind.LIMB, Qt.Key.Key_L: PartKind.LEG, Qt.Key.Key_M: PartKind.MISSILE}
_GROWS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Plus: 1,
    Qt.Key.Key_Equal: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Minus: -1,
}
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_FIRST_SIZE = {PartKind.LIMB: 1, PartKind.LEG: 1, PartKind.MISSILE: 2}
_PULL = 0.24  # body radii of drag for each size
_SLACK = 6  # pixels before a press becomes a drag


class Workbench(QWidget):
    reshaped = Signal(bool)  # whether the change is finished, or a drag is still under way
    refused = Signal(str)  # why, or nothing once a change is allowed
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sculpture, self.colour = Sculpture(0, (), ()), "#000000"
        self.selected: Part | None = None
        self._press: tuple[QPointF, Part | None, Sculpture] | None = None  # where, on what, and the shape then
        self._pulled = False
        self.last_changed: PartKind | None = None
        self.setAccessibleName("The figure being sculpted")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def bench(self) -> Bench:
        return Bench(QRectF(self.rect()), self.sculpture)

    @property
    def dragging(self) -> bool:
        return self._press is not None

    def show_sculpture(self, sculpture: Sculpture, colour: str) -> None:
        self.sculpture, self.colour = sculpture, colour
        self._select(self.selected if self.selected in self.bench.parts() else None)

    def add(self, kind: PartKind) -> None:
        self._change(self.sculpture, Part(kind, len(self.sculpture.sizes(kind))), _FIRST_SIZE[kind], finished=True)

    def grow(self, by: int) -> None:
        """Make the selected part a size bigger or smaller. Below the smallest it goes back into the body."""
        if (part := self.selected) is not None:
            self._change(self.sculpture, part, self.sculpture.sizes(part.kind)[part.place] + by, finished=True)

    def remove(self) -> None:
        if self.selected is not None:
            self._change(self.sculpture, self.selected, 0, finished=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, parts = event.key(), self.bench.parts()
        if is_delete(event):
            self.remove()
        elif event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            event.ignore()
        elif key in _ADDS:
            self.add(_ADDS[key])
        elif key in _GROWS:
            self.grow(_GROWS[key])
        elif key in _STEPS and parts:
            at = parts.index(self.selected) + _STEPS[key] if self.selected in parts else min(_STEPS[key], 0)
            self._select(parts[at % len(parts)])
            announce(self, self.accessibleDescription())
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        part, at = self.bench.part_at(event.position()), event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            self._select(part)
            if part is not None or self.bench.source_at(at) is not None:
                self._press, self._pulled = (at, part, self.sculpture), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._press is None:
            holds = self.bench.part_at(at) is not None or self.bench.source_at(at) is not None
            self.setCursor(Qt.CursorShape.OpenHandCursor if holds else Qt.CursorShape.ArrowCursor)
            return
        start, part, before = self._press
        self._pulled |= (at - start).manhattanLength() > _SLACK
        if self._pulled:
            part, size = self._pulled_to(Bench(QRectF(self.rect()), before), start, part, at)
            self._change(before, part, size, finished=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (press := self._press) is None:
            return
        self._press = None
        if press[1] is None and not self._pulled and self.bench.source_at(press[0]) == PartKind.MISSILE:
            self.add(PartKind.MISSILE)
        elif self.sculpture != press[2]:
            self.reshaped.emit(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            paint_bench(painter, self.bench, self.colour, self.selected)
            if self.hasFocus():
                focus_ring(painter, QRectF(self.rect()), CARD_RADIUS)

    def _pulled_to(self, bench: Bench, start: QPointF, part: Part | None, at: QPointF) -> tuple[Part, int]:
        """Return the part that a drag holds, and the size that it has been pulled to."""
        shape, (x, y) = bench.sculpture, bench.in_radii(at)
        out, was_out = dist((x, y), (0, 0)), dist(bench.in_radii(start), (0, 0))
        kind = part.kind if part is not None else bench.source_at(start)
        if kind == PartKind.MISSILE:
            size = _FIRST_SIZE[kind] if part is None else shape.sizes(kind)[part.place]
            return part or Part(kind, len(shape.shots)), size + round((start.y() - at.y()) / bench.radius / _PULL)
        if part is not None:
            size = shape.sizes(part.kind)[part.place] + round((out - was_out) / _PULL)
            return part, 0 if out < 0.8 else max(size, 1)
        kind = PartKind.LEG if y > abs(x) else PartKind.LIMB
        return Part(kind, len(shape.sizes(kind))), 0 if out < 1.1 else 1 + int((out - 1.1) / (_PULL * 1.3))

    def _change(self, before: Sculpture, part: Part, size: int, *, finished: bool) -> None:
        """Resize a part. A drag that asks for more than the can holds gets the largest size that fits."""
        why, size = "", min(size, LARGEST[part.kind])
        for tried in [size] if finished or size < 1 else range(size, 0, -1):
            try:
                after = before.resized(part.kind, part.place, tried)
            except Refused as refusal:
                why = why or str(refusal)
                continue
            changed, self.sculpture = after != self.sculpture, after
            left = len(after.sizes(part.kind))
            self._select(Part(part.kind, min(part.place, left - 1)) if left and (tried > 0 or finished) else None)
            if changed:
                self.last_changed = part.kind
                self.reshaped.emit(finished)
                announce(self, self.accessibleDescription() if finished else "")
            break
        self.refused.emit(why)

    def _select(self, part: Part | None) -> None:
        self.selected = part
        about = "Nothing is selected" if part is None else self.sculpture.describe(*part)
        self.setAccessibleDescription(f"{about}. {self.sculpture.left}% of the can is left for the body")
        self.selection_changed.emit()
        self.update()
