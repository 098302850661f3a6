"""The dice tray widget, which times a throw and repaints what moves."""

from collections.abc import Sequence
from functools import partial
from random import Random

from PySide6.QtCore import QElapsedTimer, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim.dice import die_name, face_text
from claysim_ui.widgets.tray.captions import labels
from claysim_ui.widgets.tray.felt import felt
from claysim_ui.widgets.tray.painting import Detail, paint_body
from claysim_ui.widgets.tray.pieces import TrayCaption, TrayDie
from claysim_ui.widgets.tray.scene import RIM_WIDTH, TrayScene
from claysim_ui.widgets.tray.shadows import extent, paint_shadow
from claysim_ui.widgets.tray.solids import solid_of
from claysim_ui.widgets.tray.sprites import Sprite, sprite
from claysim_ui.widgets.tray.tumble import DiePose

_FRAME_MILLISECONDS = 16
# How much can be drawn finely: edges in one frame of a cast, a moving die's radius in device pixels, and dice at rest.
_FINE_EDGES, _FINE_RADIUS, _FINE_AT_REST = 60, 130, 24


class DiceTray(QWidget):
    """Shows dice landing on faces that are already decided.

    The seed fixes how they tumble and where they lie, and has no bearing on a result.
    """

    settled = Signal()

    def __init__(self, *, seed: int | None = None) -> None:
        super().__init__()
        self.scene = TrayScene(self.width(), self.height(), Random(seed).getrandbits(32))
        self._poses: list[DiePose] = []
        self._hint = ""
        self._seconds = 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._felt: QPixmap | None = None
        self._sprites: dict[tuple[TrayDie, DiePose, bool], tuple[Sprite, Sprite]] = {}
        self.setAccessibleName("Dice tray")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._describe()

    @property
    def rolling(self) -> bool:
        return self._timer.isActive()

    def throw(
        self,
        dice: Sequence[TrayDie],
        captions: Sequence[TrayCaption] = (),
        *,
        seconds: float = 0.8,
        keep: bool = False,
    ) -> None:
        """Throw the dice, beside those that lie there if `keep`. `settled` follows exactly once."""
        self._put(dice, captions, keep=keep)
        if seconds > 0 and self.isVisible():
            self._seconds = seconds
            self._poses = self.scene.poses(0)
            self._clock.start()
            self._timer.start()
            self._describe()
            self.update()
        else:
            self._rest()
            self.settled.emit()

    def lay(self, dice: Sequence[TrayDie], captions: Sequence[TrayCaption] = ()) -> None:
        """Show the dice at rest, with no throw and no signal."""
        self._put(dice, captions, keep=False)
        self._rest()

    def skip(self) -> None:
        if self.rolling:
            self._rest()
            self.settled.emit()

    def set_hint(self, text: str) -> None:
        """Set the text that is shown while the tray is empty."""
        self._hint = text
        self._describe()
        self.update()

    def shown_faces(self) -> list[int]:
        """Return the number on each die's top face, as it is drawn now."""
        return [solid_of(die).top(pose.rotation).number for die, pose in zip(self.scene.dice, self._poses, strict=True)]

    def sizeHint(self) -> QSize:
        return QSize(550, 190)

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 130)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scene.resize(self.width(), self.height())
        self._felt = None
        self._sprites.clear()
        self._poses = self.scene.poses(self._progress())

    def hideEvent(self, event: QHideEvent) -> None:
        self.skip()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._felt is None or self._felt.devicePixelRatio() != ratio:
            self._felt = felt(self.size(), ratio)
            self._sprites.clear()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._felt)
            painter.setClipRect(self.rect().adjusted(RIM_WIDTH, RIM_WIDTH, -RIM_WIDTH, -RIM_WIDTH))
            self._paint_dice(painter, ratio)
            if not self.rolling:
                for label in labels(self.scene, self._hint):
                    label.paint(painter)

    def _paint_dice(self, painter: QPainter, ratio: float) -> None:
        scene = self.scene
        resting, moving = [], []
        for index, (die, pose, rest) in enumerate(zip(scene.dice, self._poses, scene.rests, strict=True)):
            # Dimming a die while others still roll would give the result away.
            dimmed = not die.kept and (not self.rolling or index < scene.earlier)
            if pose is rest:
                resting.append(self._at_rest(die, pose, dimmed, ratio))
            else:
                moving.append((die, pose, dimmed))
        moving.sort(key=lambda item: item[1].height)
        edges = sum(len(solid_of(die).edges) or 12 for die, _, _ in moving)
        fine = edges <= _FINE_EDGES and (len(moving) <= 2 or scene.layout.radius * ratio <= _FINE_RADIUS)
        detail = Detail.FINE if fine else Detail.ROUGH if ratio >= 1.5 else Detail.PLAIN
        for shadow, _ in resting:
            shadow.paint(painter)
        for die, pose, _ in moving:
            paint_shadow(painter, solid_of(die), pose, fine=fine)
        for _, body in resting:
            body.paint(painter)
        for die, pose, dimmed in moving:
            paint_body(painter, die, pose, detail, dimmed=dimmed)

    def _at_rest(self, die: TrayDie, pose: DiePose, dimmed: bool, ratio: float) -> tuple[Sprite, Sprite]:
        """Return cached sprites of a die's shadow and body. They are separate so that no shadow covers a die."""
        key = die, pose, dimmed
        if key not in self._sprites:
            fine = len(self.scene.dice) <= _FINE_AT_REST
            detail = Detail.FINE if fine else Detail.PLAIN
            self._sprites[key] = (
                sprite(extent(pose), ratio, partial(paint_shadow, solid=solid_of(die), pose=pose, fine=fine)),
                sprite(extent(pose), ratio, partial(paint_body, die=die, pose=pose, detail=detail, dimmed=dimmed)),
            )
        return self._sprites[key]

    def _put(self, dice: Sequence[TrayDie], captions: Sequence[TrayCaption], *, keep: bool) -> None:
        while self.rolling:  # whoever hears that one cast has settled may start another
            self.skip()
        self.scene.resize(self.width(), self.height())  # a hidden widget hears of its size late
        self.scene.put(dice, captions, keep=keep)
        self._sprites = {key: drawn for key, drawn in self._sprites.items() if key[1] in self.scene.rests}

    def _progress(self) -> float:
        return self._clock.nsecsElapsed() / 1e9 / self._seconds if self.rolling else 1.0

    def _advance(self) -> None:
        if (progress := self._progress()) >= 1:
            self.skip()
            return
        before, self._poses = self._poses, self.scene.poses(progress)
        changed = QRectF()
        for old, new in zip(before, self._poses, strict=True):
            if old is not new:
                changed = changed.united(extent(old)).united(extent(new))
        self.update(changed.toAlignedRect())

    def _rest(self) -> None:
        self._timer.stop()
        self._poses = self.scene.rests
        self._describe()
        self.update()

    def _describe(self) -> None:
        if self.rolling:
            self.setAccessibleDescription("Rolling")
            return
        scene = self.scene
        dice = [
            f"{die_name(die.sides)} shows {face_text(die.sides, face)}" + ("" if die.kept else " (dropped)")
            for die, face in zip(scene.dice, self.shown_faces(), strict=True)
        ]
        if scene.more:
            dice.append(f"and {scene.more:,} more")
        parts = ", ".join(dice), " ".join(caption.text for caption in scene.captions if caption.text)
        self.setAccessibleDescription(". ".join(filter(None, parts)) or self._hint or "Empty")
