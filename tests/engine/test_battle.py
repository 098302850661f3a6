import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.dice import Throw
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.engine.lineup import distinct_names, store_entrant
from claysim.engine.live import TurnOutdated
from claysim.engine.record import Record
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.rulesets.gamebook.systems import attack_strength
from claysim.rulesets.gamebook.terms import Terms
from tests.conformance import begun, standing
from tests.fighters import LOSE, WIN, boxer, foe, hero
from tests.playing import lineup, play, read


def test_choosing_to_attack_rolls_the_apps_dice_and_is_one_undo():
    battle = begun(lineup(hero(), foe()), 1)
    before = standing(battle.record)
    battle.choose("attack")
    assert (battle.record.rolls, battle.state().round) == (2, 2)
    battle.record.undo()
    assert standing(battle.record) == before


def test_undo_stops_at_the_first_question_and_redo_at_the_last():
    fight = play(hero(), foe(), dice=WIN)
    for _ in range(9):
        fight.record.undo()
    assert (fight.log, fight.moves[0]) == ([], "attack")
    for _ in range(9):
        fight.record.redo()
    assert fight.health["Orc"] == 8


def test_a_new_action_replaces_what_could_be_redone():
    fight = play(hero(), foe(), dice=WIN)
    fight.record.undo()
    fight.then(dice=[1, 1]).record.redo()
    assert fight.health == {"Florence": 12, "Orc": 10}


@pytest.mark.parametrize(
    "wrong",
    [
        lambda battle: battle.choose("dance"),
        lambda battle: battle.roll(),
        lambda battle: battle.roll(Throw(7)),
        lambda battle: battle.rule(3),
        lambda battle: battle.reroll(),
        lambda battle: battle.correct(0, "health", 15),
        lambda battle: battle.correct(0, "name", 1),
        lambda battle: battle.join([store_entrant(foe(), 1, Terms())] * 20),
    ],
)
def test_a_refused_action_changes_nothing_and_redo_still_works(wrong):
    fight = play(hero(), foe(), dice=WIN)
    fight.record.seek(fight.record.start)
    before, steps = standing(fight.record), list(fight.record.steps)
    with pytest.raises(Refused):
        wrong(fight.battle)
    assert (standing(fight.record), fight.record.steps) == (before, steps)


def test_a_battle_that_is_over_takes_no_more_moves():
    with pytest.raises(Refused, match="over"):
        play(hero(), foe(health=2), dice=WIN).battle.advance()


def test_a_correction_is_logged_and_the_question_is_put_afresh():
    fight = play(hero(items="Goose Juice"), foe())
    fight.battle.correct(0, "health", 3)
    assert fight.log == ["Referee: Florence Health 14 → 3"]
    assert "use:Goose Juice" in fight.moves


def test_a_correction_between_two_rolls_keeps_the_first():
    fight = play(hero(), foe(), dice=[3, 4])
    fight.battle.correct(0, "attack_bonus", 1)
    fight.battle = Battle(fight.battle.ruleset, fight.record, fight.battle.seats)
    assert fight.then(dice=[3, 4]).health["Orc"] == 8


def test_a_correction_can_end_the_battle():
    fight = play(hero(), foe(), dice=[3, 4])
    fight.battle.correct(1, "health", 0)
    assert fight.winner == "Florence"


def test_a_newcomer_is_numbered():
    fight = play(hero(), foe())
    fight.battle.join([store_entrant(foe(), 1, Terms())])
    assert list(fight.health) == ["Florence", "Orc", "Orc 2"]


def test_the_referee_can_call_a_battle():
    fight = play(hero(), foe())
    fight.battle.call(1)
    assert fight.result == "The referee ends it: Orc wins"


def test_a_reroll_takes_back_even_a_last_blow_and_the_log_keeps_both():
    fight = play(hero(health=2), foe(), dice=LOSE)
    fight.battle.reroll()
    fight.then(dice=WIN)
    assert (fight.health, fight.result) == ({"Florence": 2, "Orc": 8}, None)
    assert {"Florence is dead", "Referee: the roll is taken again"} <= set(fight.log)


def test_a_turn_from_before_a_rule_was_corrected_is_kept_and_can_be_restarted(monkeypatch):
    fight = play(hero(), foe(), dice=[*WIN, 3, 4])
    log = fight.log

    async def three_dice(fighter, doubles_kill, table, *, together):
        return await table.roll("3d6", by=fighter, purpose="attack strength", together=together)

    monkeypatch.setattr(attack_strength, "_roll", three_dice)
    fight.battle = Battle(fight.battle.ruleset, fight.record, fight.battle.seats)
    with pytest.raises(TurnOutdated):
        fight.then(dice=[1, 1])
    assert fight.log == log
    fight.battle.restart_turn()
    assert fight.then(dice=[1, 1, 1, 6, 6, 6]).health["Orc"] == 6


def test_bots_call_a_battle_that_nobody_can_win(monkeypatch):
    monkeypatch.setattr(bots, "MOST_ROUNDS", 20)
    harmless = {f"damage_{roll}": 0 for roll in range(2, 12)}
    battle = begun(lineup(boxer("A", "heal"), boxer("B", "heal"), options=harmless), 1)
    bots.play_out(battle)
    assert (battle.record.outcome.winner, battle.seats) == (None, (Seat(), Seat()))


@given(st.lists(st.sampled_from(["Orc", "orc", "Orc 1", "Orc 2", "Rat"]), max_size=6), st.integers(0, 6))
def test_no_two_fighters_share_a_name(names, late):
    first = distinct_names(names[:late])
    labels = first + distinct_names(names[late:], first)
    assert len({label.casefold() for label in labels}) == len(names)


ACTIONS = {
    "advance": Battle.advance,
    "test luck": lambda battle: battle.choose("test"),
    "undo": lambda battle: battle.record.undo(),
    "redo": lambda battle: battle.record.redo(),
    "reroll": Battle.reroll,
    "restart": Battle.restart_turn,
    "wound": lambda battle: battle.correct(0, "health", 3),
    "fell": lambda battle: battle.correct(1, "health", 0),
    "join": lambda battle: battle.join([store_entrant(foe(), 1, Terms())]),
    "call": Battle.call,
}


@given(st.lists(st.sampled_from(["advance"] * 4 + list(ACTIONS)), min_size=10, max_size=40))
def test_whatever_the_referee_does_a_battle_resumes_from_its_record(actions):
    entered = lineup(
        hero(preset="classic", spells="Honk Blast"), foe(), foe(), foes="together", poison=1, opening="foe"
    )
    live, resumed = begun(entered, 1), begun(entered, 1)
    for action in actions:
        record = resumed.record
        resumed = Battle(entered.ruleset, Record(record.opening, record.steps, record.position))
        for battle in (live, resumed):
            try:
                ACTIONS[action](battle)
            except Refused as refusal:
                if isinstance(refusal, TurnOutdated):
                    raise
        assert (standing(resumed.record), read(resumed.record)) == (standing(live.record), read(live.record))
