"""Faults that the system itself makes, with nothing patched."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from claysim.campaigns.dungeon import notebook_file
from claysim.campaigns.dungeon.notebook import Encounter, Notebook
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.tournaments import TournamentPlan
from claysim.library.transfer import files
from claysim.rulesets import RULESETS
from claysim.store.backups import Reason
from tests.fighters import LOSE, WIN, hero
from tests.store.disks import forbidden, full_disk, hand_over, held, public_folder

ROSTER = "rosters/gamebook/0001.json"


@pytest.fixture
def path():
    with public_folder() as folder:
        with Library(folder / "library") as library:
            library.roster("gamebook").add(hero())
            wound(library)
            library.backups.make(Reason.ASKED)
            library.dice.roll("2d6")
        yield folder / "library"


def wound(library):
    entered = line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {})
    return library.battles.fight(entered, seed=1, faces=LOSE + WIN)


def standing(library):
    return library.roster("gamebook").entries()[0].sheet.health, len(library.listed_battles())


@pytest.mark.parametrize(("fault", "cause"), [(lambda _: full_disk(), "too large"), (forbidden, "denied")])
def test_on_a_disk_that_refuses_it_opens_says_why_plays_on_and_saves_later(path, fault, cause):
    before = held(path)
    with fault(path):
        library = Library(path)
        wound(library)
        assert (standing(library), cause in library.folder.save_error) == ((10, 2), True)
        for risky in (
            lambda: files.import_text(library, "name,armies\nRed,4"),
            lambda: library.backups.restore(library.backups.all()[0]),
        ):
            with pytest.raises(Refused, match="No backup could be made"):
                risky()
    assert (held(path), list(path.rglob("*.saving"))) == (before, [])
    library.close()
    with Library(path) as library:
        assert (standing(library), library.folder.problems) == ((10, 2), [])


def test_a_disk_that_fills_during_a_restore_leaves_everything_as_it_was(path):
    with Library(path) as library:
        roster = library.roster("gamebook")
        roster.edit(roster.entries()[0].id, "notes", "long " * 900)
        backup = library.backups.make(Reason.ASKED)
        roster.undo()
        library.dice.roll("d6")
        before = held(path)
        with full_disk(4_000), pytest.raises(Refused, match=r"not restored.*Nothing was changed"):
            library.backups.restore(backup)
        assert (held(path), (path / "claysim.incoming").exists()) == (before, False)


def test_a_file_that_may_not_be_read_is_named_and_never_replaced(path):
    sound = (path / ROSTER).read_bytes()
    hand_over(path)
    with forbidden(path / ROSTER, 0o444), Library(path) as library:
        library.roster("gamebook").add(hero("Bob"))
        assert (len(library.listed_battles()), library.folder.save_error) == (1, "")
        assert [str(problem).split()[0] for problem in library.folder.problems] == [ROSTER]
        with pytest.raises(Refused, match="cannot be read, so it was not replaced"):
            library.backups.restore(library.backups.all()[0])
    assert (path / ROSTER).read_bytes() == sound


def test_a_stale_lock_and_what_a_crash_left_beside_the_files_do_no_harm(path):
    (path / "claysim.lock").write_text(f"{os.getpid()}\n")
    (path / f"{ROSTER}.saving").write_bytes(b'{"half')
    (path / "claysim.incoming/rosters/gamebook").mkdir(parents=True)
    (path / "claysim.incoming" / ROSTER).write_bytes(b"{}")
    with Library(path) as library:
        wound(library)
        assert (standing(library), library.folder.save_error, library.folder.problems) == ((10, 2), "", [])
    assert [*path.rglob("*.saving"), *path.glob("*.incoming")] == []


def test_a_missing_index_is_made_again(path):
    (path / "index.json").unlink()
    with Library(path) as library:
        assert (standing(library), library.folder.problems, (path / "index.json").exists()) == ((12, 1), [], True)


def test_a_sound_edit_by_hand_is_taken_however_the_editor_saves_it(path):
    for file in (path / ROSTER, *path.glob("battles/*.json")):
        text = json.dumps(json.loads(file.read_bytes()), indent=4, sort_keys=True).replace('"skill": 7', '"skill": 11')
        file.write_text(text, encoding="utf-8-sig", newline="\r\n")
    with Library(path) as library:
        assert (library.roster("gamebook").entries()[0].sheet.skill, standing(library)) == (11, (12, 1))
        assert library.folder.problems == []


@pytest.mark.parametrize("newer", [False, True])
@pytest.mark.parametrize("pattern", ["dice.json", "dungeon.json", "tournaments/*.json"])
def test_no_other_kind_of_file_is_overwritten_or_hides_the_rest(path, pattern, newer):
    def use():
        with Library(path) as library:
            library.dice.roll("d6")
            notebook_file.save(library, Notebook(encounters=(Encounter(os.urandom(4).hex()),)))
            library.tournaments.start(TournamentPlan(RULESETS["mud"], RULESETS["mud"].sample_sheets))
            return standing(library), [str(problem).split()[0] for problem in library.folder.problems]

    use()
    file = next(path.glob(pattern))
    file.write_bytes(bad := file.read_bytes().replace(b'"format":2', b'"format":99' if newer else b""))
    assert use() == ((12, 1), [file.relative_to(path).as_posix()])
    assert (file if newer else next(path.glob("damaged/*"))).read_bytes() == bad


def test_kills_at_any_moment_lose_nothing():
    """Scenario 2, in short."""
    command = [sys.executable, "-m", "tests.store.kills", "20"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], check=False)
    assert (ran.stderr, ran.stdout.split(",")[0]) == ("", "20 kills")
