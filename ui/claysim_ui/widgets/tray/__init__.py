"""The dice tray. It is told the faces and shows them; it never decides a result."""

from claysim_ui.widgets.tray.painting import paint_die
from claysim_ui.widgets.tray.pieces import TrayCaption, TrayDie
from claysim_ui.widgets.tray.widget import DiceTray

__all__ = ["DiceTray", "TrayCaption", "TrayDie", "paint_die"]
