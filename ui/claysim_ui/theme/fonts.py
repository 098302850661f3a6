"""The bundled typeface, at the reader's chosen text size."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

import claysim_resources

FAMILY = "Inter"
BODY, TITLE, CAPITALS = 14, 20, 11
REGULAR, MEDIUM, SEMIBOLD, BOLD = QFont.Weight.Normal, QFont.Weight.Medium, QFont.Weight.DemiBold, QFont.Weight.Bold
_FIXED = ("Menlo", "Consolas", "DejaVu Sans Mono")


@cache
def load() -> None:
    for name in claysim_resources.names("fonts"):
        QFontDatabase.addApplicationFontFromData(claysim_resources.read("fonts", name))


def inter(pixels: float, weight: QFont.Weight = REGULAR, *, tabular: bool = False) -> QFont:
    """Return the Inter font at a pixel size. Tabular figures keep a changing number from jittering."""
    return QFont(_inter(max(1, round(pixels)), weight, tabular))


@cache
def _inter(pixels: int, weight: QFont.Weight, tabular: bool) -> QFont:
    load()
    font = QFont(FAMILY)
    font.setPixelSize(pixels)
    font.setWeight(weight)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if tabular:
        font.setFeature(QFont.Tag("tnum"), 1)
    return font


@cache
def fixed_family() -> str:
    """Return the name of an installed fixed-width typeface, the system's own if it has one.

    Offscreen, Qt names "monospace" on every system, and on macOS it then warns that there is no such family.
    """
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    installed = QFontDatabase.families()
    if system.casefold() in map(str.casefold, installed):
        return system
    return next(filter(QFontDatabase.isFixedPitch, sorted(installed, key=lambda name: name not in _FIXED)), FAMILY)
