import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.battles.win_loss import WinLoss
from claysim.library.rosters import bulk
from tests.fighters import boxer, hero


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        yield library


def sheets(roster):
    return [entry.sheet for entry in roster.entries()]


def test_each_bulk_edit_is_one_undo(library):
    roster = library.roster("gamebook")
    ids = bulk.add(roster, [hero("Abe"), hero("Alf", tags="old"), hero("Ann")])
    edits = [
        lambda: bulk.set_field(roster, ids, "gold", "30"),
        lambda: bulk.label(roster, ids, "tags", "#caves, OLD"),
        lambda: bulk.label(roster, ids[:2], "tags", "Old", on=False),
        lambda: bulk.duplicate(roster, ids),
        lambda: bulk.to_the_bin(roster, ids),
        lambda: bulk.restore(roster, ids[:1]),
        lambda: bulk.discard(roster, ids[1:]),
    ]
    for edit in edits:
        before = roster.entries(), roster.bin()
        edit()
        after = roster.entries(), roster.bin()
        assert after != before
        roster.undo()
        assert (roster.entries(), roster.bin()) == before
        roster.redo()
        assert (roster.entries(), roster.bin()) == after
    assert [(sheet.name, sheet.tags) for sheet in sheets(roster)][::3] == [
        ("Abe", ("caves",)),
        ("Ann 2", ("caves", "OLD")),
    ]


def test_one_sheet_that_cannot_take_a_value_is_named_and_none_changes(library):
    roster = library.roster("gamebook")
    ids = bulk.add(roster, [hero("Abe", health=20), hero("Alf", health=5)])
    with pytest.raises(Refused, match="Alf, Health: 10 is more than the maximum"):
        bulk.set_field(roster, ids, "health", "10")
    assert [sheet.health for sheet in sheets(roster)] == [20, 5]


def test_the_bin_outlives_a_restart_and_holds_only_what_was_deleted(tmp_path):
    with Library(tmp_path) as library:
        roster = library.roster("mud")
        abe, alf = bulk.add(roster, [boxer("Abe", "heal"), boxer("Alf", "heal")])
        bulk.to_the_bin(roster, [abe, alf])
        bulk.discard(roster, [alf])
        roster.add(boxer("Undone", "rage"))
        roster.undo()
    with Library(tmp_path) as library:
        roster = library.roster("mud")
        assert [entry.id for entry in roster.bin()] == [abe]
        roster.add(boxer("Abe", "rage"))
        bulk.restore(roster, [abe])
        assert [sheet.name for sheet in sheets(roster)] == ["Abe 2", "Abe"]
    assert b"Undone" not in (tmp_path / "rosters/mud/0001.json").read_bytes()


def test_a_party_enters_a_battle_by_its_name(library):
    roster = library.roster("gamebook")
    bulk.add(roster, [hero("Abe"), hero("Rat", parties="The Pack"), hero("Bat", parties="the pack; Fliers")])
    assert line_up(roster, ["Abe"], ["the pack, Fliers"], {}).names == ["Abe", "Rat", "Bat 1", "Bat 2"]


def test_a_record_counts_rematches_and_follows_undo_and_a_new_name(library):
    roster = library.roster("mud")
    abe, alf = bulk.add(roster, [boxer("Abe", "heal"), boxer("Alf", "heal")])
    first = library.battles.fight(line_up(roster, ["Abe", "Alf"], [], {"hp": "10"}), faces=[6, 1, 1, 1])
    library.battles.rematch(first.id)
    roster.edit(abe, "name", "Abraham")
    assert library.win_loss(abe).tally == "1 won · 1 unfinished"
    assert [result for _, result in library.win_loss(alf).battles] == [WinLoss.UNFINISHED, WinLoss.LOST]
    first.undo()
    assert library.win_loss(abe).tally == "2 unfinished"
