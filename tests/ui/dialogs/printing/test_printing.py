import re
import shutil
import subprocess
import sys

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from claysim.rulesets import RULESETS
from claysim.store.rosters import Entry
from claysim_ui.dialogs.printing import Paper, PrintDialog, PrintJob, PrintLayout, dialog, write_pdf
from claysim_ui.dialogs.printing.fields import filled
from claysim_ui.games.gamebook import printing as gamebook_printing
from tests.fighters import boxer, hero

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF back")
MUD = RULESETS["mud"]


def entries(*sheets):
    return [Entry(str(number), sheet) for number, sheet in enumerate(sheets)]


def boxers(count):
    return entries(*(boxer(f"Boxer{number}", "rage") for number in range(count)))


def words_in(path):
    """Each word with its box, in points."""
    found = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, check=True).stdout.decode()
    boxes = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', found)
    return [(word, *map(float, box)) for *box, word in boxes]


def text_of(path):
    return " ".join(word for word, *_ in words_in(path))


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


@needs_poppler
@pytest.mark.parametrize("layout", PrintLayout)
@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_ruleset_prints_filled_and_blank(qapp, tmp_path, ruleset, layout):
    sheet, filled, blank = ruleset.sample_sheets[0], tmp_path / "filled.pdf", tmp_path / "blank.pdf"
    write_pdf(filled, PrintJob(ruleset, entries(sheet), layout))
    assert write_pdf(blank, PrintJob(ruleset, (), layout, Paper.LETTER)) == 1
    for word in (*sheet.name.split(), *ruleset.credit.split()[-2:], *filter(str.isdigit, sheet.derived().values())):
        assert word in text_of(filled)
    assert ruleset.blank_sheet.name not in text_of(blank)


@needs_poppler
@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("layout", [PrintLayout.SHEETS, PrintLayout.CARDS])
def test_long_names_notes_and_lists_flow_on(qapp, tmp_path, layout, paper):
    notes, items = [f"note{n}" for n in range(900)], [f"thing{n}" for n in range(120)]
    sheet = hero("W" * 120, notes=" ".join(notes), items="; ".join(items))
    assert write_pdf(tmp_path / "a.pdf", PrintJob(RULESETS["gamebook"], entries(sheet), layout, paper)) > 1
    words = words_in(tmp_path / "a.pdf")
    assert {*notes, *items} <= {word for word, *_ in words}
    assert "".join(word for word, *_ in words if set(word) <= set("W,")).count("W") % 120 == 0
    for _, left, top, right, bottom in words:
        assert 18 < left < right < paper.size.width() - 18
        assert 18 < top < bottom < paper.size.height() - 18


@needs_poppler
def test_a_list_repeats_its_headings_and_leaves_nobody_out(qapp, tmp_path):
    pages = write_pdf(tmp_path / "a.pdf", PrintJob(MUD, boxers(120), PrintLayout.LIST))
    words = text_of(tmp_path / "a.pdf").split()
    assert words.count("NAME") == pages > 1
    assert {f"Boxer{number}" for number in range(120)} <= set(words)


@needs_poppler
def test_a_name_stays_text(qapp, tmp_path):
    write_pdf(tmp_path / "a.pdf", PrintJob(MUD, entries(boxer("<b>Bob</b> & Zoë", "heal"))))
    assert "&lt;b&gt;Bob&lt;/b&gt; &amp; Zoë" in text_of(tmp_path / "a.pdf")


@pytest.mark.parametrize(("paper", "box"), [(Paper.A4, b"0 0 595"), (Paper.LETTER, b"0 0 612")])
def test_nine_cards_go_on_a_page_of_either_size(qapp, tmp_path, paper, box):
    assert write_pdf(tmp_path / "a.pdf", PrintJob(MUD, boxers(9), PrintLayout.CARDS, paper)) == 1
    assert write_pdf(tmp_path / "a.pdf", PrintJob(MUD, boxers(10), PrintLayout.CARDS, paper)) == 2
    assert b"/MediaBox [" + box in (tmp_path / "a.pdf").read_bytes()


def test_the_dialog_previews_and_saves(user, tmp_path):
    everyone = boxers(20)
    PrintDialog(user.page, user.context, MUD, everyone, everyone[:2]).open()
    user.wait()
    assert len(user.dialog.pages) == 2
    user.click("Cards")
    user.click("All 20")
    assert len(user.dialog.pages) == 3
    user.dialog.save(tmp_path / "nowhere" / "cards.pdf")
    user.wait()
    assert "there is no folder" in user.dialog.problem.text()
    user.dialog.save(tmp_path / "cards.pdf")
    user.wait()
    assert (user.dialog, user.remarks[-1]) == (None, "Saved as cards.pdf: 3 pages.")
    assert pages_in(tmp_path / "cards.pdf") == 3


def test_a_printer_gets_only_the_pages_asked_for(user, tmp_path):
    PrintDialog(user.page, user.context, MUD, boxers(5), []).open()
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "job.pdf"))
    printer.setPageRanges(QPageRanges.fromString("2-3"))
    user.dialog.print_on(printer)
    user.wait()
    assert pages_in(tmp_path / "job.pdf") == 2


def test_cancelling_a_long_job_leaves_no_file(user, tmp_path):
    PrintDialog(user.page, user.context, MUD, boxers(3000), []).open()
    user.dialog.save(tmp_path / "all.pdf")
    user.click("Cancel")
    assert not (tmp_path / "all.pdf").exists()


def test_with_no_printer_windows_and_macos_say_so(user, monkeypatch):
    monkeypatch.setattr(dialog, "_NEEDS_A_PRINTER", True)
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    PrintDialog(user.page, user.context, MUD, [], []).open()
    user.click("Print…")
    assert "has no printer" in user.dialog.problem.text()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is not Qt's, and would wait for a person")
def test_print_opens_the_systems_dialog(user):
    PrintDialog(user.page, user.context, MUD, [], []).open()
    user.click("Print…")
    assert isinstance(user.dialog, QPrintDialog)
    user.dialog.reject()


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_sample_fits_on_one_card(qapp, ruleset):
    pages = PrintJob(ruleset, entries(*ruleset.sample_sheets), PrintLayout.CARDS).pages()
    assert sum(map(len, pages)) == len(ruleset.sample_sheets)


@needs_poppler
def test_a_monsters_card_has_its_damage_even_if_that_is_the_usual(qapp, tmp_path):
    dungeon = RULESETS["dungeon"]
    write_pdf(tmp_path / "a.pdf", PrintJob(dungeon, entries(dungeon.blank_sheet), PrintLayout.CARDS))
    assert f"Attacks {dungeon.blank_sheet.damage}" in text_of(tmp_path / "a.pdf")


def test_a_card_keeps_a_field_that_happens_to_be_as_on_a_new_sheet():
    clay = RULESETS["clay"]
    kept = [field.label for field in filled(clay, Entry("1", clay.blank_sheet)).fields if not field.usual]
    assert {"Colour", "Legs"} <= set(kept)
    assert "Hit points a level (house)" not in kept


def test_a_dungeon_sheet_takes_one_card_and_an_adventurers_page_has_its_rolls(qapp):
    dungeon = RULESETS["dungeon"]
    nine = entries(*(sheet.but(edition="bx") for sheet in dungeon.sample_sheets[:9]))
    assert len(list(PrintJob(dungeon, nine, PrintLayout.CARDS).pages())) == 1
    printed = {field.label: field.value for field in filled(dungeon, nine[0]).fields}
    assert (printed["Breath"], printed["Sword 1d8+4"]) == ("15", "6 7 8 9 10 11 12 13 14 15")


def between(text, first, last):
    return text.partition(first)[2].partition(last)[0]


@needs_poppler
def test_a_lone_wolf_hero_prints_grouped_as_the_series_does(qapp, tmp_path):
    items = "Axe; Rope; Helmet (armour 1); Weaponskill in Mace (attack +2); Hunting"
    sheet = hero("Silent Wolf", preset="lone-wolf", items=items, provisions="2")
    assert write_pdf(tmp_path / "a.pdf", PrintJob(RULESETS["gamebook"], entries(sheet), paper=Paper.LETTER)) == 1
    text = text_of(tmp_path / "a.pdf")
    assert between(text, "WEAPONS ", " BONUSES") == "1. Axe 2."
    assert sorted(re.findall("[A-Z][a-z]+", between(text, "BACKPACK", "SPECIAL"))) == ["Meal", "Meal", "Rope"]
    assert "Helmet" in between(text, "SPECIAL", "FIGHTS")
    assert "Joe Dever" in text
    assert "Jackson" not in text
    fields = filled(RULESETS["gamebook"], entries(sheet)[0]).fields
    assert [field.ticked for field in fields if field.ticked] == [("Weaponskill", "Hunting")]


@needs_poppler
@pytest.mark.parametrize("layout", [PrintLayout.SHEETS, PrintLayout.CARDS])
@pytest.mark.parametrize("preset", ["lone-wolf", "fabled-lands"])
def test_a_series_layout_leaves_out_nothing_that_the_hero_has(qapp, tmp_path, preset, layout):
    things = [f"thing{n}" for n in range(15)]
    lists = {"spells": "Zap", "codewords": "Anchor", "companions": "Ferryman 7 8", "counters": "Fear 0/9"}
    sheet = hero("Ines", preset=preset, items="; ".join(things), notes="Beware", **lists)
    write_pdf(tmp_path / "a.pdf", PrintJob(RULESETS["gamebook"], entries(sheet), layout))
    assert {*things, "Zap", "Anchor", "Ferryman", "Fear", "Beware"} <= set(text_of(tmp_path / "a.pdf").split())


def test_fabled_lands_prints_each_kind_of_codeword_in_its_box():
    words = "Profession: Rogue; god: Alvir; Title: Warden; Ship: Gull (barque); Tick 1 at 10; Anchor; Godsend"
    sections = gamebook_printing.form(hero("Ines", preset="fabled-lands", codewords=words)).sections
    assert (sections[""]["Profession"], sections[""]["God"]) == ("Rogue", "Alvir")
    boxes = ("Titles, blessings and resurrection", "Ships", "Ticked boxes", "Codewords")
    entries = [("Title: Warden",), ("Gull (barque)",), ("Tick 1 at 10",), ("Anchor", "Godsend")]
    assert [sections[box].entries for box in boxes] == entries


@needs_poppler
@pytest.mark.parametrize(
    ("series", "words"), [("Lone Wolf", "Mindblast BACKPACK Dever."), ("Fabled Lands", "Thievery SHIPS Morris")]
)
def test_a_blank_sheet_of_a_series_needs_no_hero(user, tmp_path, series, words):
    PrintDialog(user.page, user.context, RULESETS["gamebook"], [], []).open()
    assert user.dialog.blank_for.isVisible()
    user.dialog.paper.set_value(Paper.LETTER)
    user.dialog.blank_for.set_value(series)
    assert write_pdf(tmp_path / "a.pdf", user.dialog.job) == 1
    assert set(words.split()) <= set(text_of(tmp_path / "a.pdf").split())
