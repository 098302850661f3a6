import pytest

from claysim.exchange.posts import PostFormat
from claysim.library.transfer.files import export_battle
from tests.exchange.test_writing import AS_READ
from tests.fighters import boxer
from tests.playing import lineup


@pytest.fixture
def bout(library):
    return library.battles.start(lineup(boxer("Ann", "rage"), boxer("Bob", "heal")), 1)


@pytest.mark.parametrize("format", PostFormat)
def test_typed_dice_rerolls_and_corrections_are_marked(bout, format):
    bout.play_out(3)
    bout.enter("4 4")
    bout.advance()
    bout.act(lambda battle: battle.reroll())
    bout.act(lambda battle: battle.correct(0, "hit_points", 5))
    bout.act(lambda battle: battle.call(1))
    shown = AS_READ[format](export_battle(bout, format))
    assert [shown.count(mark) for mark in ("(typed dice)", "(reroll)", "(referee’s correction)")] == [1, 1, 2]
    assert "1 typed roll, 1 reroll, 2 referee’s corrections" in shown
    assert "= 8: a kick." in next(line for line in shown.splitlines() if "(typed dice)" in line)


def test_what_was_undone_is_not_marked(bout):
    bout.enter("6")
    bout.undo()
    bout.play_out()
    assert "typed" not in export_battle(bout, PostFormat.TEXT)
