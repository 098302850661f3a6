"""Rulesets that set, override, read or call `super()` on what release 1 declared on `Ruleset`."""

import msgspec
import pytest

from claysim import api
from claysim.analysis.forecast import forecast_events
from claysim.analysis.process_pool import ProcessPool
from claysim.api import Joinable, Narrated, Refused, Solvable, Uncontested, line, supports
from claysim.engine.battle import Battle
from claysim.library import Library
from claysim.library.battles.post import story
from claysim.rulesets import RULESETS
from tests import playing
from tests.promises.plugin_of_release_1 import HighRoll, Seated

FLAGS = {"coached": Solvable, "reinforcements": Joinable, "narrated": Narrated, "sole_side": Uncontested}


class Flagged(HighRoll):
    narrated = reinforcements = allies = True

    def join(self, state, entrant):
        if entrant.sheet.lives > 5:
            super().join(state, entrant)
        state.fighters.append(Seated(entrant.name, entrant.side, entrant.sheet.lives, entrant.sheet.lives))

    def narrate(self, roll, throw, before, after):
        return super().narrate(roll, throw, before, after) or (line(f"{roll.name} has a go."),)


class Solitaire(HighRoll):
    sole_side = "the house"

    def start(self, entrants, options):
        return self.state([Seated(each.name, each.side, 3, 3) for each in entrants])

    def outlook(self, state, runs, seed):
        return api.EventForecast(f"{len(state.fighters)} gamblers", ())


def sample(ruleset):
    return playing.lineup(*ruleset.sample_sheets, ruleset=ruleset)


def test_a_flag_gives_its_capability_and_a_method_alone_does_not():
    class Unflagged(Flagged):
        narrated = reinforcements = False

    assert [flag for flag, capability in FLAGS.items() if supports(Flagged(), capability)] == [
        "reinforcements",
        "narrated",
    ]
    assert not any(supports(each(), capability) for each in (HighRoll, Unflagged) for capability in FLAGS.values())


def test_a_flag_may_be_a_property_or_set_on_the_instance():
    ruleset = type("Later", (HighRoll,), {"coached": property(lambda self: True)})()
    ruleset.narrated = True
    assert supports(ruleset, Solvable)
    assert supports(ruleset, Narrated)


def test_an_override_gives_a_capability_that_had_no_flag():
    ruleset = type("Later", (HighRoll,), {"diagram": lambda self, state: "x", "studies": (object(),)})()
    asked = (api.HasBoard, api.HasStudies, api.UpdatesSheets)
    assert [supports(ruleset, capability) for capability in asked] == [True, True, False]


def test_a_flagged_ruleset_is_narrated_and_joined(tmp_path, monkeypatch):
    ruleset = Flagged()
    monkeypatch.setitem(RULESETS, ruleset.id, ruleset)
    with Library(tmp_path) as library:
        record = library.battles.fight(sample(ruleset), seed=1).record
        assert "Ada has a go." in [str(each.line) for each in story(ruleset, record)]
    battle = Battle.begin(ruleset, sample(ruleset).opening(1))
    ada = battle.record.opening.entrants[0]
    battle.join([ada])
    assert [fighter.name for fighter in battle.state().fighters] == ["Ada", "Bo", "Ada 2"]
    with pytest.raises(Refused, match="Nobody can join a High Roll battle"):
        battle.join([msgspec.structs.replace(ada, sheet=ada.sheet | {"lives": 9})])


def test_a_sole_side_makes_a_game_that_nobody_wins():
    ruleset = Solitaire()
    opening = sample(ruleset).opening(1)
    assert (ruleset.duels, ruleset.sides(2), opening.sides) == (False, [0, 0], ("the house",))
    assert forecast_events(ruleset, opening, ProcessPool(0)).method == "2 gamblers"


def test_the_defaults_offer_nothing_or_refuse():
    ruleset = HighRoll()
    assert (ruleset.solve(None), ruleset.acts(None), ruleset.deeds(None), ruleset.studies) == (None, (), (), ())
    assert (ruleset.read_typed(""), ruleset.read_pasted(""), ruleset.sheets_after(None, [])) == ([], [], {})
    with pytest.raises(Refused, match="has no forecast"):
        ruleset.outlook(None, None, 1)
    for call in (ruleset.do(None, "x", "", None), ruleset.intervene(None, "x", None, None, None)):
        with pytest.raises(Refused, match="has nothing called"):
            call.send(None)


def test_the_built_in_rulesets_flags_read_as_they_did():
    def flags(ruleset):
        return {flag for flag in (*FLAGS, "allies", "duels") if getattr(type(ruleset)(), flag)}

    assert {key: flags(RULESETS[key]) for key in ("gamebook", "clay", "dungeon", "mud", "tornado", "warlord")} == {
        "gamebook": {"coached", "reinforcements", "duels"},
        "clay": {"duels"},
        "dungeon": {"reinforcements", "allies", "duels"},
        "mud": {"coached", "narrated", "duels"},
        "tornado": {"reinforcements", "sole_side"},
        "warlord": {"coached", "duels"},
    }


def test_a_subclass_of_a_built_in_ruleset_can_turn_a_flag_off_and_override_the_outlook():
    class Quiet(type(RULESETS["mud"])):
        narrated = False

    class Quieter(Quiet):
        pass

    class Brief(type(RULESETS["tornado"])):
        def outlook(self, state, runs, seed):
            return api.EventForecast(super().outlook(state, runs, seed).method.upper(), ())

    assert (supports(Quieter(), Narrated), supports(Quieter(), Solvable)) == (False, True)
    assert forecast_events(Brief(), sample(Brief()).opening(1), ProcessPool(0)).method.startswith("WORKED OUT")


def test_a_capability_needs_its_methods():
    with pytest.raises(TypeError, match="solve"):
        type("Unsolved", (Solvable, HighRoll), {})()
