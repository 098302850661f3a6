"""A referee's library that was made with release 1 opens whole.

It holds no unfinished battle and no backup, so these tests make them from what it does hold. The ones that release 1
itself saved are in `tests/samples/format-1`.
"""

import json
import shutil
from pathlib import Path

import pytest

from claysim.campaigns.dungeon import notebook_file
from claysim.library import Library
from tests.promises.commands import report, run

SHARED = Path(__file__).parents[3] / "shared" / "data"
ORIGINAL = SHARED / "release-1-library"

pytestmark = pytest.mark.skipif(not ORIGINAL.exists(), reason="release-1-library is not beside the checkout")


@pytest.fixture
def then():
    return json.loads((SHARED / "release-1-library.json").read_bytes())


@pytest.fixture
def copy(tmp_path):
    copy = shutil.copytree(ORIGINAL, tmp_path / "library", copy_function=shutil.copyfile)
    for folder in (copy, *filter(Path.is_dir, copy.rglob("*"))):
        folder.chmod(0o700)  # the original may be read-only
    return copy


@pytest.fixture
def library(copy):
    with Library(copy) as library:
        yield library
        assert library.folder.problems == []


def quietly(copy, line):
    out, err = run(copy, line)
    assert err == ""
    return json.loads(out)


def trimmed(now, then):
    """Returns a value without the keys that it has gained."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: trimmed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(trimmed, now, then))
    return now


def check_whole(copy, then):
    assert {each["battle"]: each["finished"] for each in quietly(copy, "battles --json")} == then["listed"]
    for ruleset, sheets in then["sheets"].items():
        now = quietly(copy, f"export --ruleset {ruleset} --format json")["sheets"]
        assert sorted(sheet["name"] for sheet in now) == sorted(sheets)
        assert trimmed({sheet["name"]: sheet for sheet in now}, sheets) == sheets
    shown = {battle: quietly(copy, f"show {battle} --json") for battle in then["listed"]}
    assert trimmed(shown, then["battles"]) == then["battles"]
    assert all(each["finished"] and each["log"] for each in shown.values())


def test_its_sheets_and_battles_read_as_they_did(copy, then):
    check_whole(copy, then)


def test_they_read_the_same_once_it_has_been_opened_to_write(copy, then):
    with Library(copy) as library:
        library.listed_battles()
        assert library.folder.problems == []
    check_whole(copy, then)


def test_its_battles_can_be_left_unfinished_and_played_on(copy, then):
    with Library(copy) as library:
        # A tournament's battles cannot be taken back by themselves.
        free = sorted(set(then["listed"]) - {fight["battle"] for each in stored_tournaments() for fight in each[3]})
        assert free
        for id in free:
            battle = library.battles.open(id)
            battle.go_back(battle.record.position // 2)
    with Library(copy) as library:
        assert sorted(each.id for each in library.listed_battles() if not each.finished) == free
        for id in free:
            assert library.battles.open(id).play_out().scene.outcome is not None
        assert library.folder.problems == []


def stored_tournaments():
    """Yields the id, name, entrants and fights of each tournament, straight from release 1's files."""
    for path in sorted((ORIGINAL / "tournaments").glob("*.json")):
        stored = json.loads(path.read_bytes())
        entrants = [each["name"] for each in stored["entrants"].values()]
        yield path.stem, stored["tournament"]["1"]["name"], entrants, list(stored["fights"].values())


def test_its_tournaments_keep_their_entrants_and_results(library):
    views = {view.id: view for view in library.tournaments.views()}
    assert len(views) == 2
    for id, name, entrants, fights in stored_tournaments():
        view = views[id]
        assert (view.head.name, list(view.names), view.finished) == (name, entrants, True)
        assert {fight.battle: fight.result.winner for bout in view.bouts for fight in bout.fights} == {
            fight["battle"]: fight["result"]["winner"] for fight in fights
        }


def test_its_encounters_are_kept(library):
    stored = json.loads((ORIGINAL / "dungeon.json").read_bytes())["dungeon"]["1"]["encounters"]
    assert [
        (each.name, list(each.party), [(group.name, group.count) for group in each.monsters], dict(each.options))
        for each in notebook_file.read(library).encounters
    ] == [
        (each["name"], each["party"], [(group["name"], group["count"]) for group in each["monsters"]], each["options"])
        for each in stored
    ]


def test_a_backup_of_it_restores_whole(copy, then):
    backup = run(copy, "backup")[0].strip()
    report(copy, "fight Mud1 Mud2 --seed 1")
    run(copy, f"restore {backup}")
    check_whole(copy, then)
