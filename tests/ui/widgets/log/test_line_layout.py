"""Hebrew words carry a digit here, whose glyph can be found even where no font has the letters."""

import pytest

from claysim.dice import Die
from claysim.engine.lines import Change, Faces, Name
from claysim_ui.theme.look import look
from claysim_ui.widgets.log.line_layout import LEADING, lay_out

pytestmark = pytest.mark.usefixtures("qapp")


def laid_out(*spans, width=600):
    return lay_out(spans, width, look.scale)


def spots(layout):
    return [spot for run, _ in layout.glyphs for spot in run.positions()]


def spot_of(layout, letter):
    (found,) = (
        spot
        for run, _ in layout.glyphs
        for glyph, spot in zip(run.glyphIndexes(), run.positions(), strict=True)
        if glyph and [glyph] == run.rawFont().glyphIndexesForString(letter)
    )
    return found


def left_to_right(layout, letters):
    return "".join(sorted(letters, key=lambda letter: spot_of(layout, letter).x()))


@pytest.mark.parametrize("text", ["吾輩は猫である名前はまだ無い" * 6, "W" * 84], ids=["Japanese", "one long word"])
def test_text_without_spaces_wraps_and_loses_nothing(text):
    layout = laid_out(text, width=200)
    rows = {spot.y() // look.px(LEADING) for spot in spots(layout)}
    assert len({(spot.x(), spot.y()) for spot in spots(layout)}) == len(text)
    assert all(0 <= spot.x() < 200 for spot in spots(layout))
    assert (len(rows) > 2, layout.height) == (True, len(rows) * look.px(LEADING))


@pytest.mark.parametrize("span", ["דוד1 בן2 ישי3", Name("דוד1 בן2 ישי3", 0)], ids=["words", "name"])
def test_hebrew_words_run_from_right_to_left(span):
    assert left_to_right(laid_out(span), "123") == "321"


def test_wrapped_hebrew_begins_on_the_first_row():
    layout = laid_out("דוד1 " + "שלום " * 20 + "ישי2", width=150)
    assert spot_of(layout, "1").y() < look.px(LEADING) < spot_of(layout, "2").y()


def test_a_hebrew_name_leaves_the_sentence_the_dice_and_the_change_in_order():
    dice = Faces((Die(6, 1), Die(6, 2)))
    layout = laid_out(Name("דוד1 בן2", 0), dice, Name("גולית3", 1), Change(8, 7), "Q")
    assert left_to_right(layout, "12378Q") == "21387Q"
    (_, first), (_, second) = layout.dice
    assert spot_of(layout, "1").x() < first.left() < first.right() < second.left() < spot_of(layout, "3").x()


def test_a_hebrew_name_inside_plain_words_leaves_them_in_order():
    assert left_to_right(laid_out("דוד Q גולית 8 → 7 Z"), "Q87Z") == "Q87Z"


def test_a_name_cannot_reverse_what_follows_it():
    assert left_to_right(laid_out(Name("\N{RIGHT-TO-LEFT OVERRIDE}ab", 0), "Q Z"), "QZ") == "QZ"


def test_dice_wrap_and_stay_in_place_after_an_emoji():
    layout = laid_out("😀😀", Faces((Die(6, 4),) * 12), width=100)
    rects = [rect for _, rect in layout.dice]
    assert (len(rects), max(rect.right() for rect in rects) <= 100) == (12, True)
    assert not any(one.intersects(other) for at, one in enumerate(rects) for other in rects[:at])


def test_a_change_is_not_split_between_rows():
    for width in range(60, 120, 5):
        layout = laid_out("wounded", Change(8, 7), width=width)
        assert spot_of(layout, "8").y() == spot_of(layout, "7").y()
