import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.rulesets.clay.colours import CANS
from claysim_ui.games.clay import arena_painter
from claysim_ui.games.tornado import piece_painting
from claysim_ui.games.warlord.map import _LANDS
from claysim_ui.theme.contrast import AA, blend, contrast, legible
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import DARK, FELT, IVORY, LIGHT, die_colours
from claysim_ui.widgets.charts import heat_map

THEMES = pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
INKS = ("text", "quiet", "accent", "good", "bad", "warning", "focus")
AA_LARGE = 3  # for large bold text, and for drawings


def test_the_measure_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@THEMES
def test_every_ink_can_be_read_on_every_ground(palette):
    inks = [*(getattr(palette, ink) for ink in INKS), *palette.sides]
    grounds = (palette.page, palette.card, palette.raised)
    assert [(ink, ground) for ink in inks for ground in grounds if contrast(ink, ground) < AA] == []
    assert contrast(palette.on_accent, palette.accent) >= AA
    assert contrast(palette.quiet, palette.sidebar) >= AA


@THEMES
def test_a_chip_can_be_read_on_its_own_wash(palette):
    inks = [getattr(palette, ink) for ink in INKS]
    assert [ink for ink in inks if contrast(ink, blend(palette.card, ink, 0.13)) < AA] == []


def test_captions_can_be_read_on_the_felt():
    assert min(contrast(die_colours(side).on_felt, FELT) for side in range(6)) >= AA


@THEMES
def test_a_row_that_is_picked_can_be_read(palette):
    grounds = [blend(palette.card, palette.accent, 0.14), blend(palette.sidebar, palette.accent, 0.16)]
    assert min(contrast(palette.text, ground) for ground in grounds) >= AA
    assert [
        ink for ink in ("quiet", "good", "bad", "warning") if contrast(getattr(palette, ink), grounds[0]) < AA
    ] == []


def test_hints_can_be_read_on_the_felt():
    assert contrast(blend(IVORY, FELT, 0.28), FELT) >= AA


def test_every_die_can_be_read():
    dice = [*map(die_colours, range(6)), *(die_colours(0, own) for own in CANS.values())]
    assert min(contrast(die.ink, die.body) for die in dice) >= AA_LARGE


def test_words_can_be_read_in_the_arena():
    halo = blend(arena_painter._WOOD, arena_painter._OUTLINE, 0.75)
    assert min(contrast(ink, halo) for ink in (IVORY, DARK.warning, DARK.good, DARK.bad)) >= AA


def test_every_piece_on_the_grid_shows_its_sign():
    assert min(contrast(piece_painting._INK, paint) for paint in piece_painting._PAINTS.values()) >= AA


@THEMES
def test_names_can_be_read_on_the_hottest_square_and_on_every_terrain(palette):
    assert contrast(palette.text, blend(palette.page, palette.accent, 102 / 255)) >= AA
    lands = [blend(palette.card, getattr(palette, token), 0.14) for _, token, _ in _LANDS.values()]
    assert min(contrast(palette.quiet, land) for land in lands) >= AA


@THEMES
def test_every_cell_of_a_heat_map_can_be_read(palette, monkeypatch):
    monkeypatch.setattr(look, "palette", palette)
    fills = [heat_map._heat(chance / 100) for chance in range(101)]
    assert min(contrast(heat_map._ink_on(fill), fill) for fill in fills) >= AA


@given(st.integers(0, 0xFFFFFF), st.sampled_from([DARK.raised, LIGHT.raised, FELT]))
def test_any_colour_of_a_players_own_is_made_legible(colour, ground):
    assert contrast(legible(f"#{colour:06x}", ground), ground) >= AA
