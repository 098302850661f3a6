import zipfile

import pytest

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.library.transfer import export_library, merging
from claysim.library.transfer.export_library import ExportSelection
from claysim.library.transfer.importing import Existing
from claysim.store import archive as library_archive
from tests.fighters import LOSE, WIN, boxer, hero


@pytest.fixture
def home(tmp_path):
    with Library(tmp_path / "home") as library:
        heroes, boxers = library.roster("gamebook"), library.roster("mud")
        heroes.add(hero("Zoë", health=200, tags="mine"))
        bulk.add(boxers, [boxer("Abe", "heal"), boxer("Alf", "rage"), boxer("Gone", "rage")])
        bulk.to_the_bin(boxers, [boxers.by_name()["gone"].id])
        library.battles.fight(line_up(heroes, ["Zoë"], ["Orc 7 60"], {}), faces=LOSE + WIN * 30)
        library.battles.fight(line_up(boxers, ["Abe", "Alf"], [], {}), seed=1)
        library.dice.toggle_favourite("7d7kh2")
        yield library


@pytest.fixture
def away(tmp_path):
    with Library(tmp_path / "away") as library:
        yield library


@pytest.fixture
def packed(tmp_path):
    return tmp_path / "mine.claysim"


def everything(library):
    rosters = [(library.roster(key).entries(), library.roster(key).bin()) for key in ("gamebook", "mud")]
    logs = {each.id: library.battles.open(each.id).view().log for each in library.listed_battles()}
    return rosters, logs, library.dice.bag.favourites


def test_a_whole_library_arrives_whole_and_a_second_time_adds_nothing(home, away, packed):
    export_library.pack(home, packed)
    assert str(merging.merge(away, packed, dry_run=True)) == "4 sheets, 2 battles, 1 other item"
    assert away.listed_battles() == []
    merging.merge(away, packed)
    assert everything(away) == everything(home)
    assert away.roster("gamebook").entries()[0].sheet.health == 198
    for existing in Existing:
        assert str(merging.merge(away, packed, existing)) == "nothing new"
    assert everything(away) == everything(home)


def test_a_battle_that_arrived_can_be_undone_and_gives_the_wounds_back(home, away, packed):
    export_library.pack(home, packed, ExportSelection(["gamebook"]))
    assert str(merging.merge(away, packed)) == "1 sheet, 1 battle"
    away.battles.open(away.listed_battles()[0].id).undo()
    assert away.roster("gamebook").entries()[0].sheet.health == 200


def test_a_part_holds_nothing_else(home, packed):
    export_library.pack(
        home, packed, ExportSelection(["mud"], battles=False, sheets=[home.roster("mud").by_name()["abe"].id])
    )
    with zipfile.ZipFile(packed) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert [name for name in (b"Abe", b"Alf", b"Gone", b"Zo", b"7d7kh2") if name in content] == [b"Abe"]


@pytest.mark.parametrize(
    ("existing", "left"),
    [(Existing.SKIP, ["Abe defend"]), (Existing.UPDATE, ["Abe heal"]), (Existing.KEEP, ["Abe defend", "Abe 2 heal"])],
)
def test_a_name_that_is_already_there(home, away, packed, existing, left):
    away.roster("mud").add(boxer("Abe", "defend"))
    export_library.pack(home, packed)
    merging.merge(away, packed, existing)
    assert [f"{e.sheet.name} {e.sheet.ability}" for e in away.roster("mud").entries()] == [*left, "Alf rage"]


def test_play_on_another_computer_comes_home_with_each_wound_dealt_once(home, away, packed):
    export_library.pack(home, packed)
    merging.merge(away, packed)
    away.battles.fight(line_up(away.roster("gamebook"), ["Zoë"], ["Rat 7 2"], {}), faces=LOSE * 2 + WIN)
    export_library.pack(away, packed)
    merging.merge(home, packed, Existing.UPDATE)
    assert everything(home) == everything(away)
    assert home.roster("gamebook").entries()[0].sheet.health == 194


def test_only_a_librarys_own_files_are_unpacked(home, packed, tmp_path):
    export_library.pack(home, packed)
    with zipfile.ZipFile(packed, "a") as archive:
        for name in ("../outside.json", "battles/../../outside.json", "run.exe", "__MACOSX/._dice.json"):
            archive.writestr(name, "{}")
    library_archive.unpack(packed, tmp_path / "out")
    unpacked = [path.relative_to(tmp_path / "out").as_posix() for path in (tmp_path / "out").rglob("*.*")]
    assert sorted(unpacked) == library_archive.names_in(home.folder)


def test_one_from_a_newer_claysim_is_refused_whole(home, away, packed):
    files = library_archive.contents(home.folder, library_archive.names_in(home.folder))
    library_archive.pack(packed, [(n, c.replace(b'"format":2', b'"format":99') if "mud" in n else c) for n, c in files])
    with pytest.raises(Refused, match="newer Claysim"):
        merging.merge(away, packed)
    assert away.roster("gamebook").entries() == []


def test_one_that_is_cut_short_or_too_large_is_refused(home, away, packed, monkeypatch):
    export_library.pack(home, packed)
    with monkeypatch.context() as patched:
        patched.setattr(library_archive, "MAX_BYTES", 1000)
        with pytest.raises(Refused, match="Unpacked, it is larger"):
            merging.merge(away, packed)
    packed.write_bytes(packed.read_bytes()[:-200])
    with pytest.raises(Refused, match="cut short"):
        merging.merge(away, packed)
