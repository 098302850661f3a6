"""Whatever is typed or opened, a parser gives a value or a refusal. `CLAYSIM_FUZZ=100` makes it 100 times as long.

A parser that hangs on a long input hangs this test, and a long run names any input that took over a second.
"""

import io
import json
import os
import random
import time
import zipfile
from contextlib import contextmanager, suppress

import msgspec
import pytest

from claysim import dice
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.errors import Refused
from claysim.exchange import reading
from claysim.library import Library
from claysim.library.battles.lineup import Lineup, LineupEntry, find, sample
from claysim.library.rosters.listing import Listed
from claysim.library.rosters.search import matching
from claysim.library.tournaments import TournamentPlan
from claysim.library.transfer import export_library, files, merging, previews
from claysim.library.transfer.importing import Existing
from claysim.rulesets import RULESETS
from claysim.sheets import Form
from claysim.sheets.difference import to_plain
from claysim.store.rosters import Entry
from tests.garbling import TEXTS, garbled, garbled_bytes, garbled_json
from tests.rulesets.dungeon import bestiaries

TIMES = int(os.environ.get("CLAYSIM_FUZZ", "1"))


@pytest.fixture
def chance(request):
    return random.Random(f"{request.node.name} {TIMES}")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("library")) as library:
        for ruleset in RULESETS:
            library.battles.start(sample(library.roster(ruleset)), seed=1).play_out(actions=3)
        library.tournaments.start(
            TournamentPlan(RULESETS["warlord"], RULESETS["warlord"].sample_sheets), seed=1
        ).settle_all()
        library.dice.roll("2d6")
        yield library


@contextmanager
def read_or_refused(given):
    began = time.process_time()
    try:
        with suppress(Refused):
            yield
    except Exception as error:
        error.add_note(f"From {given!r:.600}")
        raise
    assert TIMES == 1 or time.process_time() - began < 1, f"Slow on {given!r:.600}"


def texts(chance, count, among=TEXTS):
    return (garbled(chance.choice(among), chance) for _ in range(count * TIMES))


NOTATION = ["4d6ro<3kh3", "5d10>=8!", "4dF+1", "3d6!!dl1", "max(d6,(d8+1)/2)", "6#3d6min2 # a", "2d6[fire]", "6x4d6"]


def test_dice(chance):
    for text in texts(chance, 900, [*TEXTS[:8], *NOTATION]):
        with read_or_refused(text):
            request = dice.read_request(text)
            assert dice.read_request(request.text).expression == request.expression
            request.roll(dice.seeded(1))
        with read_or_refused(text):
            expression = dice.parse(text)
            assert dice.parse(expression.text) == expression
            expression.roll(dice.seeded(1))
        with read_or_refused(text):
            dice.read_throw(dice.parse(chance.choice(TEXTS[:5])), text, faces_matter=chance.random() < 0.5)
        with read_or_refused(text):
            dice.read_faces(text)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_stat_lines_pasted_forms_and_names(chance, library, ruleset):
    rules = RULESETS[ruleset]
    sheets = list(rules.sample_sheets)
    for text in texts(chance, 150, [*TEXTS, *[rules.typed_example, rules.paste_example] * 8]):
        with read_or_refused(text):
            sheets += (contender.sheet for contender in find(library.roster(ruleset), [text])[:2])
        with read_or_refused(text):
            sheets += map(rules.sheet.from_cells, rules.read_pasted(text))
    for sheet in sheets:
        sheet.check_stored()
        sheet.derived()


def test_bestiaries_and_threads(chance, library):
    pages = [bestiaries.written(style, bestiaries.monsters(chance, 2), chance) for style in bestiaries.STYLES]
    thread = "#1 a\nname - A, age: 3\nabilty: heal\n[quote]Name: A[/quote]\n#2 a\nchange mine to rage\nB, 3, m, rage"
    loose = '[{"name": "A", /* b */ "stats": {"ac": {"value": 5}, "hd": 2,}, "attacks": [{"name": "c"}]},]'
    for text in texts(chance, 300, [*pages, *[thread, loose] * 4]):
        with read_or_refused(text):
            source = reading.text_source(text)
            for entry in previews.preview(library, source, previews.guessed(source)).entries:
                entry.sheet.check_stored()
                entry.sheet.derived()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_field_of_every_form(chance, ruleset):
    rules = RULESETS[ruleset]
    for _ in range(400 * TIMES):
        form: Form = chance.choice([rules.options(), *[chance.choice(rules.sample_sheets)] * 3])
        if form.slots():
            key = chance.choice(list(form.slots()))
            text = garbled(chance.choice([form.cell(key), form.cell(key), chance.choice(TEXTS)]), chance)
            with read_or_refused((key, text)):
                form = form.edited(key, text)
            form.cells()
            form.check_stored()  # whatever can be typed can be loaded
            if isinstance(form, rules.sheet):
                form.derived()


def test_what_tidying_would_make_too_long_to_load_is_refused():
    with pytest.raises(Refused, match="longer than"):
        RULESETS["dungeon"].blank_sheet.edited("specials", ";".join(f"a{n}" for n in range(400)))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_searches(chance, library, ruleset):
    roster = library.roster(ruleset)
    rows, blank = list(map(Listed, roster.entries())), roster.ruleset.blank_sheet
    searches = [f"{key}{sign}2" for key in (*blank.slots(), *blank.derived()) for sign in (">", "=", ":")]
    for text in texts(chance, 150, [*searches, *TEXTS]):
        with read_or_refused(text):
            assert set(matching(rows, text, blank)) <= set(rows)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_sheets_edited_by_hand(chance, ruleset):
    rules = RULESETS[ruleset]
    for _ in range(100 * TIMES):
        stored = garbled_json(to_plain(chance.choice(rules.sample_sheets)), chance)
        with read_or_refused(stored):
            try:
                sheet = msgspec.json.decode(json.dumps(stored), type=rules.sheet)
            except msgspec.DecodeError:
                continue
            sheet.check_stored()
            row = Listed(Entry("", sheet))
            assert sheet.name.casefold() in row.words
            for key in sheet.cells() | sheet.derived():
                row.measure(key)
            rules.deeds(sheet)
            lineup = Lineup(rules, tuple(map(LineupEntry, [sheet, rules.sample_sheets[-1]], rules.sides(2))))
            bots.play_out(Battle.begin(rules, lineup.opening(1)), actions=1)


def garbled_zip(content, chance, garble):
    """Sound on the outside, so that what is inside gets read."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(spoilt := io.BytesIO(), "w") as copy:
        victim = chance.choice(archive.namelist())
        for name in archive.namelist():
            copy.writestr(name, garble(archive.read(name)) if name == victim else archive.read(name))
    return spoilt.getvalue()


def spoilt(content, chance):
    if chance.random() < 0.2:
        return garbled_bytes(content, chance)
    if content.startswith(b"PK"):
        return garbled_zip(content, chance, lambda inner: spoilt(inner, chance))
    if content.startswith(b"{") and chance.random() < 0.8:
        return json.dumps(garbled_json(json.loads(content), chance)).encode()
    return garbled(content.decode(errors="replace"), chance).encode()


@pytest.mark.parametrize(("kind", "count"), [("csv", 120), ("tsv", 40), ("json", 120), ("xlsx", 40)])
def test_roster_files(chance, library, tmp_path, kind, count):
    sound, file = [files.export_roster(library.roster(ruleset), kind) for ruleset in RULESETS], tmp_path / "file"
    for _ in range(count * TIMES):
        file.write_bytes(content := spoilt(chance.choice(sound), chance))
        with read_or_refused(content):
            source = reading.file_source(file)
            taken = previews.best_effort(source, chance.choice(list(RULESETS.values())))
            previews.preview(library, source, taken, chance.choice(list(Existing)))


def test_library_files(chance, library, tmp_path):
    """Whatever an import lets in must then open."""
    export_library.pack(library, file := tmp_path / "other.claysim")
    sound = file.read_bytes()
    for number in range(12 * TIMES):
        file.write_bytes(spoilt(sound, chance))
        with Library(tmp_path / str(number)) as mine:
            with read_or_refused(number):
                merging.merge(mine, file)
            with read_or_refused(number):
                mine.tournaments.views()
            for summary in mine.listed_battles():
                with read_or_refused(number):
                    files.export_battle(battle := mine.battles.open(summary.id), "text")
                    battle.undo()
                    battle.play_out(actions=3)
            for ruleset in RULESETS:
                with read_or_refused(number):
                    files.export_roster(mine.roster(ruleset), "csv")
                    sample(mine.roster(ruleset)).opening(1)
