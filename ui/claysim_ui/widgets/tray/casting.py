"""Shows a battle's dice in the tray, and waits for them to stop."""

import asyncio
from collections.abc import Mapping

from PySide6.QtCore import Qt

from claysim.library.battles.views import TrayContents
from claysim_ui.widgets.tray.pieces import TrayCaption, TrayDie
from claysim_ui.widgets.tray.widget import DiceTray


async def throw_dice(
    tray: DiceTray, cast: TrayContents, seconds: float, colours: Mapping[int, str] | None = None
) -> None:
    """Throw the new dice, place the others, and wait until all are at rest."""
    if not cast.fresh or not seconds:
        lay_dice(tray, cast, colours)
        return
    dice, captions = _pieces(cast, colours or {})
    lying = dice[: len(dice) - cast.fresh]
    if lying and tuple(lying) != tray.scene.dice:
        tray.lay(lying)
    tray.throw(dice[len(lying) :], captions, seconds=seconds, keep=bool(lying))
    if tray.rolling:
        settled = asyncio.Event()
        tray.settled.connect(lambda: settled.set(), Qt.ConnectionType.SingleShotConnection)
        await settled.wait()


def lay_dice(tray: DiceTray, cast: TrayContents, colours: Mapping[int, str] | None = None) -> None:
    dice, captions = _pieces(cast, colours or {})
    if (tuple(dice), tuple(captions)) != (tray.scene.dice, tray.scene.captions):
        tray.lay(dice, captions)


def _pieces(cast: TrayContents, own: Mapping[int, str]) -> tuple[list[TrayDie], list[TrayCaption]]:
    dice = [TrayDie(die.sides, die.face, side, die.kept, own.get(side, "")) for side, die in cast.dice]
    return dice, [TrayCaption(c.text, c.side, "" if c.side is None else own.get(c.side, "")) for c in cast.captions]
