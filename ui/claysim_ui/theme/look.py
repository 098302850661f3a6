"""The current theme, text size and motion setting. Painted widgets read them each time they paint."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont

from claysim.engine.cards import Tone
from claysim_ui.theme import fonts
from claysim_ui.theme.contrast import legible
from claysim_ui.theme.tokens import DARK, Palette

_TONES = {Tone.PLAIN: "quiet", Tone.GOOD: "good", Tone.BAD: "bad", Tone.MAGIC: "focus", Tone.WARNING: "warning"}


def faded(colour: QColor | str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


@dataclass
class Look:
    palette: Palette = DARK
    scale: float = 1.0
    motion: bool = True

    def px(self, pixels: float) -> int:
        """Scale a length by the text size setting."""
        return round(pixels * self.scale)

    def font(self, pixels: float = fonts.BODY, weight: QFont.Weight = fonts.REGULAR, *, tabular: bool = False) -> QFont:
        return fonts.inter(pixels * self.scale, weight, tabular=tabular)

    def colour(self, name: str, alpha: float = 1.0) -> QColor:
        """Return the colour for a palette token, such as `quiet`, or for a colour name or hex code."""
        return faded(getattr(self.palette, name, name), alpha)

    def tone(self, tone: Tone, alpha: float = 1.0) -> QColor:
        return self.colour(_TONES[tone], alpha)

    def side(self, side: int, own: str = "") -> QColor:
        """Return the colour of a side's name. Its `own` colour, if given, is adjusted until it is legible."""
        return QColor(legible(own, self.palette.raised) if own else self.palette.side(side))


look = Look()
