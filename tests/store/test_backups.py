"""Making backups, thinning them, and restoring them."""

import os
import random
from collections import Counter
from datetime import timedelta

import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups import restoring
from claysim.library.backups.comparing import ChangeKind, compare
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.library.transfer import export_library, files, merging
from claysim.store.backups import Reason, retention, snapshot
from tests.fighters import LOSE, WIN, hero
from tests.store.days import Calendar
from tests.store.disks import content_of, held

ROSTER = "rosters/gamebook/0001.json"


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "library") as library:
        library.roster("gamebook").add(hero())
        library.dice.roll("2d6")
        yield library


def florence(library):
    return library.roster("gamebook").by_name()["florence"]


def wound(library):
    """A fight that costs her 2 health."""
    entered = line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {})
    return library.battles.fight(entered, seed=1, faces=LOSE + WIN)


def long_bout(library):
    return library.battles.fight(line_up(library.roster("mud"), ["Mud1", "Mud2"], [], {"hit_points": "900"}), seed=1)


def test_a_restore_puts_every_file_back_and_can_be_undone(library):
    root = library.folder.root
    long_bout(library).go_back(150)
    then, backup = held(root), library.backups.make(Reason.ASKED)
    library.battles.open(library.listed_battles()[0].id).advance()
    long_bout(library)
    wound(library)
    (root / "package.json").write_text("{}")
    now = held(root)
    before = library.backups.restore(backup)
    wound(library)  # whatever still holds the old library saves nothing
    assert held(root) == then | {"package.json": b"{}"}
    library.close()
    with Library(root) as again:
        assert (florence(again).sheet.health, len(again.listed_battles()), again.folder.problems) == (14, 1, [])
        again.backups.restore(before)
    assert held(root) == now


@pytest.mark.parametrize("seed", range(5))
def test_a_backup_shows_one_moment_though_play_goes_on_while_it_is_made(library, seed):
    chance, bouts = random.Random(seed), [long_bout(library) for _ in range(2)]
    then = held(library.folder.root)
    library.backups.begin()
    pauses = 0
    while not library.backups.work(0):
        pauses += 1
        bout = chance.choice(bouts)
        bout.go_back(chance.randrange(200))
        bout.play_out(actions=chance.choice([1, 50]))
        chance.choice([lambda: library.dice.roll("d6"), lambda: library.roster("warlord").add()])()
    assert (content_of(library, library.backups.made), pauses > 3) == (then, True)


def test_the_first_change_after_a_pause_is_preceded_by_a_backup(library):
    then, calls = held(library.folder.root), []
    library.backups.watch(lambda: calls.append(1))
    library.settings.change(page="dice")
    assert (library.backups.behind, calls) == (False, [])
    wound(library)
    library.backups.work()
    assert (content_of(library, *library.backups.all())[ROSTER], calls) == (then[ROSTER], [1])


def test_unchanged_files_are_neither_read_nor_stored_again(library, monkeypatch):
    monkeypatch.setattr(snapshot, "_TOO_NEW", -(10**9))
    long_bout(library)
    library.backups.make(Reason.ASKED)
    library.dice.roll("d6")
    stored, store = [], library.backups.blob_store.store
    monkeypatch.setattr(library.backups.blob_store, "store", lambda content: stored.append(content) or store(content))
    backup = library.backups.make(Reason.ASKED)
    assert (len(stored), content_of(library, backup)) == (1, held(library.folder.root))
    library.backups.begin()
    library.backups.work()
    assert len(library.backups.all()) == 2


def test_an_edit_by_hand_in_place_spoils_no_backup_and_is_in_the_next(library):
    file = library.folder.root / ROSTER
    first, sound, stat = library.backups.make(Reason.ASKED), file.read_bytes(), file.stat()
    with file.open("r+b") as opened:
        opened.write(edited := sound.replace(b'"skill":7', b'"skill":9'))
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    second = library.backups.make(Reason.ASKED)
    assert [content_of(library, each)[ROSTER] for each in (first, second)] == [sound, edited]


def test_over_months_the_recent_daily_and_weekly_ones_are_kept(library, monkeypatch):
    calendar = Calendar(monkeypatch, days_ago=400)
    for hours in [47] * 60 + [8] * 50 + [0.2] * 20:
        calendar.wait(hours=hours)
        library.dice.roll("d6")
        library.backups.begin()
        library.backups.work()
    ages = [calendar.now() - backup.when for backup in library.backups.all()]
    days = {backup.when.astimezone().date() for backup in library.backups.all()}
    assert len(ages) <= retention.RECENT + retention.DAILY + retention.WEEKLY
    assert sum(age < timedelta(hours=2.3) for age in ages) == retention.RECENT
    assert {calendar.now().astimezone().date() - timedelta(days=n) for n in range(1, retention.DAILY)} <= days
    assert timedelta(weeks=9) < max(ages) < timedelta(weeks=12)
    blob_store = library.backups.blob_store
    assert set(blob_store.sizes()) == {
        copy.digest for each in blob_store.backups() for copy in blob_store.copies(each).values()
    }
    calendar.wait(days=365)
    library.dice.roll("d6")
    library.backups.make(Reason.IMPORT)
    assert len(library.backups.all()) >= len(ages) - 1


@pytest.mark.parametrize(("room", "left"), [(0, {1}), (25_000, {2, 3})])
def test_the_size_is_bounded_but_the_latest_always_stays(library, monkeypatch, room, left):
    monkeypatch.setattr(retention, "MAX_BYTES", room)
    for seed in range(5):
        (library.folder.root / "noise.json").write_bytes(random.Random(seed).randbytes(10_000))
        latest = library.backups.make(Reason.ASKED)
    assert len(library.backups.all()) in left
    assert sum(library.backups.blob_store.sizes().values()) < room + 12_000
    assert content_of(library, latest) == held(library.folder.root)


def test_restoring_the_oldest_does_not_thin_it_away_first(library, monkeypatch):
    backup, then = library.backups.make(Reason.ASKED), held(library.folder.root)
    wound(library)
    monkeypatch.setattr(retention, "MAX_BYTES", 0)
    library.backups.restore(backup)
    assert held(library.folder.root) == then


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_a_backup_that_has_gone_bad_is_refused_whole(library, spoil):
    backup = library.backups.make(Reason.ASKED)
    library.dice.roll("d6")
    wound(library)
    now = held(library.folder.root)
    spoil(next(library.folder.root.glob(f"backups/files/{library.backups.blob_store.copies(backup)[ROSTER].digest}*")))
    with pytest.raises(Refused, match=r"its copy of rosters/gamebook/0001\.json"):
        library.backups.restore(backup)
    assert (held(library.folder.root), library.folder.read_only) == (now, False)


def test_each_import_comes_after_a_backup(library, tmp_path):
    with Library(tmp_path / "other") as other:
        long_bout(other)
        export_library.pack(other, archive := tmp_path / "other.claysim")
    for bring in (lambda: files.import_text(library, "name,armies\nRed,4"), lambda: merging.merge(library, archive)):
        before = held(library.folder.root)
        bring()
        latest = library.backups.all()[0]
        assert (latest.reason, content_of(library, latest)) == (Reason.IMPORT, before)
        assert held(library.folder.root) != before


def test_without_a_backup_there_is_no_import(library):
    (library.folder.root / "backups").write_text("in the way")
    with pytest.raises(Refused, match="No backup could be made"):
        files.import_text(library, "name,armies\nRed,4")
    assert library.roster("warlord").entries() == []


def test_the_preview_names_what_would_change(library):
    roster = library.roster("gamebook")
    gone, same, bout = roster.add(hero("Gone")), roster.add(hero("Same")), long_bout(library)
    backup = library.backups.make(Reason.ASKED)
    assert compare(library, backup).changes == ()
    bulk.to_the_bin(roster, [gone.id])
    roster.add(hero("New"))
    wound(library)
    bout.undo()
    changes = {change.name: change for change in compare(library, backup).changes}
    assert {name: change.change_kind for name, change in changes.items() if change.kind != "Mud Boxing"} == {
        "Florence": ChangeKind.REVERTS,
        "Gone": ChangeKind.RETURNS,
        "New": ChangeKind.LEAVES,
        "Florence against Orc": ChangeKind.LEAVES,
        "Mud1 against Mud2": ChangeKind.REVERTS,
    }
    assert (changes["Florence"].details[0], same.sheet.name in changes) == ("Health 12 → 14", False)


def test_a_restored_sheet_has_each_battles_wounds_exactly_once(library):
    roster = library.roster("gamebook")
    kept, undone = wound(library), wound(library)
    backup = library.backups.make(Reason.ASKED)
    roster.edit(florence(library).id, "notes", "oops")
    undone.undo()
    later = wound(library)

    def stands():
        entry = florence(library)
        return entry.sheet.notes, entry.sheet.health, Counter(note.battle for note in entry.journal)

    restoring.restore_sheet(library, backup, "gamebook", florence(library).id)
    assert (stands(), library.backups.all()[0].reason) == (("", 10, {kept.id: 1, later.id: 1}), Reason.RESTORE)
    later.undo()
    roster.undo()
    assert stands() == ("oops", 12, {kept.id: 1})
    undone.redo()
    roster.redo()
    later.redo()
    assert stands() == ("", 8, {kept.id: 1, undone.id: 1, later.id: 1})
    library.close()
    (library.folder.root / "index.json").unlink()
    with Library(library.folder.root) as again:
        assert florence(again).sheet.health == 8


def test_a_restored_sheet_whose_name_has_been_taken_is_numbered(library):
    roster, first, backup = library.roster("gamebook"), florence(library), library.backups.make(Reason.ASKED)
    bulk.to_the_bin(roster, [first.id])
    roster.add(hero())
    assert restoring.restore_sheet(library, backup, "gamebook", first.id).sheet.name == "Florence 2"
    roster.undo()
    assert [entry.id for entry in roster.bin()] == [first.id]


def test_a_damaged_roster_comes_back_with_later_wounds_and_beside_later_sheets(library):
    root, sound = library.folder.root, library.backups.make(Reason.ASKED)
    wound(library)
    (root / ROSTER).write_bytes(b"{")
    library.backups.make(Reason.ASKED)
    library.close()
    with Library(root) as again:
        again.roster("gamebook").add(hero("Bob"))
        assert [restoring.remedy(again, name) for name in again.folder.damaged] == [restoring.Remedy(ROSTER, sound)]
        restoring.restore_file(again, sound, ROSTER)
        assert [(each.sheet.name, each.sheet.health) for each in again.roster("gamebook").entries()] == [
            ("Bob", 14),
            ("Florence", 12),
        ]
        assert restoring.remedy(again, ROSTER) is None


def test_a_battle_that_has_lost_a_chunk_comes_back_whole(library):
    root, bout = library.folder.root, long_bout(library)
    backup = library.backups.make(Reason.ASKED)
    library.close()
    (chunk := min(root.glob(f"battles/{bout.id}/*"))).write_bytes(b"")
    with Library(root) as again:
        found = restoring.remedy(again, chunk.relative_to(root).as_posix())
        restoring.restore_file(again, found.backup, found.name)
        assert (found.backup, again.battles.open(bout.id).view()) == (backup, bout.view())


def test_backups_go_by_their_order_when_the_clock_was_wrong(library, monkeypatch):
    calendar, made = Calendar(monkeypatch, days_ago=-365), []
    for number in range(12):
        calendar.wait(days=-365 if number == 5 else 0, minutes=1)
        library.dice.roll("d6")
        made.append(library.backups.make(Reason.ASKED))
        assert library.backups.all()[:5] == made[::-1][:5]
