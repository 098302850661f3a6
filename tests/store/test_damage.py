"""Files that are damaged, newer, or not Claysim's."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.transfer.files import export_battle
from claysim.library.transfer.importing import Existing, apply_import, plan_import
from claysim.store.problems import ProblemKind
from claysim.store.rosters import SHEETS_IN_A_FILE
from tests.fighters import LOSE, WIN, hero
from tests.garbling import places

ROSTER = "rosters/gamebook/0001.json"
DAMAGE = {
    "cut": lambda content: content[: len(content) // 2],
    "empty": lambda content: b"",
    "zeros": lambda content: bytes(len(content)),
    "not UTF-8": lambda content: b"\xff" + content,
    "a list": lambda content: b"[1]",
    "no version": lambda content: b"{}",
    "deep": lambda content: b"[" * 100_000,
}


@pytest.fixture
def path(tmp_path):
    with Library(tmp_path / "library") as library:
        library.settings.change(text_size=120)
        library.roster("gamebook").add(hero(items="Rope"))
        entered = line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {})
        library.battles.fight(entered, seed=10**30, faces=LOSE + WIN)
    return tmp_path / "library"


def file_in(path, pattern):
    return next(path.glob(pattern))


def use(path):
    """Read all there is, and save to every kind of file."""
    with Library(path) as library:
        library.settings.change(text_size=150)
        library.roster("gamebook").add(hero("Bob"))
        logs = [export_battle(library.battles.open(one.id), "text") for one in library.listed_battles()]
        return logs, library.folder.problems


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["settings.json", ROSTER, "battles/*.json"])
def test_a_damaged_file_is_set_aside_and_named(path, pattern, damage):
    file = file_in(path, pattern)
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    _, problems = use(path)
    assert [str(problem).split()[0] for problem in problems] == [file.relative_to(path).as_posix()]
    assert file_in(path, "damaged/*").read_bytes() == damaged


@pytest.mark.parametrize("pattern", ["settings.json", ROSTER, "battles/*.json", "index.json"])
def test_a_newer_file_is_left_untouched(path, pattern):
    file = file_in(path, pattern)
    file.write_bytes(newer := file.read_bytes().replace(b'"format":2', b'"format": 3'))
    _, problems = use(path)
    assert file.read_bytes() == newer
    assert [(problem.kind, problem.name, "newer Claysim" in problem.message) for problem in problems] == (
        [] if pattern == "index.json" else [(ProblemKind.TOO_NEW, file.relative_to(path).as_posix(), True)]
    )


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_index_is_rebuilt(path, damage):
    logs, _ = use(path)
    (path / "index.json").write_bytes(DAMAGE[damage]((path / "index.json").read_bytes()))
    assert use(path) == (logs, [])


def test_a_reader_moves_nothing(path):
    (path / ROSTER).write_bytes(b"{")
    with Library(path, read_only=True) as library:
        assert library.roster("gamebook").entries() == []
    assert (path / ROSTER).read_bytes() == b"{"


def test_a_copied_library_writes_nothing_back_twice(path, tmp_path):
    copy = shutil.copytree(path, tmp_path / "copy", copy_function=shutil.copy)
    (copy / "battles/._twin.json").write_bytes(b"\0\5\26\7")
    (copy / "index.json").unlink()
    with Library(copy) as library:
        assert (library.roster("gamebook").entries()[0].sheet.health, library.folder.problems) == (12, [])


@pytest.mark.parametrize("bad", [b'"skill":"lots"', b'"skill":777777777777'])
def test_one_bad_sheet_stays_in_its_file_while_the_others_are_used(path, bad):
    (path / ROSTER).write_bytes((path / ROSTER).read_bytes().replace(b'"skill":7', bad))
    assert "Sheet 1 of" in str(use(path)[1][0])
    assert bad in (path / ROSTER).read_bytes()
    assert b"Bob" in (path / ROSTER).read_bytes()


def test_a_missing_chunk_is_named(path):
    with Library(path) as library:
        entered = line_up(library.roster("mud"), ["Mud1", "Mud2"], [], {"hit_points": "900"})
        battle = library.battles.fight(entered, seed=1)
    file_in(path, f"battles/{battle.id}/0001*").unlink()
    with Library(path) as library, pytest.raises(Refused, match=r"0001-\w+\.json is damaged"):
        library.battles.open(battle.id)


def test_sound_json_with_a_wrong_value_is_refused_or_read_and_never_crashes(path):
    main, chance, refused = file_in(path, "battles/*.json"), random.Random(1), 0
    sound = main.read_bytes()
    for _ in range(300):
        document = json.loads(sound)
        node, key = chance.choice(list(places(document)))
        node[key] = chance.choice([None, -1, 99, "x", [], {}])
        main.write_text(json.dumps(document))
        with Library(path, read_only=True) as library:
            try:
                export_battle(library.battles.open(main.stem), "text")
            except Refused:
                refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("sound", "wrong"), [(b'"sheet":{"name":"Orc"', b'"sheet":{"name":[]'), (b'"photo":""', b'"photo":7')]
)
def test_a_wrong_value_in_an_entrants_sheet_is_found_when_the_battle_is_opened(path, sound, wrong):
    main = file_in(path, "battles/*.json")
    main.write_bytes(main.read_bytes().replace(sound, wrong))
    with Library(path, read_only=True) as library, pytest.raises(Refused, match=r"is damaged|No battle"):
        library.battles.open(main.stem)


def test_a_wrong_value_in_a_sheets_history_never_stops_the_library_from_opening(path, tmp_path):
    battle, chance, undone = file_in(path, "battles/*.json").stem, random.Random(1), 0
    for trial in range(100):
        copy = shutil.copytree(path, tmp_path / f"copy {trial}")
        file = chance.choice([copy / ROSTER, copy / "battles" / f"{battle}.json"])
        document = json.loads(file.read_bytes())
        history = [(node, key) for node, key in places(document) if isinstance(node, dict) and "key" in node]
        node, key = chance.choice(history)
        node[key] = chance.choice([None, 99, "x", "name", "items", "replace", "append", [], {}])
        file.write_text(json.dumps(document))
        with Library(copy) as library:
            library.listed_battles()
            assert [entry.sheet.name for entry in library.roster("gamebook").entries()] in ([], ["Florence"])
            with suppress(Refused):
                opened = library.battles.open(battle)
                opened.undo()
                opened.redo()
                undone += 1
    assert undone > 20


def test_a_result_that_does_not_fit_its_sheet_is_named_and_leaves_the_sheet_as_it_was(path):
    main = file_in(path, "battles/*.json")
    main.write_bytes(main.read_bytes().replace(b'"key":"health"', b'"key":"x"'))
    with Library(path) as library:
        assert len(library.listed_battles()) == 1
        assert library.roster("gamebook").entries()[0].sheet.health == 12
        assert ["Florence" in problem.message for problem in library.folder.problems] == [True]


def test_a_timeline_with_a_wrong_value_is_worked_out_again_from_the_journal(path):
    document = json.loads((path / ROSTER).read_bytes())
    document["sheets"]["1"]["timeline"]["events"][0]["changes"][0]["key"] = "x"
    (path / ROSTER).write_text(json.dumps(document))
    with Library(path) as library:
        battle = library.battles.open(file_in(path, "battles/*.json").stem)
        healths = [act() and library.roster("gamebook").entries()[0].sheet.health for act in (battle.undo, battle.redo)]
    assert healths == [14, 12]


def test_a_wrong_value_in_an_earlier_step_stops_undo_there_and_changes_nothing(path):
    main = file_in(path, "battles/*.json")
    main.write_bytes(edited := main.read_bytes().replace(b'"health"],14,12]', b'"health"],[],12]'))
    with Library(path) as library:
        battle = library.battles.open(main.stem)
        view = battle.view()
        for back in (battle.go_back, battle.look):
            with pytest.raises(Refused, match="is damaged"):
                back(1)
        assert (battle.view(), main.read_bytes()) == (view, edited)


def test_a_large_roster_is_split_and_an_edit_rewrites_one_file(tmp_path):
    rows = [(n, {"name": f"Boxer {n}", "ability": "heal"}) for n in range(SHEETS_IN_A_FILE * 2 + 1)]
    with Library(tmp_path) as library:
        apply_import(library.roster("mud"), plan_import(library.roster("mud"), rows, Existing.SKIP))
    before = [file.read_bytes() for file in sorted(tmp_path.glob("rosters/mud/*"))]
    with Library(tmp_path) as library:
        entries = library.roster("mud").entries()
        assert [entry.sheet.name for entry in entries] == [cells["name"] for _, cells in rows]
        library.roster("mud").edit(entries[SHEETS_IN_A_FILE].id, "age", "9")
    after = [file.read_bytes() for file in sorted(tmp_path.glob("rosters/mud/*"))]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
