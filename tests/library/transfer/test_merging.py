"""One library on two computers."""

import pytest

from claysim.campaigns.dungeon import notebook_file
from claysim.campaigns.dungeon.notebook import Encounter, Group, Notebook
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.library.tournaments import TournamentPlan
from claysim.library.transfer import export_library, merging
from claysim.library.transfer.importing import Existing
from claysim.library.transfer.joining import Join
from claysim.rulesets import RULESETS
from tests.fighters import LOSE, WIN, hero

SKIP, UPDATE, KEEP = Existing


@pytest.fixture
def desktop(library):
    library.roster("gamebook").add(hero(health=24))
    return library


@pytest.fixture
def laptop(desktop, tmp_path):
    with Library(tmp_path / "laptop") as library:
        carry(desktop, library)
        yield library


def carry(source, target, existing=SKIP, **how):
    export_library.pack(source, packed := source.folder.root.with_suffix(".claysim"))
    return merging.merge(target, packed, existing, **how)


def lose(library, health, faces=WIN):
    entered = line_up(library.roster("gamebook"), ["Florence", "Orc 7 2"], [], {})
    return library.battles.fight(entered, faces=LOSE * (health // 2) + faces)


def healths(library):
    return {entry.sheet.name: entry.sheet.health for entry in library.roster("gamebook").entries()}


@pytest.mark.parametrize("existing", [SKIP, UPDATE])
def test_both_computers_wounds_count_at_once_and_only_once(desktop, laptop, existing):
    lose(desktop, 12)
    lose(laptop, 10)
    assert any("12 → 2" in str(item) for item in carry(laptop, desktop, existing, dry_run=True).items)
    for _ in range(2):
        carry(laptop, desktop, existing)
        assert healths(desktop) == {"Florence": 2}
    carry(desktop, laptop, existing)
    assert (healths(laptop), str(carry(laptop, desktop, existing))) == ({"Florence": 2}, "nothing new")


def test_two_battles_that_read_alike_are_still_two(desktop, laptop):
    lose(desktop, 4)
    lose(laptop, 4)
    carry(laptop, desktop, KEEP)
    assert healths(desktop) == {"Florence": 20, "Florence 2": 20}


def test_both_computers_wounds_count_for_a_hero_who_was_typed_in_on_each(desktop, tmp_path):
    with Library(tmp_path / "laptop") as laptop:
        laptop.roster("gamebook").add(hero(health=24))
        lose(desktop, 12)
        theirs = lose(laptop, 10)
        carry(laptop, desktop, UPDATE)
    assert healths(desktop) == {"Florence": 2}
    desktop.battles.open(theirs.id).undo()
    assert healths(desktop) == {"Florence": 12}


def test_with_keep_each_copy_has_only_its_own_battles(desktop, laptop):
    ours, theirs = lose(desktop, 12), lose(laptop, 10)
    carry(laptop, desktop, KEEP)
    assert healths(desktop) == {"Florence": 12, "Florence 2": 14}
    records = [desktop.win_loss(entry.id).battles for entry in desktop.roster("gamebook").entries()]
    assert [[summary.id for summary, _ in record] for record in records] == [[ours.id], [theirs.id]]
    desktop.battles.open(theirs.id).undo()
    assert healths(desktop) == {"Florence": 12, "Florence 2": 24}


def test_an_old_file_does_not_take_back_the_healing_between_later_fights(desktop, laptop):
    for _ in range(2):
        lose(desktop, 12)
        desktop.roster("gamebook").edit(desktop.roster("gamebook").entries()[0].id, "health", "24")
    carry(laptop, desktop, UPDATE)
    assert healths(desktop) == {"Florence": 24}


def test_a_merge_is_taken_back_whole_by_its_backup_and_never_in_part(desktop, laptop):
    lose(desktop, 12)
    lose(laptop, 10)
    label = desktop.roster("gamebook").undo_labels()
    merged = carry(laptop, desktop, KEEP)
    assert desktop.roster("gamebook").undo_labels() == label
    desktop.backups.restore(merged.before)
    desktop.close()
    with Library(desktop.folder.root) as restored:
        assert (healths(restored), len(restored.listed_battles()), restored.folder.problems) == (
            {"Florence": 12},
            1,
            [],
        )


def test_what_was_added_on_each_computer_adds_up(desktop, laptop):
    for library, gold in ((desktop, "+30"), (laptop, "+50")):
        bulk.set_field(library.roster("gamebook"), [library.roster("gamebook").entries()[0].id], "gold", gold)
    for _ in range(2):
        carry(laptop, desktop, UPDATE)
        assert desktop.roster("gamebook").entries()[0].sheet.gold == 80


def test_the_battle_that_was_played_further_stays(desktop, laptop):
    battle = lose(desktop, 4)
    carry(desktop, laptop)
    laptop.battles.open(battle.id).undo()
    merged = carry(laptop, desktop, UPDATE)
    assert (desktop.battles.summary(battle.id).finished, healths(desktop)) == (True, {"Florence": 20})
    assert [(item.kind, item.taken) for item in merged.items] == [("battle", False)]
    assert "nothing new" not in str(merged)
    carry(desktop, laptop, UPDATE)
    assert (laptop.battles.summary(battle.id).finished, healths(laptop)) == (True, {"Florence": 20})


def test_so_does_the_tournament(desktop, laptop):
    cup = desktop.tournaments.start(TournamentPlan(RULESETS["mud"], RULESETS["mud"].sample_sheets), seed=1)
    carry(desktop, laptop)
    cup.settle_all()
    assert [(item.kind, item.taken) for item in carry(laptop, desktop, UPDATE).items] == [("tournament", False)]
    carry(desktop, laptop, UPDATE)
    assert [each.tournaments.open(cup.id).view().finished for each in (desktop, laptop)] == [True, True]


@pytest.mark.parametrize("name", ["The gate", ""])
@pytest.mark.parametrize(("existing", "orcs"), [(SKIP, 3), (UPDATE, 5)])
def test_an_edited_encounter_is_not_doubled(desktop, laptop, name, existing, orcs):
    for library, count in ((desktop, 3), (laptop, 5)):
        notebook_file.save(library, Notebook(encounters=(Encounter(name=name, monsters=(Group("Orc", count),)),)))
    merged = carry(laptop, desktop, existing)
    assert [each.count("Orc") for each in notebook_file.read(desktop).encounters] == [orcs]
    assert [(item.name, item.is_new) for item in merged.items] == [(name or "Orc", False)]


def test_the_preview_names_an_edit_that_would_be_skipped(desktop, laptop):
    laptop.roster("gamebook").edit(laptop.roster("gamebook").entries()[0].id, "gold", "9")
    laptop.dice.toggle_favourite("7d7")
    sheet, dice = carry(laptop, desktop, dry_run=True).items
    assert ("Yours stays: Florence" in str(sheet), "0 → 9" in str(sheet), dice.is_new) == (True, True, True)


def test_a_games_own_documents_are_joined(desktop, laptop):
    def books(library):
        return library.campaign_files("gamebook", "book", dict)

    books(desktop).put("00000000aa", {"title": "Caves", "attempts": [{"id": "a", "trail": [1]}, {"id": "b"}]})
    books(laptop).put("00000000aa", {"title": "Caves", "attempts": [{"id": "a", "trail": [1, 7]}, {"id": "c"}]})
    books(laptop).put("00000000bb", {"title": "Woods"})
    carry(laptop, desktop)
    assert books(desktop).all() == {
        "00000000aa": {"title": "Caves", "attempts": [{"id": "a", "trail": [1, 7]}, {"id": "b"}, {"id": "c"}]},
        "00000000bb": {"title": "Woods"},
    }


def test_different_things_in_one_place_of_a_list_are_both_kept():
    ours, theirs = [{"monsters": [{"name": "Orc"}]}], [{"monsters": [{"name": "Troll"}]}]
    assert Join(update=True)(ours, theirs, "") == ours + theirs
