"""A library of every format that there has been opens whole."""

import json
import shutil

import pytest

from claysim.campaigns.dungeon import encounters, notebook_file
from claysim.engine.battle import Battle
from claysim.engine.live import TurnOutdated
from claysim.library import Library
from claysim.library.backups.comparing import compare
from claysim.store.document import FORMAT
from tests.samples.make_library import SAMPLES, contents, in_mid_turn


@pytest.fixture(params=range(1, FORMAT + 1))
def sample(request):
    return SAMPLES / f"format-{request.param}"


@pytest.fixture
def library(sample, tmp_path):
    with Library(shutil.copytree(sample / "library", tmp_path / "library")) as library:
        yield library


def test_it_opens_whole(sample, library):
    then, now = json.loads((sample / "contents.json").read_bytes()), contents(library)
    # The library may have gained kinds of things since, and a sheet fields. A migration adds a backup.
    now = {kind: now[kind] for kind in then}
    now["backups"] = now["backups"][-len(then["backups"]) :]
    now["sheets"] = {id: {key: cells[key] for key in then["sheets"][id]} for id, cells in now["sheets"].items()}
    assert (now, library.folder.problems) == (then, [])


def test_its_battles_can_be_finished_and_undone_to_the_start(library):
    for summary in library.listed_battles():
        battle = library.battles.open(summary.id)
        try:
            battle.play_out()
        except TurnOutdated:
            battle.act(Battle.restart_turn)
            battle.play_out()
        assert battle.record.outcome is not None
        assert not battle.go_back(0).can_undo


def test_each_of_six_rulesets_has_a_battle_in_mid_turn_that_plays_on_as_it_stands(sample):
    """This fails if a rule is changed under it. Before a release, make the sample again."""
    with Library(sample / "library", read_only=True) as library:
        unfinished = [library.battles.open(each.id) for each in library.listed_battles() if not each.finished]
        assert len({battle.ruleset.id for battle in unfinished if in_mid_turn(battle)}) >= 6
        for battle in unfinished:
            position = battle.record.position
            battle.advance()
            assert battle.record.position > position


def test_its_tournaments_encounters_and_backups_can_be_used(library):
    for view in library.tournaments.views():
        library.tournaments.open(view.id).settle_all()
    assert all(sum(each.won + each.drawn for each in view.standings) for view in library.tournaments.views())
    battle = encounters.start(library, *notebook_file.read(library).encounters)
    assert library.battles.open(battle).play_out().scene.outcome is not None
    oldest = library.backups.all()[-1]
    assert compare(library, oldest).changes
    library.backups.restore(oldest)
    library.close()
    with Library(library.folder.root) as restored:
        assert (len(restored.dice.bag.history), restored.listed_battles(), restored.folder.problems) == (1, [], [])
