"""Every colour and measure of the design, in one place."""

from dataclasses import dataclass

from claysim_ui.theme.contrast import contrast, legible

CARD_RADIUS = 12
CONTROL_RADIUS = 8
SIDEBAR_WIDTH = 176
NARROW_WIDTH = 580  # a window narrower than this has no sidebar, and its pages have one column

FELT = "#285446"
FELT_EDGE = "#132b25"
RIM = "#3b2a21"
IVORY = "#f3ead8"

_TWO, _FOUR = [(1, -1), (-1, 1)], [(1, -1), (-1, 1), (-1, -1), (1, 1)]
PIPS = {1: [(0, 0)], 2: _TWO, 3: [*_TWO, (0, 0)], 4: _FOUR, 5: [*_FOUR, (0, 0)], 6: [*_FOUR, (-1, 0), (1, 0)]}


@dataclass(frozen=True)
class DieColours:
    body: str
    ink: str
    on_felt: str  # for captions beside the dice


_DICE = (
    DieColours(IVORY, "#26212a", IVORY),
    DieColours("#d0683d", "#fff8ee", "#f7b08e"),
    DieColours("#4f8ad0", "#ffffff", "#a9cdf5"),
    DieColours("#b565c4", "#ffffff", "#e4b3ee"),
    DieColours("#e6bd62", "#26212a", "#f0d490"),
    DieColours("#7ccb8a", "#14261a", "#a8e6b4"),
)


def die_colours(side: int, own: str = "") -> DieColours:
    if not own:
        return _DICE[side % len(_DICE)]
    return DieColours(own, max(("#26212a", "#ffffff"), key=lambda ink: contrast(ink, own)), legible(own, FELT))


@dataclass(frozen=True)
class Palette:
    page: str
    sidebar: str
    card: str
    raised: str
    line: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    good: str
    bad: str
    warning: str
    focus: str
    sides: tuple[str, ...]

    def side(self, side: int) -> str:
        """Return the colour of a side's name, which matches its dice."""
        return self.sides[side % len(self.sides)]


DARK = Palette(
    page="#17151a",
    sidebar="#121014",
    card="#211e25",
    raised="#2c2831",
    line="#38333e",
    text="#f1ece6",
    quiet="#a9a1ad",
    accent="#e8845c",
    on_accent="#1d0f09",
    good="#6cc497",
    bad="#f07a7a",
    warning="#e6bd62",
    focus="#7fb2e8",
    sides=("#f1ece6", "#e8845c", "#7fb2e8", "#d99be6", "#e6bd62", "#6cc497"),
)

LIGHT = Palette(
    page="#f6f2ec",
    sidebar="#ece6dd",
    card="#ffffff",
    raised="#f1ebe2",
    line="#ddd4c7",
    text="#26212a",
    quiet="#685f6c",
    accent="#b04a22",
    on_accent="#ffffff",
    good="#1c7348",
    bad="#b83232",
    warning="#85630d",
    focus="#2a66a8",
    sides=("#26212a", "#b04a22", "#2a66a8", "#8a3a9c", "#85630d", "#1c7348"),
)
