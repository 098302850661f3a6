"""Clay-O-Rama on the battle page."""

import pytest
from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from claysim import dice
from claysim.engine.steps import Seat
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.samples import SAMPLES, random_creature
from claysim.store.settings import DiceSpeed
from claysim_ui.games.clay.poses import poses
from claysim_ui.games.clay.timeline import CueTimeline
from claysim_ui.kit import paint
from tests.conformance import fought
from tests.playing import lineup
from tests.rulesets.clay.kit import lump
from tests.ui.driving import wait_until

LEFT = Qt.MouseButton.LeftButton


def begin(user, *sheets, spots=(), **setup):
    """With real dice, and the creatures moving in the order given."""

    def start(library):
        battle = library.battles.start(lineup(*sheets, **setup), 1, [Seat(own_dice=True)] * len(sheets))
        for place in range(len(sheets)):
            battle.enter(str(18 - place))
        for place, spot in enumerate(spots):
            battle.intervene("place", place, {"spot": spot})
        for place in range(len(sheets)):
            battle.seat(place, Seat())
        return battle.id

    return user.go("battle", user.ask(start))


def spot(page, place=0):
    return page.controller.view.scene.state.fighters[place].body.spot


def at(arena, spot):
    return arena.view.point(spot).toPoint()


@pytest.fixture
def duel(user):
    return begin(user, lump("A", missiles="marble x2"), lump("B"), lump("C"), spots=("0, 0", "3.5, 0", "-4, 0"))


def test_arrow_keys_pick_a_spot_and_space_moves_there(user, duel):
    assert duel.bar.question.offers[0].detail == "Reaches B"
    user.press(*["Left"] * 8)
    assert duel.bar.question.offers[0].detail == "Reaches C"
    user.press("Space")
    assert -2 <= spot(duel)[0] < -1.95
    user.press("Backspace")
    assert spot(duel) == (0, 0)


def test_n_goes_for_the_next_enemy(user, duel):
    user.press("N")
    assert duel.bar.question.offers[0].detail == "Reaches C"


def test_a_drag_stops_at_the_edge_of_the_range(user, duel):
    arena = duel.table.stage.arena
    QTest.mousePress(arena, LEFT, pos=at(arena, (0, 0)))
    QTest.mouseMove(arena, at(arena, (0, 5)))
    QTest.mouseRelease(arena, LEFT, pos=at(arena, (0, 5)))
    user.wait()
    assert spot(duel) == pytest.approx((0, 2), abs=0.05)


def test_a_click_just_short_of_reach_goes_the_rest_of_the_way(user, duel):
    QTest.mouseClick(duel.table.stage.arena, LEFT, pos=at(duel.table.stage.arena, (1.3, 0)))
    user.wait()
    assert spot(duel) == pytest.approx((1.52, 0), abs=0.03)


def test_a_click_on_itself_does_nothing_and_one_on_an_enemy_closes_in_and_then_attacks(user, duel):
    arena = duel.table.stage.arena
    for place in ((0, 0), (3.5, 0), (3.5, 0)):
        assert "A attacks B" not in str(user.log)
        QTest.mouseClick(arena, LEFT, pos=at(arena, place))
        user.wait()
    assert sum(line.startswith("A moves") for line in user.log) == 1
    assert "A attacks B" in str(user.log)


def test_a_target_is_picked_by_its_card_or_its_initial_and_escape_goes_back(user, duel):
    user.press("T", "Esc")
    assert duel.bar.question.prompt.startswith("A: move")
    user.press("T", "C", "T")
    user.click(duel.table.stage.cards[1])
    user.press("Space")
    assert [line.split(" [")[0] for line in user.log if "throws" in line] == [f"A throws a marble at {n}" for n in "CB"]


@pytest.mark.parametrize(("enemy_at", "then"), [("1.5, 0", "A attacks B"), ("3.5, 0", "A moves")])
def test_a_click_on_a_card_only_selects_it_whether_the_enemy_is_near_or_far(user, enemy_at, then):
    page = begin(user, lump("A"), lump("B"), spots=("0, 0", enemy_at))
    before, card = user.log, page.table.stage.cards[1]
    user.click(card)
    assert (card.selected, user.log, QApplication.activePopupWidget()) == (True, before, None)
    user.press("Space")
    assert user.log[len(before)].startswith(then)


def test_the_overview_shows_each_attacks_dice_and_several_totals_are_typed_at_once(user):
    page = begin(user, lump("Ann", limbs="large; normal x3"), lump("Bob"), mode="table")
    assert "2d6 on 7+, 3 × 1d6 on 8+" in page.table.stage.cards[0].accessibleName()
    user.click("My dice")
    user.press("A")
    user.type("3 4\n")
    assert page.bar.question.prompt == "Ann rolls 2d6 for attack 2 of 4 on Bob: 8+ hits for 1d6"
    user.type("5, 9, 11\n")
    assert page.bar.question.prompt == "Ann rolls 4d6 for damage to Bob"


def test_a_click_does_not_move_a_bot(user, duel):
    duel.controller.submit(lambda opened: opened.seat(0, Seat(bot=True)), pause=True)
    user.wait()
    QTest.mouseClick(duel.table.stage.arena, LEFT, pos=at(duel.table.stage.arena, (0, 1.5)))
    user.wait()
    assert spot(duel) == (0, 0)


def test_a_move_is_acted_out_and_then_nothing_runs(user, duel):
    stage, painted = duel.table.stage, []

    class Watch(QObject):
        def eventFilter(self, watched, event):
            painted.extend([event.type()] * (event.type() == QEvent.Type.Paint))
            return False

    user.context.change_settings(speed=DiceSpeed.FAST)
    user.press("Space", wait=False)
    wait_until(lambda: stage.moving)
    wait_until(lambda: not stage.moving)
    user.wait()
    stage.arena.installEventFilter(watch := Watch())
    QTest.qWait(60)
    stage.arena.removeEventFilter(watch)
    assert painted == []
    assert not any(timer.isActive() for timer in stage.findChildren(QTimer))
    assert {each.state() for each in stage.findChildren(QAbstractAnimation)} == {QAbstractAnimation.State.Stopped}


def test_reduced_motion_acts_nothing_out(user, duel):
    user.context.change_settings(speed=DiceSpeed.SLOW, reduced_motion=True)
    user.press("Space")
    assert (spot(duel) != (0, 0), duel.table.stage.moving) == (True, False)


@pytest.mark.parametrize("first", range(0, 26, 9))
def test_every_cue_can_be_drawn_and_leaves_everybody_where_the_state_has_them(user, duel, first):
    sheets = [
        random_creature(dice.seeded(n)).but(power=power, own_hp=14) for n, power in enumerate(D26[first : first + 9])
    ]
    battle, arena, drawn = fought(lineup(*sheets), first), duel.table.stage.arena, set()
    for position, step in enumerate(battle.record.steps, 1):
        if not (cues := [cue for line in step.lines for cue in line.cues]):
            continue
        battle.record.seek(position)
        melee, timeline = battle.state(), CueTimeline(cues)
        ended = {pose.creature.name: pose.spot for pose in poses(melee, timeline, timeline.length + 0.01)}
        assert ended == {each.name: each.body.spot for each in melee.fighters if each.present}
        for timed in (timed for timed in timeline.cues if timed.cue.kind not in drawn):
            drawn.add(timed.cue.kind)
            arena.show_melee(melee, None, ("", ""))
            arena.play(timeline, timeline.length + 0.01)
            still = arena.grab().toImage()
            arena.play(timeline, timed.start + 0.4 * timed.length)
            assert arena.grab().toImage() != still, timed.cue
    assert {"walk", "hit", "strike", "hand"} <= drawn


def test_a_division_adds_a_card_and_undo_takes_it_away(user):
    page = begin(user, lump("A", PowerName.DIVIDE_SELF), lump("B"))
    user.press("P")
    assert [card.card.name for card in page.table.stage.cards] == ["A", "B", "A 2"]
    user.press("Backspace")
    assert [card.card.name for card in page.table.stage.cards] == ["A", "B"]


@pytest.mark.parametrize(("mode", "shown"), [("arena", "Secret power"), ("table", "Stomp")])
def test_the_arena_keeps_secrets_and_the_referees_overview_does_not(user, mode, shown):
    page = begin(user, lump("A"), lump("B", PowerName.STOMP), secret=True, mode=mode)
    assert f"Power {shown}," in page.table.stage.cards[1].accessibleName()
    assert ("\nStomp: " in page.table.stage.cards[1].toolTip()) == (shown == "Stomp")
    assert ("Stomp" in page.table.stage.cards[1].toolTip()) == (shown == "Stomp")


def test_a_turn_at_the_table_takes_a_few_keys(user):
    page = begin(user, lump("Ann", PowerName.DROP, missiles="marble"), lump("Bob"), lump("Cy"), mode="table")
    user.press("T", "B", "M", "A", "C", "E")
    assert "Ann throws a marble at Bob and misses" in user.log
    assert "Ann attacks Cy" in str(user.log)
    assert page.bar.question.prompt.startswith("Bob: move")


def test_the_referee_reshapes_a_creature_from_its_card(user):
    page = begin(user, lump("Ann"), lump("Bob"), lump("Cy"), mode="table")
    page.table.stage.cards[0].setFocus()
    user.press("Return")
    user.pick("Change its shape")
    user.type("killer\n", into=user.dialog.editor.cells["limbs"].adder)
    user.click("Apply")
    assert page.bar.question.note == "3 attacks left"


@pytest.mark.parametrize("mode", ["arena", "table"])
def test_four_creatures_can_be_played_to_the_end_with_space_alone(user, mode):
    page = begin(user, *(sheet.but(own_hp=12) for sheet in SAMPLES[4:]), mode=mode)
    for _ in range(200):
        if page.controller.view.scene.outcome is None:
            user.press("Space")
    assert sum(line.startswith("The Great Hand takes") for line in user.log) >= 3
    assert user.log[-1].endswith("wins")


def test_no_label_is_cut_in_a_bar_of_five_moves(user, monkeypatch):
    user.window.resize(1280, 730)
    page = begin(user, lump("Gloop", PowerName.TOSS, missiles="marble x3"), lump("Sir Squish"))
    cut = []

    def write(painter, rect, text, font, *more):
        cut.extend([text] if paint.width_of(text, font) > rect.width() + 0.5 else [])
        return paint.write(painter, rect, text, font, *more)

    monkeypatch.setattr("claysim_ui.widgets.action_bar.move_button.write", write)
    page.coach.switch.click()
    for keys in ((), ("N",)):
        user.press(*keys)
        assert len(page.bar.question.offers) == 5
        page.bar.grab()
    assert cut == []
