import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.errors import Refused
from claysim.exchange import table
from claysim.library import Library
from claysim.library.transfer import files
from claysim.library.transfer.importing import Existing
from tests.fighters import boxer, hero

HEADER = "name,skill,health,luck,spells,items\n"
CLEAN = HEADER + "Florence,7,14,9,Honk Blast,Goose Juice x2; Rope\nZoë,8,12,0,,\n"
SHEETS = [hero(spells="Honk Blast", items="Goose Juice x2; Rope"), hero("Zoë", 8, 12, 0)]
SEMICOLONS = CLEAN.replace("Goose Juice x2; Rope", '"Goose Juice x2; Rope"').replace(",", ";")
OBJECTS = [
    {"Name": "Florence", "skill": 7, "HP": 14.0, "luck": "9", "spells": ["Honk Blast"], "items": "Goose Juice x2;Rope"},
    {"name": "Zoë", "skill": 8, "stamina": 12, "luck": None, "spells": []},
]
SAVED = {
    "clean": CLEAN,
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "old Mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "no last newline": CLEAN.rstrip(),
    "Ctrl+Z": CLEAN + "\x1a",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(";14;", ";14,00;"),
    "tabs": CLEAN.replace(",", "\t"),
    "Markdown": "".join(
        f"| {row.replace(',', ' | ')} |\n" for row in CLEAN.replace("\n", "\n--,:-:\n", 1).splitlines()
    ),
    "all quoted": "".join('"' + row.replace(",", '" , "') + '"\n' for row in CLEAN.splitlines()),
    "synonyms": CLEAN.replace(HEADER, " Hero ,SKILLZ,Stamina (current),Luck,Magic,Inventory\n"),
    "title rows": "Heroes; villains, and others\nName\n\n" + CLEAN,
    "empty rows and columns": "\n,,,\n" + CLEAN.replace("\n", ",,\n , ,\n\n"),
    "every column of a sheet": SEMICOLONS.replace("\n", ";" * 16_000 + "\n"),
    "short rows": CLEAN.replace(",0,,", ""),
    "floats": CLEAN.replace(",7,14,", ",7.0,14.0,"),
    "header again": CLEAN.replace("Zoë", HEADER + "Zoë") + "# the end\n",
    "index column": "".join(f"{n or ''},{row}\n" for n, row in enumerate(CLEAN.splitlines())),
    "totals": CLEAN + "Total,15,26,9,,",
    "scientific": CLEAN.replace(",14,", ",1.40E+01,"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "JSON under a comment": "// heroes\n" + json.dumps(OBJECTS),
    "JSON": json.dumps(OBJECTS),
    "JSON in UTF-16": json.dumps({"heroes": OBJECTS}, ensure_ascii=False).encode("utf-16"),
    "JSON lines": "\n".join(map(json.dumps, OBJECTS)),
    "JSON rows": json.dumps([row.split(",") for row in CLEAN.splitlines()]),
    "JSON by name": json.dumps({"Florence": OBJECTS[0], "Zoë": {"skill": 8, "health": 12}}),
    "JSON trailing commas": json.dumps(OBJECTS, indent=1).replace("\n }", ",\n }").replace("\n]", ",\n]"),
    "JSON comments": "/* all */" + json.dumps(OBJECTS, indent=1).replace(",\n", ', // a "note"\n /* b, ] */'),
    "JSON nested": json.dumps({"book": {"heroes": [{"stats": OBJECTS[0]}, OBJECTS[1] | {"skill": {"value": 8}}]}}),
    "JSON items": json.dumps([OBJECTS[0] | {"items": [{"name": "Goose Juice", "count": 2}, "Rope"]}, OBJECTS[1]]),
}


def sheets(imported):
    return [entry.sheet for entry in imported.entries]


def problems(imported):
    return list(map(str, imported.problems))


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_like_the_clean_one(bring, way):
    imported = bring(SAVED[way])
    assert (sheets(imported), imported.problems) == (SHEETS, ())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Василиса Премудрая", "Добрыня Никитич"]),
        ("cp1251", ["Иван"]),
        ("koi8-r", ["Василиса", "Добрыня"]),
        ("cp866", ["Василиса", "Добрыня"]),
        ("cp932", ["たろう", "はなこさん"]),
        *(("windows-1250", names.split()) for names in ("Łukasz Żaneta", "Jiří", "Čeněk", "Győző", "Małgorzata")),
        *(("windows-1254", names.split()) for names in ("Ayşe", "Işık Çağrı", "İsmail Gül")),
        *(("windows-1252", names.split()) for names in ("Søren", "Hélène Muñoz João", "Þór Guðrún", "Niccolò Jürgen")),
    ],
)
def test_an_older_encoding_is_guessed_and_said(bring, encoding, names):
    imported = bring(("name,ability\n" + "".join(f"{name},heal\n" for name in names)).encode(encoding))
    assert [sheet.name for sheet in sheets(imported)] == names
    assert encoding in imported.remarks[0]


def test_an_encoding_can_be_given(bring):
    content = "name,ability\nRūta,heal".encode("cp1257")
    imported = bring(content, None, Existing.SKIP, "cp1257")
    assert (sheets(imported)[0].name, imported.remarks) == ("Rūta", ())
    for encoding, message in {
        "utf-8": "is not in utf-8",
        "klingon": "not an encoding",
        "hex": "not an encoding",
    }.items():
        with pytest.raises(Refused, match=message):
            bring(content, None, Existing.SKIP, encoding)


def test_a_photo_that_is_too_large_says_so(bring):
    [problem] = bring(f'name,ability,photo\nA,heal,"data:image/jpeg;base64,{"A" * 20_000}"').problems
    assert "too large" in problem.message


@pytest.mark.parametrize("notes", ["a_x000D_b", "_x005F_x000D_", "a\ufffeb\uffff", "_x000D\ufffe", "x005F_"])
def test_what_looks_like_a_workbooks_escape_comes_back_unchanged(bring, library, notes):
    library.roster("mud").add(sheet := boxer("A", "heal", notes=notes))
    imported = bring(files.export_roster(library.roster("mud"), "xlsx"), None, Existing.KEEP)
    assert sheets(imported) == [sheet.but(name="A 2")]


def test_the_columns_tell_the_ruleset(bring):
    imported = bring("Name,Age,Sex,Clothes color,Place of birth,Special ability\nMud1,31.0,m,blue,Here,MAGA PUNCH")
    assert sheets(imported) == [boxer("Mud1", "mega punch", age="31", gender="m", clothes="blue", birthplace="Here")]


def test_each_bad_row_is_named_as_a_spreadsheet_numbers_it_and_the_rest_come_in(bring):
    rows = ["Title", "", "name,skill,health,notes", 'A,1,1,"two\nlines"', "B,1,lots", "", ",1,1", "C,1,1,x,y"]
    imported = bring("\r\n".join([*rows, 'D,1,1,"cut', '"Big" E,1,1', "a,2,2", "F,1,1"]))
    assert [sheet.name for sheet in sheets(imported)] == ["A", '"Big" E', "F"]
    assert [problem.split(";")[0] for problem in problems(imported)] == [
        "Row 5, health: “lots” is not a whole number from 0 to 10,000",
        "Row 7, name: cannot be empty",
        "Row 8: “y” is beyond the last column",
        "Row 9: a quotation mark is opened and never closed",
        "Row 11, name: “a” is also in row 4",
    ]


def test_somebody_may_be_called_total(bring):
    assert sheets(bring(CLEAN + "Total,15,20"))[-1].name == "Total"


def test_two_columns_for_one_field_must_agree(bring):
    imported = bring("name,skill,hp,stamina\nA,1,5,5\nB,1,,6\nC,1,5,6")
    assert [sheet.health for sheet in sheets(imported)] == [5, 6]
    assert problems(imported) == ["Row 4, health: two columns disagree, with “5” and “6”"]


def test_unknown_columns_are_kept_in_the_notes_once(bring):
    content = "name,character,skill,health,Mood\nA,grumpy,1,1,glum"
    imported = bring(content)
    assert sheets(imported)[0].notes == "character: grumpy\nMood: glum"
    assert "“Mood”, so it is kept in the notes" in imported.remarks[1]
    assert sheets(bring(content, None, Existing.UPDATE)) == sheets(imported)


def test_a_name_that_is_there_is_skipped_updated_or_kept_beside(bring):
    bring(CLEAN)
    assert [entry.sheet for entry in bring(CLEAN.upper()).skipped] == SHEETS
    assert sheets(bring("name,gold\nFlorence,5", None, Existing.UPDATE)) == [SHEETS[0].but(gold=5)]
    twice = bring(CLEAN + "Zoë,1,1", None, Existing.KEEP)
    assert [sheet.name for sheet in sheets(twice)] == ["Florence 2", "Zoë 2", "Zoë 3"]


def test_an_import_is_one_undo(bring, library):
    bring(CLEAN)
    assert library.roster("gamebook").undo().label == "Import 2 sheets"
    assert library.roster("gamebook").entries() == []


@pytest.mark.parametrize(
    ("content", "ruleset", "message"),
    [
        (" \n", None, "It is empty"),
        ("Florence,7,14\n", None, "No row names the columns"),
        ("hello", "mud", "Or paste forms"),
        ("name\nFlorence", None, "do not tell which ruleset"),
        ("name,skill,luck\nA,1,1", None, "needs a column for health"),
        (CLEAN, "mud", "needs a column for ability"),
        (b"%PDF-1.7", None, "It is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not a text file"),
        ('[{"name": "A",}\n', None, "not valid JSON at line 2"),
        ('[{"name": "A", "name": "B"}]', None, "“name” twice"),
        ('[{\n"name": "A",\n"skill": 1}]', None, "needs a column for health"),
        ('{"claysim": 2, "sheets": []}', None, "newer Claysim"),
        ('{"ruleset": "mud", "sheets": []}', "gamebook", "for Mud Boxing, not Gamebook"),
        pytest.param("[" * 100_000, None, "nested too deeply", id="deep"),
        pytest.param("name,ability" + ",x" * 1_000, None, "more than 1,000 columns", id="wide"),
        pytest.param("name,ability\n" + "A,heal\n" * 100_001, None, "more than 100,000 rows", id="long"),
        pytest.param(json.dumps([{"name": 1}] * 100_001), None, "more than 100,000 rows", id="long JSON"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(bring, library, content, ruleset, message):
    with pytest.raises(Refused, match=rf"roster\.dat was not imported\. .*{message}"):
        bring(content, ruleset)
    assert not (library.folder.root / "rosters").exists()


def test_a_file_that_is_missing_a_folder_or_too_large(library, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(table.MAX_BYTES + 1)
    for name, message in {"none.csv": "no such file", "library": "a folder", "large.csv": "larger than 50 MB"}.items():
        with pytest.raises(Refused, match=message):
            files.import_file(library, tmp_path / name)


@pytest.mark.parametrize("ruleset", [None, "mud"])
def test_a_pasted_thread(library, ruleset):
    form = "Name: Bob, the hero\nAbility: rage\n"
    text = f"Me first!\n{form}[quote]{form}[/quote]\nName: Al\nAbility: fly\nName: Zoë\nSpecial ability: Heal"
    _, imported = files.import_text(library, text, ruleset)
    assert sheets(imported) == [boxer("Bob, the hero", "rage"), boxer("Zoë", "heal")]
    assert [(problem.row, problem.field) for problem in imported.problems] == [(2, "ability")]


def test_a_pasted_table(library):
    roster, imported = files.import_text(library, SAVED["tabs"])
    assert (roster.ruleset.id, sheets(imported)) == ("gamebook", SHEETS)


pieces = st.sampled_from(
    [*(piece.encode() for piece in [*',;\t"\n\r[]{}:1é', '"name"', "skill", "hp"]), b"\xff", b"\0"]
)


@given(st.sampled_from([b"", HEADER.encode(), b'[{"name":']), st.lists(pieces, max_size=25).map(b"".join))
def test_any_bytes_are_read_or_refused(tmp_path_factory, start, rest):
    (file := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(start + rest)
    with Library(file.with_name("unsaved"), read_only=True) as library:
        try:
            roster, imported = files.import_file(library, file)
        except Refused:
            assert library.roster("gamebook").entries() == []
        else:
            assert roster.entries() == list(imported.entries)
