import random
from collections import Counter
from contextlib import suppress

import msgspec
import pytest

from claysim.engine.battle import Battle
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.battles.win_loss import record_of
from claysim.library.transfer.files import PostFormat, export_battle, import_text
from claysim.rulesets.tornado.sheet import PieceKind, Wind
from tests.rulesets.tornado.pieces import TORNADO, by, do, grid, piece, places

ANYWHERE = (None, None)


def test_pieces_are_placed_moved_and_removed_a_step_at_a_time():
    game = do(grid(), "place", name="Snag", kind="gremlin", x=2, y=3)
    do(do(do(game, "place", name="Snag", kind="gremlin", x=2, y=3), "move", 0, x=4, y=4), "removed", 1)
    assert places(game) == {"Snag": (4, 4), "Snag 2": "removed"}
    game.record.undo()
    game.record.undo()
    assert places(game) == {"Snag": (2, 3), "Snag 2": (2, 3)}


@pytest.mark.parametrize(
    ("act", "fighter", "cells", "why"),
    [
        ("move", 0, {"x": 2, "y": 2}, "cannot share .2,2. with Stone: both are impassable"),
        ("move", 0, {"x": 21, "y": 2}, "off the grid, which is 20 × 20"),
        ("place", None, {"name": "Hut", "kind": "other", "impassable": "yes", "x": 2, "y": 2}, "cannot share"),
        ("edit", 0, {"name": "stone"}, "Another piece is called"),
        ("resize", None, {"width": 9}, r"Rock is at \(10,10\), outside 9 × 20"),
        ("resize", None, {"width": 101}, "from 1 to 100"),
        ("raise", None, {"x": 30}, "off the grid"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(act, fighter, cells, why):
    game = grid(piece("Rock", "big rock"), piece("Stone", "ancient monolith", (2, 2)))
    before = game.state
    with pytest.raises(Refused, match=why):
        do(game, act, fighter, **cells)
    assert (game.state, game.log) == (before, [])
    assert game.then(dice=[2]).state.round == 1


def test_whatever_arrives_later_is_affected():
    game = grid(piece("Toto", "toad", (1, 1), points=40), piece("Cow", at=(1, 1))).then(dice=[1, 10, 10])
    assert places(do(game, "move", 0, x=10, y=10))["Toto"] == "limbo"
    assert places(do(game, "move", 0, x=9, y=9))["Toto"] == (9, 9)
    assert game.log[-1] == "Referee: Toto comes back at (9,9)"
    do(game, "move", 1, x=10, y=10)
    with pytest.raises(Refused, match="cannot do"):
        do(game, "removed", 1)
    assert places(game.then(dice=[by(0, 2)])) == {"Toto": (9, 9), "Cow": (10, 12)}
    assert (game.state.round, game.health["Toto"]) == (1, 25)


def test_an_edit_and_all_its_flings_are_one_step():
    battle = Battle(TORNADO, grid(piece("Cow"), piece("Hat"), piece("Flag", must_exist=True)).record)
    before = battle.state()
    battle.intervene("raise", None, {"x": "10", "y": "10"})
    assert battle.state().on((10, 10)) == []
    battle.record.undo()
    assert battle.state() == before


def test_sheets_with_no_square_are_spread_out_until_there_is_no_room():
    rocks = [piece(f"Rock {n}", "big rock", ANYWHERE) for n in range(9)]
    assert len(set(places(grid(*rocks, piece("Cow", at=ANYWHERE), width=3, height=3)).values())) == 9
    with pytest.raises(Refused, match="no square for Rock 8"):
        grid(*rocks, width=2, height=4)
    assert places(grid(piece("Cow", at=(7, None))))["Cow"][0] == 7


def test_placing_a_piece_on_a_full_grid_stores_only_that_piece():
    game = grid(*(piece(f"Cow {n}", at=ANYWHERE) for n in range(500)), width=100, height=100)
    before = game.record.state
    do(game, "place", name="Ann")
    assert len(msgspec.json.encode([step.changes for step in game.record.steps])) < 400
    game.record.undo()
    assert game.record.state == before


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_edits_and_days_breaks_the_grid(seed):
    game, pick = grid(width=4, height=3), random.Random(seed)
    for _ in range(250):
        game.battle = Battle(TORNADO, game.record)  # as after a restart, and with the app's dice
        act = pick.choice([*TORNADO.acts(game.state)[:5] * 6, *TORNADO.acts(game.state)])
        cells = {
            "x": pick.randint(1, 4),
            "y": pick.randint(1, 3),
            "kind": pick.choice([*PieceKind, *[PieceKind.OTHER] * 6]),
        }
        cells |= {key: pick.random() < 0.5 for key in ("impassable", "must_exist", "airspeeder", "roll_wind")}
        cells |= {"wind": pick.choice(list(Wind))}
        with suppress(Refused):
            do(
                game,
                act.id,
                pick.choice(act.fighters or [None]),
                **{k: cells[k] for k in cells.keys() & act.form.slots()},
            )
        if pick.random() < 0.3:
            game.battle.advance()
        while game.state.flinging or game.state.to_go:
            game.battle.advance()
        state = game.state
        standing = [each for each in state.fighters if each.square]
        assert len(state.tornadoes) <= 2
        assert all(state.holds(each.at) for each in standing)
        assert max(Counter(each.at for each in standing if each.impassable).values(), default=0) <= 1
        assert all(each.kind.rooted or each.must_exist for each in standing if each.at in state.tornadoes)
        assert not any(each.must_exist and each.place == "destroyed" for each in state.fighters)
    assert any(each.struck for each in state.fighters)


@pytest.fixture
def battle(tmp_path):
    with Library(tmp_path) as library:
        import_text(library, "name,kind,points,x,y\nToto,toad,40,2,1\n<b>[/code]```,rock,,3,2\n")
        roster = library.roster("tornado")
        names = [entry.sheet.name for entry in roster.entries()]
        battle = library.battles.start(line_up(roster, names, [], {"width": "4", "height": "3", "wind": "calm"}), 1)
        battle.toto = lambda: roster.entries()[0].sheet
        battle.tally = lambda: record_of(roster.entries()[0].id, library.listed_battles()).tally
        yield battle


def test_a_days_report_has_that_day_and_the_grid_as_it_then_stood(battle):
    battle.choose("days", "2")
    battle.intervene("raise", None, {"x": "2", "y": "1"})
    battle.advance()
    assert export_battle(battle, "text", 2).splitlines()[1:-2] == [
        "Tornado Grid · 4 × 3 · 1 referee’s correction in the whole battle",
        "",
        "Day 2",
        "  Calm: no tornado forms",
        "  Referee: a tornado touches down at (2,1) (referee’s correction)",
        "  Toto goes to Limbo and loses points 40 → 25",
        "",
        "3 . . . .",
        "2 . . R .",
        "1 . @ . .",
        "  1 2 3 4",
        "",
        "Wind: Calm",
        "@ (2,1) Tornado",
        "R (3,2) <b>[/code]```, big rock",
        "Limbo: Toto, toad, 25 points",
    ]
    assert "1 . T . ." in export_battle(battle, "text", 1)
    with pytest.raises(Refused, match="nothing for day 9"):
        export_battle(battle, "text", 9)


def test_a_name_cannot_break_out_of_the_grid_in_a_post(battle):
    assert export_battle(battle, PostFormat.BBCODE).count("[/code]") == 1
    assert "<b>" not in export_battle(battle, PostFormat.HTML)
    assert "\n    R (3,2) <b>" in export_battle(battle, PostFormat.MARKDOWN)


def test_points_go_to_the_sheet_at_the_end(battle):
    battle.intervene("raise", None, {"x": "2", "y": "1"})
    assert battle.toto().points == 40
    assert battle.choose("end").scene.outcome.winner is None
    assert (battle.toto().points, battle.tally()) == (25, "1 ended")
    battle.undo()
    assert battle.toto().points == 40
