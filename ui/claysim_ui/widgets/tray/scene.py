"""The positions of the tray's dice at any moment of a throw."""

from collections.abc import Sequence
from random import Random

from claysim_ui.widgets.tray.layout import Box, TrayLayout, arrange
from claysim_ui.widgets.tray.pieces import TrayCaption, TrayDie
from claysim_ui.widgets.tray.solids import solid_of
from claysim_ui.widgets.tray.tumble import DiePose, Flight, Slide, throw

MOST_DICE = 60
RIM_WIDTH = 7


class TrayScene:
    """The dice and captions of one throw, with any dice kept from before it."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        self.dice: tuple[TrayDie, ...] = ()
        self.captions: tuple[TrayCaption, ...] = ()
        self.more = 0  # dice for which there is no room
        self.earlier = 0  # how many of the dice were lying there before this cast
        self.rests: list[DiePose] = []
        self.walls = _walls(width, height)
        self._rng = Random(seed)
        self._turns: list[float] = []
        self._starts: list[DiePose] = []
        self._throw_seed = seed
        self._motions: list[Slide | Flight] | None = None
        self.layout: TrayLayout = arrange((), (), self.walls, 1, self._rng)

    @property
    def text_size(self) -> float:
        return min(28, max(13, 9.5 + self.walls.height * 0.036))

    @property
    def caption_band(self) -> Box:
        walls = self.walls
        return Box(walls.left, walls.bottom - self.text_size * 2.1 - walls.height * 0.04, walls.right, walls.bottom)

    def put(self, dice: Sequence[TrayDie], captions: Sequence[TrayCaption], *, keep: bool = False) -> None:
        self._starts = self.rests if keep else []
        self.earlier = len(self._starts)
        added = tuple(dice[: MOST_DICE - self.earlier])
        self.more = (self.more if keep else 0) + len(dice) - len(added)
        self.dice = self.dice[: self.earlier] + added
        self.captions = tuple(captions)
        # Numbers stay near upright to be read at a glance. Pips can lie any way.
        self._turns[self.earlier :] = [self._rng.uniform(-1, 1) * (0.7 if die.sides == 6 else 0.3) for die in added]
        self._throw_seed = self._rng.getrandbits(32)
        self._arrange(self.layout if keep else None)

    def resize(self, width: int, height: int) -> None:
        if (walls := _walls(width, height)) != self.walls:
            self.walls = walls
            self._arrange(self.layout, resized=True)
            self._starts = self.rests[: self.earlier]

    def poses(self, progress: float) -> list[DiePose]:
        """Return every die's pose at `progress`, from 0 to 1. A stopped die's is the same object as in `rests`."""
        if progress >= 1:
            return self.rests
        if self._motions is None:  # put off until now, since dice that are only laid down need no throw
            lying = [Slide(start, rest) for start, rest in zip(self._starts, self.rests, strict=False)]
            sides = [die.side for die in self.dice[self.earlier :]]
            thrown = throw(self.rests[self.earlier :], sides, lying, self.walls, Random(self._throw_seed))
            self._motions = [*lying, *thrown]
        return [motion.at(progress) for motion in self._motions]

    def _arrange(self, before: TrayLayout | None, *, resized: bool = False) -> None:
        walls = self.walls
        area = walls.inset(walls.height * 0.04)
        if self.more or any(caption.text for caption in self.captions):
            area = Box(area.left, area.top, area.right, self.caption_band.top)
        crowding = max(1, len(self.dice) / 6) ** (1 / 3)  # a crowd needs room to tumble, and small dice paint faster
        largest = min((27 + walls.height * 0.08) / crowding, walls.height * 0.27, walls.width * 0.27)
        captioned_sides = [caption.side for caption in self.captions if caption.side is not None]
        self.layout = arrange(
            [die.side for die in self.dice], captioned_sides, area, largest, self._rng, before, resized=resized
        )
        self.rests = [
            DiePose(x, y, self.layout.radius, solid_of(die).resting(die.face, turn))
            for die, (x, y), turn in zip(self.dice, self.layout.spots, self._turns, strict=True)
        ]
        self._motions = None


def _walls(width: int, height: int) -> Box:
    # A layout may squeeze a widget to nothing for a moment; the felt is then cut off, not turned inside out.
    return Box(0, 0, max(width, 80), max(height, 80)).inset(RIM_WIDTH + 1)
