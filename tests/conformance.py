"""What every ruleset must pass. To put a line-up of your own through it:

class TestThreeOrcs(Conformance):
    lineup = playing.lineup(FLORENCE, ORC, ORC, ORC, foes="together")

`lineup` may also be a fixture.
"""

import random
from dataclasses import replace

import msgspec
import pytest

from claysim import dice
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.engine.record import Record
from claysim.engine.requests import Choice, Ruling
from claysim.engine.steps import Rolled, Seat
from claysim.library import Library
from claysim.library.battles.lineup import Lineup
from claysim.rulesets import RULESETS
from tests.playing import read

# Reopening costs more with each step. This many actions pass the first chapter of a battle's files.
REOPENINGS = 80


def begun(lineup, seed):
    return Battle.begin(lineup.ruleset, lineup.opening(seed))


def fought(lineup, seed):
    battle = begun(lineup, seed)
    bots.play_out(battle)
    return battle


def standing(record):
    return record.position, record.rolls, record.state, record.asks, record.outcome


def sheets_in(roster):
    return [entry.sheet for entry in roster.entries()]


def act_at_random(battle, chance):
    match battle.record.asks:
        case Choice(moves=moves):
            battle.choose(chance.choice([move.id for move in moves if not move.blocked]))
        case Ruling(low=low, high=high):
            battle.rule(chance.randint(low, high))
        case _:
            battle.roll()


class Conformance:
    @pytest.fixture
    def entered(self, request, monkeypatch):
        lineup = getattr(self, "lineup", None)
        if not isinstance(lineup, Lineup):
            lineup = request.getfixturevalue("lineup")
        monkeypatch.setitem(RULESETS, lineup.ruleset.id, lineup.ruleset)
        return lineup

    def test_the_same_seed_gives_the_same_battle(self, entered):
        assert fought(entered, 7).record.steps == fought(entered, 7).record.steps

    def test_other_seeds_give_other_battles(self, entered):
        first = read(fought(entered, 0).record)
        assert any(read(fought(entered, seed).record) != first for seed in range(1, 20))

    def test_a_bot_battle_ends(self, entered):
        for seed in range(5):
            record = fought(entered, seed).record
            assert record.asks is None
            assert bots.STALEMATE not in record.outcome.text

    def test_undo_then_redo_changes_nothing(self, entered):
        battle = begun(entered, 3)
        record, seen = battle.record, []
        while record.outcome is None:
            seen.append(standing(record))
            bots.play_out(battle, actions=1)
        end = standing(record)
        for earlier in reversed(seen):
            record.undo()
            assert standing(record) == earlier
        for later in (*seen[1:], end):
            record.redo()
            assert standing(record) == later

    def test_undo_does_not_reroll(self, entered):
        battle = begun(entered, 3)
        while battle.record.outcome is None:
            bots.play_out(battle, actions=1)
            battle.record.undo()
            bots.play_out(battle, actions=1)
        assert battle.record.steps == fought(entered, 3).record.steps

    def test_saving_and_reopening_at_any_step_changes_nothing(self, entered, tmp_path):
        with Library(tmp_path) as library:
            battle = library.battles.start(entered, seed=5)
            view = battle.view()
        for _ in range(REOPENINGS):
            with Library(tmp_path) as library:
                battle = library.battles.open(battle.id)
                assert battle.view() == view
                if view.scene.outcome is not None:
                    break
                battle.play_out(actions=1)
                view = battle.view()
        with Library(tmp_path) as library:
            library.battles.open(battle.id).play_out()
        with Library(tmp_path, read_only=True) as library:
            assert library.battles.open(battle.id).record.steps == fought(entered, 5).record.steps
            assert library.folder.problems == []

    def test_opening_showing_and_undoing_never_run_the_rules(self, entered, tmp_path, monkeypatch):
        with Library(tmp_path) as library:
            battle = library.battles.fight(entered, seed=5)
            view = battle.view()
        for rule in ("start", "turn", "outcome", "bot", "join", "sheets_after"):
            monkeypatch.setattr(type(entered.ruleset), rule, lambda *_: pytest.fail("The rules were run"))
        with Library(tmp_path) as library:
            battle = library.battles.open(battle.id)
            assert battle.view() == view
            assert battle.look(1).outcome is None
            assert battle.undo().scene.outcome is None
            assert battle.redo().scene.outcome == view.scene.outcome
            assert not battle.go_back(0).can_undo

    def test_a_result_is_stored_and_reaches_the_sheets_once_without_the_rules(self, entered, tmp_path, monkeypatch):
        with Library(tmp_path) as library:
            roster = library.roster(entered.ruleset.id)
            linked = [replace(entry, sheet_id=roster.add(entry.sheet).id, sample=False) for entry in entered.entries]
            before = sheets_in(roster)
            battle = library.battles.fight(replace(entered, entries=tuple(linked)), seed=5)
            after = sheets_in(roster)
        monkeypatch.setattr(type(entered.ruleset), "sheets_after", lambda *_: pytest.fail("The rules were run"))
        (tmp_path / "index.json").unlink()
        with Library(tmp_path) as library:
            battle, roster = library.battles.open(battle.id), library.roster(entered.ruleset.id)
            assert sheets_in(roster) == after
            battle.undo()
            assert sheets_in(roster) == before
            battle.redo()
            assert sheets_in(roster) == after

    def test_any_offered_move_can_be_played_and_resumed_from(self, entered):
        for seed in range(3):
            live, resumed = begun(entered, seed), begun(entered, seed)
            chances = random.Random(seed), random.Random(seed)
            while live.record.outcome is None and live.record.position < 300:
                act_at_random(live, chances[0])
                resumed = Battle(entered.ruleset, resumed.record)
                act_at_random(resumed, chances[1])
                assert standing(resumed.record) == standing(live.record)
                assert len(entered.ruleset.cards(live.state())) == len(live.state().fighters)
            assert standing(Record(live.record.opening, live.record.steps)) == standing(live.record)

    def test_real_dice_play_as_the_apps_do(self, entered):
        played = fought(entered, 2)
        battle = begun(entered, 2)
        battle.seats = (Seat(own_dice=True),) * len(battle.seats)
        for step in played.record.steps:
            if isinstance(step.answer, Rolled):
                typed = " ".join(map(str, step.answer.throw.faces))
                battle.roll(dice.read_throw(dice.parse(battle.record.asks.dice), typed, faces_matter=True))
            elif move := getattr(step.answer, "move", None):
                battle.choose(move, step.answer.detail)
            elif hasattr(step.answer, "value"):
                battle.rule(step.answer.value)
        assert read(battle.record) == read(played.record)

    def test_a_simulation_ends_with_no_record(self, entered):
        ruleset = entered.ruleset
        state = msgspec.convert(entered.opening(0).state, ruleset.state)
        assert bots.play_unrecorded(ruleset, state, dice.seeded(4)) == ruleset.outcome(state)

    def test_every_dial_can_be_turned_and_turned_back(self, entered):
        battle = begun(entered, 1)
        before = standing(battle.record)
        for dial in entered.ruleset.dials(battle.state()):
            for value in (dial.low, dial.high):
                battle.correct(dial.fighter, dial.key, value)
                bots.play_out(battle, actions=3)
                battle.record.seek(before[0])
                assert standing(battle.record) == before
