"""A sheet is its owner's edits, plus each finished battle's result exactly once."""

import itertools
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.engine.lines import Strong, line
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups import conflict_copies, restoring
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.library.rosters.results import BattleResult, journal_lines, with_result
from claysim.library.tournaments import TournamentPlan
from claysim.rulesets import RULESETS
from claysim.sheets.difference import Shift
from claysim.store.backups import Reason
from claysim.store.problems import ProblemKind
from claysim.store.rosters import Entry
from tests.fighters import LOSE, WIN, hero
from tests.library import two_computers

ROSTER = "rosters/gamebook/0001.json"
FORMAT_1 = Path(__file__).parents[1] / "samples/format-1/library"


@pytest.fixture
def florence(app):
    return app.heroes.add(hero())


def lose(app, health, name="Florence"):
    return app.library.battles.fight(line_up(app.heroes, [name, "Orc 7 2"], [], {}), faces=LOSE * (health // 2) + WIN)


def problems(app):
    app.heroes.entries()
    return [(problem.kind, problem.name) for problem in app.library.folder.problems]


def with_files_changed(app, change):
    app.library.close()
    change()
    app.library = Library(app.path)


def test_the_model_holds_through_play_copies_and_merges():
    assert len(two_computers.run(150, seed=1)) > 10


def test_the_journal_says_what_a_battle_cost(app, florence):
    lose(app, 4)
    entry = app.heroes.entry(florence.id)
    assert str(journal_lines(entry.journal[0], entry.sheet)[1]) == f"{entry.sheet.label('health')} −4"


def test_corrected_rules_do_not_change_an_old_result(app, florence, monkeypatch):
    battle = lose(app, 4)
    monkeypatch.setattr(type(RULESETS["gamebook"]), "sheets_after", lambda *_: {0: hero(health=1)})
    battle = app.reopen(battle)
    battle.undo()
    battle.redo()
    assert app.sheet().health == 10


def test_nor_those_of_the_first_release(tmp_path, monkeypatch):
    def sheets(library):
        return [entry.sheet for key in RULESETS for entry in library.roster(key).entries()]

    with Library(FORMAT_1, read_only=True) as library:
        before = sheets(library)
    monkeypatch.setattr(type(RULESETS["gamebook"]), "sheets_after", lambda *_: {0: hero(health=1)})
    shutil.copytree(FORMAT_1, tmp_path / "library")
    for _ in range(2):
        with Library(tmp_path / "library") as library:
            assert [library.battles.open(each.id).view() for each in library.listed_battles()]
            assert (sheets(library), library.folder.problems) == (before, [])
        for ruleset in RULESETS.values():
            monkeypatch.setattr(type(ruleset), "sheets_after", lambda *_: pytest.fail("The rules were run"))
        (tmp_path / "library/index.json").unlink()


@pytest.mark.parametrize("name", [*two_computers.COPY_NAMES, "0123456789"])
def test_a_copy_of_a_battle_changes_nothing_and_is_named(app, florence, name):
    file = app.path / f"battles/{lose(app, 4).id}.json"
    with_files_changed(app, lambda: shutil.copy(file, file.with_stem(name.format(file.stem))))
    assert (app.sheet().health, len(app.library.listed_battles())) == (10, 1)
    (copy,) = conflict_copies.copies(app.library)
    assert f"{name.format(file.stem)}.json is a copy of battles/{file.name}" in str(copy)


@pytest.mark.parametrize(("the_copy", "health"), [(False, 14), (True, 10)])
def test_either_version_of_a_battle_can_be_kept(app, florence, the_copy, health):
    battle = lose(app, 4)
    content = (file := app.path / f"battles/{battle.id}.json").read_bytes()
    battle.undo()
    with_files_changed(app, lambda: file.with_stem(f"{file.stem}-LAPTOP").write_bytes(content))
    (copy,) = conflict_copies.copies(app.library)
    ((_, how),) = conflict_copies.compare_copy(app.library, copy).differences
    assert how.startswith("Round ")
    conflict_copies.keep(app.library, copy, the_copy=the_copy)
    app.restart()
    assert (app.sheet().health, problems(app)) == (health, [])
    assert [each.read_bytes() for each in app.path.glob("conflicts/*")] == [content]


def test_a_copy_of_a_tournament_does_not_count_in_the_ratings(app):
    cup = app.library.tournaments.start(TournamentPlan(RULESETS["mud"], RULESETS["mud"].sample_sheets), seed=1)
    cup.settle_all()
    ratings, file = app.library.tournaments.ratings("mud"), app.path / f"tournaments/{cup.id}.json"
    with_files_changed(app, lambda: shutil.copy(file, file.with_stem(f"{cup.id} (conflicted copy)")))
    assert (app.library.tournaments.ratings("mud"), len(conflict_copies.copies(app.library))) == (ratings, 1)


def test_a_stale_copy_of_a_roster_is_neither_read_nor_written(app, florence):
    copy = shutil.copy(app.path / ROSTER, app.path / "rosters/gamebook/0001.sync-conflict-20261225-101500-ABC.json")
    content = copy.read_bytes()
    app.heroes.edit(florence.id, "notes", "later")
    app.restart()
    app.heroes.add(hero("Bob"))
    assert (app.sheet().notes, copy.read_bytes()) == ("later", content)
    with_files_changed(app, copy.unlink)
    assert (app.sheet("bob").name, problems(app)) == ("Bob", [])


def test_keeping_the_copy_of_a_roster_keeps_every_result_and_sheet(app, florence):
    app.heroes.edit(florence.id, "notes", "the laptop's")
    shutil.copy(app.path / ROSTER, app.path / "rosters/gamebook/0001-LAPTOP.json")
    app.heroes.edit(florence.id, "notes", "the desktop's")
    app.heroes.add(hero("Bob"))
    lose(app, 4)
    app.restart()
    (copy,) = conflict_copies.copies(app.library)
    differences = dict(conflict_copies.compare_copy(app.library, copy).differences)
    assert ("laptop" in differences["Florence"], "stays" in differences["Bob"]) == (True, True)
    conflict_copies.keep(app.library, copy, the_copy=True)
    assert (app.sheet().notes, app.sheet().health, app.sheet("bob").health) == ("the laptop's", 10, 14)


def test_a_damaged_copy_cannot_be_kept(app, florence):
    with_files_changed(app, lambda: (app.path / "rosters/gamebook/0001 (2).json").write_text("{"))
    (copy,) = conflict_copies.copies(app.library)
    assert "cannot be read" in conflict_copies.compare_copy(app.library, copy).unusable
    with pytest.raises(Refused, match="cannot be read"):
        conflict_copies.keep(app.library, copy, the_copy=True)


def test_an_older_roster_file_is_noticed_brought_up_to_date_and_can_be_restored(app, florence):
    old = (app.path / ROSTER).read_bytes()
    lose(app, 4)
    app.heroes.add(hero("Bob"))
    app.heroes.edit(florence.id, "notes", "later")
    app.library.backups.make(Reason.ASKED)
    with_files_changed(app, lambda: (app.path / ROSTER).write_bytes(old))
    app.library.listed_battles()
    assert [problem.kind for problem in app.library.folder.problems] == [ProblemKind.OUTDATED]
    assert (app.sheet().health, app.sheet().notes) == (10, "")
    restoring.restore_file(app.library, restoring.remedy(app.library, ROSTER).backup, ROSTER)
    assert (app.sheet().health, app.sheet().notes, app.sheet("bob").name, problems(app)) == (10, "later", "Bob", [])


def test_a_result_whose_battle_is_lost_too_comes_back_with_the_backup(app, florence):
    old = (app.path / ROSTER).read_bytes()
    file = f"battles/{lose(app, 4).id}.json"
    app.library.backups.make(Reason.ASKED)
    with_files_changed(app, lambda: ((app.path / ROSTER).write_bytes(old), (app.path / file).unlink()))
    assert problems(app) == [(ProblemKind.MISSING, file), (ProblemKind.OUTDATED, ROSTER)]
    for name in (ROSTER, file):
        restoring.restore_file(app.library, restoring.remedy(app.library, name).backup, name)
        assert app.sheet().health == 10
    assert (len(app.library.listed_battles()), problems(app)) == (1, [])


@pytest.mark.parametrize("index_too", [False, True])
def test_a_missing_roster_file_is_reported_until_it_is_restored(app, florence, index_too):
    app.library.backups.make(Reason.ASKED)
    lose(app, 4)
    gone = [ROSTER, "index.json"] if index_too else [ROSTER]
    with_files_changed(app, lambda: [(app.path / name).unlink() for name in gone])
    for _ in range(2):
        assert problems(app) == [(ProblemKind.MISSING, ROSTER)]
        app.restart()
    app.library.listed_battles()
    restoring.restore_file(app.library, restoring.remedy(app.library, ROSTER).backup, ROSTER)
    app.restart()
    assert (app.sheet().health, problems(app)) == (10, [])


def test_a_missing_roster_file_can_be_dismissed(app, florence):
    with_files_changed(app, (app.path / ROSTER).unlink)
    assert problems(app) == [(ProblemKind.MISSING, ROSTER)]
    app.library.dismiss([ROSTER])
    app.restart()
    assert problems(app) == []


@pytest.mark.parametrize(("number", "name"), [("1", "Flo"), ("2", "Flo"), ("1", "Florence")])
def test_a_line_copied_by_hand_is_a_second_sheet(app, florence, number, name):
    def copy_the_line():
        lines = (app.path / ROSTER).read_text("utf-8").splitlines()
        at = next(at for at, each in enumerate(lines) if "Florence" in each)
        lines[at : at + 1] = f"{lines[at]},", lines[at].replace("Florence", name).replace('"1"', f'"{number}"', 1)
        (app.path / ROSTER).write_text("\r\n".join(lines), "utf-8")

    with_files_changed(app, copy_the_line)
    ids = [entry.id for entry in app.heroes.entries()]
    assert problems(app) == ([(ProblemKind.REPEATED, ROSTER)] if name == "Florence" else [])
    lose(app, 4)
    app.restart()
    second = "Florence 2" if name == "Florence" else name
    assert [(each.sheet.name, each.sheet.health) for each in app.heroes.entries()] == [("Florence", 10), (second, 14)]
    assert [entry.id for entry in app.heroes.entries()] == ids
    assert len(json.loads((app.path / ROSTER).read_bytes())["sheets"]) == 2


@pytest.mark.parametrize("first", [0, 1])
def test_undoing_either_of_two_overlapping_battles_leaves_the_other(app, florence, first):
    entered = line_up(app.heroes, ["Florence", "Orc 7 2"], [], {})
    battles = [app.library.battles.fight(entered, faces=LOSE * 5 + WIN) for _ in range(2)]
    assert app.sheet().health == 0
    app.reopen(battles[first]).undo()
    assert app.sheet().health == 4
    app.reopen(battles[1 - first]).undo()
    assert app.sheet().health == 14


@given(st.lists(st.tuples(st.booleans(), st.integers(-14, 14)), max_size=7), st.data())
def test_undoing_in_any_order_is_as_if_those_battles_had_never_been_fought(events, data):
    def bounded(health):
        return min(max(health, 0), 14)

    entry, results, changes = Entry("id", hero()), {}, []
    for at, (is_battle, by) in enumerate(events):
        if is_battle:
            results[str(at)] = BattleResult((Shift("health", by),), line("A fight:", Strong("won")))
            entry = with_result(entry, str(at), results[str(at)])
        else:
            by = bounded(entry.sheet.health + by) - entry.sheet.health
            entry = entry.but(sheet=entry.sheet.but(health=entry.sheet.health + by))
            if changes and changes[-1][0] is None:
                by += changes.pop()[1]  # edits in a row are one
        changes.append((str(at) if is_battle else None, by))
    undone = data.draw(st.lists(st.sampled_from(sorted(results)), unique=True, max_size=3)) if results else []
    expected = 14
    for battle, by in changes:
        expected = expected if battle in undone else bounded(expected + by)
    for order in itertools.permutations(undone):
        now = entry
        for battle in order:
            now = with_result(now, battle, None)
        assert now.sheet.health == expected
        for battle in order:
            now = with_result(now, battle, results[battle])
        assert now.sheet == entry.sheet


@pytest.mark.parametrize(("typed", "gold"), [("+200", [500, 700]), ("−200", [100, 300]), ("200", [200, 200])])
def test_a_signed_number_adds_to_each_of_several_sheets(app, typed, gold):
    ids = bulk.add(app.heroes, [hero("Ann", gold=300), hero("Bob", gold=500)])
    bulk.set_field(app.heroes, ids, "gold", typed)
    assert [entry.sheet.gold for entry in app.heroes.entries()] == gold
    with pytest.raises(Refused, match="Ann"):
        bulk.set_field(app.heroes, ids, "gold", "-600")
    assert [entry.sheet.gold for entry in app.heroes.entries()] == gold


def test_a_number_that_may_be_negative_can_still_be_set(app):
    roster = app.library.roster("dungeon")
    ids = bulk.add(roster, roster.ruleset.sample_sheets[:2])
    for picked, typed, expected in ((ids, "=-2", [-2, -2]), (ids, "-1", [-3, -3]), (ids[:1], "-1", [-1, -3])):
        bulk.set_field(roster, picked, "ac", typed)
        assert [entry.sheet.ac for entry in roster.entries()] == expected
