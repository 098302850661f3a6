import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters import sheet_actions
from claysim.library.transfer import files
from claysim.library.transfer.files import PostFormat, RosterFormat
from claysim.rulesets import RULESETS
from tests.fighters import boxer, hero
from tests.playing import lineup


def back(roster, format, folder):
    files.save_as(file := folder / "export", files.export_roster(roster, format))
    with Library(folder / "elsewhere", read_only=True) as elsewhere:
        into, imported = files.import_file(elsewhere, file)
    assert (into.ruleset, imported.problems, imported.remarks) == (roster.ruleset, (), ())
    return [entry.sheet for entry in imported.entries]


@pytest.mark.parametrize("format", RosterFormat)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_export_comes_back(library, tmp_path, ruleset, format):
    roster = library.roster(ruleset)
    assert back(roster, format, tmp_path) == []
    sheets = [roster.add(sheet).sheet for sheet in (roster.ruleset.blank_sheet, *roster.ruleset.sample_sheets)]
    assert back(roster, format, tmp_path) == sheets


@pytest.mark.parametrize("format", RosterFormat)
def test_a_sheet_in_the_middle_of_a_book_comes_back_whole(library, tmp_path, format):
    roster = library.roster("gamebook")
    entry = roster.add(hero(health=3, initial_health=9, items='"a; b" x2 (heals 4)', counters="Fear -2", notes="a\nb"))
    for deed in [("turn", "12"), ("bookmark",), ("turn", "40")]:
        entry = sheet_actions.do(roster, entry.id, *deed).entry
    assert back(roster, format, tmp_path) == [entry.sheet]


texts = st.lists(st.sampled_from([*"=+-@'\",;|\t\n #a1鹅\\{[", "name", "sep=", "\ufeff", "\u2028"]), max_size=6).map(
    "".join
)


@settings(max_examples=200)
@given(texts, texts, st.sampled_from(RosterFormat))
def test_any_text_comes_back_unchanged(tmp_path_factory, name, notes, format):
    folder = tmp_path_factory.getbasetemp()
    with Library(folder / "unsaved", read_only=True) as library:
        sheet = library.roster("mud").add(boxer(name + "x", "heal", notes=notes, age=name)).sheet
        assert back(library.roster("mud"), format, folder) == [sheet]


def test_a_formula_stays_text_in_a_spreadsheet(library):
    names = ["=1+1", "+1", "-1", "@A1", "'=quoted", "'Tis"]
    for name in names:
        library.roster("mud").add(boxer(name, "heal"))
    rows = csv.DictReader(io.StringIO(files.export_roster(library.roster("mud"), "csv").decode()))
    assert [row["name"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@A1", "''=quoted", "'Tis"]


def test_json_has_numbers_and_lists(library):
    library.roster("gamebook").add(hero(items="Rope x2; Key"))
    document = json.loads(files.export_roster(library.roster("gamebook"), "JSON"))
    assert (document["claysim"], document["ruleset"]) == (1, "gamebook")
    assert document["sheets"][0].items() >= {"skill": 7, "items": ["Rope x2", "Key"]}.items()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.feed(html)

    def handle_data(self, data):
        self.text += data


AS_READ = {
    PostFormat.TEXT: lambda post: post,
    PostFormat.MARKDOWN: lambda post: Page(MarkdownIt().render(post)).text.replace("\u200b", ""),
    PostFormat.BBCODE: lambda post: re.sub(r"\[/?[a-z]+(=.*?)?\]", "", post).replace("\u200b", ""),
    PostFormat.HTML: lambda post: Page(post).text,
    PostFormat.DISCORD: lambda post: Page(MarkdownIt().render(post)).text.replace("\u200b", ""),
}


@pytest.mark.parametrize("format", PostFormat)
@pytest.mark.parametrize("name", ["<b>Bob</b>", "鹅 & Zoë &amp;", "[url=x]Al[/url]", "*a_b* `c` [d](e) \\", "{0} #"])
def test_a_post_shows_names_as_typed_and_gives_credit(library, name, format):
    battle = library.battles.fight(lineup(boxer("Mud1", "rage"), boxer(name, "heal")), faces=[6, 1, 4, 4])
    shown = AS_READ[format](files.export_battle(battle, format))
    for words in (f"Mud1 against {name}", "Round 1", f"{name} 130 HP", "Unfinished", "paramite5", "Cool Paramite"):
        assert words in shown


def test_saving_replaces_a_file_and_refuses_clearly(tmp_path):
    for content in (b"old", b"new"):
        files.save_as(tmp_path / "post.txt", content)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]
    with pytest.raises(Refused, match="is a folder"):
        files.save_as(tmp_path, b"")
    with pytest.raises(Refused, match="there is no folder"):
        files.save_as(tmp_path / "none" / "post.txt", b"")
    with pytest.raises(Refused, match="was not saved"):
        files.save_as(tmp_path / ("x" * 300), b"")
