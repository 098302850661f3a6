import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from claysim.errors import Refused
from claysim.exchange import workbook
from claysim.exchange.writing import RosterFormat
from claysim.library import Library
from claysim.library.transfer import files
from claysim.rulesets import RULESETS
from tests.fighters import boxer, hero


def saved(tmp_path, **worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "roster.xlsx")
    return path


def test_a_workbook_as_people_keep_one(library, tmp_path):
    heroes = [
        ["Our heroes"],
        [],
        [None, "Name ", "SKILL", "Stamina"],
        [None, "Zoë", 7.0, "14"],
        [],
        [None, "Bob", "lots", 3],
    ]
    _, imported = files.import_file(library, saved(tmp_path, Cover=[["Campaign notes"]], Heroes=heroes))
    assert [entry.sheet for entry in imported.entries] == [hero("Zoë", luck=0)]
    assert [str(problem) for problem in imported.problems] == [
        "Row 6, skill: “lots” is not a whole number from 0 to 99"
    ]
    assert imported.remarks == ("Only the worksheet “Heroes” is read, not “Cover”.",)


def test_cells_that_are_not_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([True, 0.1 + 0.2, 0.75, datetime(2026, 1, 8), 1e6])
    book.active["C1"].number_format = "0%"
    book.save(buffer := io.BytesIO())
    assert workbook.read(buffer.getvalue())["Sheet"].rows[0].cells == ("true", "0.3", "75%", "2026-01-08", "1000000")


@pytest.mark.parametrize("name", ["=1+1", "+Bob", "-Bob", "@Bob", "1-8", "007", "'=quoted"])
def test_text_stays_text_in_a_spreadsheet_and_comes_back(library, tmp_path, name):
    library.roster("mud").add(boxer(name, "heal"))
    (path := tmp_path / "out.xlsx").write_bytes(files.export_roster(library.roster("mud"), "xlsx"))
    cell = openpyxl.load_workbook(path).active["A2"]
    assert (cell.value, cell.data_type) == (name, "s")
    with Library(tmp_path / "other") as other:
        assert files.import_file(other, path)[1].entries[0].sheet.name == name


def test_formulas_with_no_saved_value_are_not_read_as_empty(library, tmp_path):
    with pytest.raises(Refused, match="formulas have never been worked out"):
        files.import_file(library, saved(tmp_path, Heroes=[["name", "skill", "health", "luck"], ["Bob", 7, 14, "=B2"]]))


def test_a_cell_too_long_for_a_workbook_is_not_cut(library):
    library.roster("gamebook").add(hero().but(trail=("123",) * 6000))
    with pytest.raises(Refused, match="Florence, trail: too long"):
        files.export_roster(library.roster("gamebook"), "xlsx")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (b" " * (51 * 2**20), "Unpacked, it is larger than 50 MB"),
        (b"<row><c><v>1</v></c></row>" * 100_100, "100,000 rows"),
    ],
    ids=["size", "rows"],
)
def test_one_past_the_limits_is_refused_before_it_is_parsed(monkeypatch, xml, cause):
    monkeypatch.delattr(openpyxl, "load_workbook")
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", xml)
    with pytest.raises(Refused, match=cause):
        workbook.read(buffer.getvalue())


def test_a_workbook_cut_short_says_so(library, tmp_path):
    path = saved(tmp_path, Heroes=[["name"]])
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(Refused, match="cut short"):
        files.import_file(library, path)


@pytest.mark.parametrize("format", RosterFormat)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_template_is_known_for_its_ruleset_and_adds_nobody(library, tmp_path, ruleset, format):
    (path := tmp_path / "blank").write_bytes(files.export_template(ruleset, format))
    roster, imported = files.import_file(library, path)
    assert (roster.ruleset.id, imported.entries, imported.remarks) == (ruleset, (), ())
