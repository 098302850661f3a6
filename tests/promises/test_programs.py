"""Programs, scripts and plug-ins that were written against release 1 still run."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import claysim
from claysim.api import Refused
from claysim.dice import distribution, parse, seeded
from tests.promises.commands import FILES, LINEUPS, report, run


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "library"


def test_the_version_and_the_library_can_be_imported():
    from claysim.library import Library

    assert isinstance(claysim.__version__, str)
    assert isinstance(Library, type)


def test_the_documented_dice_calls_give_the_same_answers():
    throw = parse("4d6kh3").roll(seeded(2))
    assert (throw.faces, throw.total) == ((5, 3, 4, 4), 13)
    odds = distribution(parse("2D6+3"))
    assert (odds.mean, round(odds.odds[10], 4), round(odds.at_least(13), 4)) == (10.0, 0.1667, 0.1667)
    with pytest.raises(Refused):
        parse("2d")


def test_the_documented_notation_means_the_same():
    means = {"d20-1d4": 8, "2d6*10": 70, "d%": 50.5, "2d20kl1": 7.175, "4d6dl1": 12.2446, "3d6!": 12.6}
    assert {text: round(distribution(parse(text)).mean, 4) for text in means} == means


def test_a_plugin_is_found_by_its_entry_point_group_and_played(tmp_path):
    info = tmp_path / "high_roll-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: high-roll\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[claysim.rulesets]\nhigh_roll = high_roll:HighRoll\n")
    shutil.copy(Path(__file__).with_name("plugin_of_release_1.py"), tmp_path / "high_roll.py")
    paths = os.pathsep.join([str(tmp_path), *sys.path])

    def played(command, *flags):
        words = ["--data", str(tmp_path / "library"), command, "Ada", "Bo", "--ruleset", "high_roll", *flags, "--json"]
        ran = subprocess.run(
            [sys.executable, "-c", "from claysim.cli import main; main()", *words],
            env=os.environ | {"PYTHONPATH": paths},
            capture_output=True,
            text=True,
        )
        assert (ran.returncode, ran.stderr) == (0, "")
        return json.loads(ran.stdout)

    assert played("fight", "--dice", "6 1 6 1 6 1")["winner"] == "Ada"
    assert set(played("odds", "--runs", "4")["wins"]) == {"Ada", "Bo"}


def test_every_choice_of_a_flag_is_still_taken(library):
    Path("heroes.csv").write_text(FILES["heroes.csv"], encoding="utf-8")
    for existing in ("skip", "update", "keep", "KEEP"):
        assert "imported" in report(library, f"import heroes.csv --existing {existing}", code=1)
    for command in ("export", "template"):
        line = f"{command} --ruleset gamebook"
        for format in ("csv", "tsv", "xlsx", "json", "CSV"):
            run(library, f"{line} --format {format} --output roster")
        assert run(library, line) == run(library, f"{line} --format csv")
    battle = report(library, "fight Mud1 Mud2 --seed 1")["battle"]
    for format in ("text", "markdown", "bbcode", "html", "HTML"):
        assert "Mud1" in run(library, f"show {battle[:6]} --format {format} --round 1")[0]


def test_the_library_can_be_named_by_the_environment(library, monkeypatch):
    monkeypatch.setenv("CLAYSIM_DATA", str(library))
    battle = report(library, "fight Mud1 Mud2")["battle"]
    assert [each["battle"] for each in report(None, "battles")] == [battle]


def test_several_names_can_follow_vs(library):
    assert len(report(library, "fight Florence --vs 'Orc 6 5' 'Rat 3 2 x2' --seed 1")["fighters"]) == 4


def test_the_exit_codes_are_kept(library):
    run(library, "roll 2d", code=1)
    run(library, "roll", code=2)


def test_odds_has_the_same_default_seed(library):
    line = "odds Mud1 Mud2 --runs 30"
    assert report(library, line) == report(library, f"{line} --seed 1")


OPTIONS = {
    "gamebook": {
        "preset": "",
        "foes": "queue",
        "escape": "never",
        "bonus": "0",
        "foe_bonus": "0",
        "damage": "2",
        "foe_damage": "2",
        "poison": "0",
        "doubles": "nobody",
        "opening": "nobody",
        "foe_stops_at": "",
        "stops_at": "",
        "foe_wounds": "",
        "wounds": "",
        "rounds": "",
    },
    "clay": {"mode": "arena", "secret": "false", "campaign": "true", "rulings": "false", "patience": "20"},
    "dungeon": {
        "initiative": "sides",
        "morale": "true",
        "experience": "10",
        "rounds": "100",
        "poison": "death",
        "recited": "false",
        "gravity": "false",
        "deck": "9",
        "helm": "false",
        "sunlight": "false",
        "competition": "false",
        "time_up": "0",
    },
    "mud": {
        "hit_points": "150",
        "damage_2": "50",
        "damage_3": "35",
        "damage_4": "30",
        "damage_5": "25",
        "damage_6": "20",
        "damage_7": "10",
        "damage_8": "20",
        "damage_9": "25",
        "damage_10": "30",
        "damage_11": "35",
        "heal_to": "",
        "mega_punch": "50",
        "rage": "70",
        "rage_self": "70",
        "rage_backfires": "6",
    },
    "tornado": {
        "width": "20",
        "height": "20",
        "wind": "gale force",
        "roll_wind": "false",
        "single_roll": "false",
        "days": "30",
    },
    "warlord": {"terrain": "open", "sea": "false"},
}


@pytest.mark.parametrize("ruleset", OPTIONS)
def test_each_option_is_still_taken_and_spelling_out_the_defaults_changes_nothing(tmp_path, ruleset):
    line = f"fight {LINEUPS[ruleset]} --seed 1"
    spelt = " ".join(f"--option '{key}={value}'" for key, value in OPTIONS[ruleset].items())
    assert report(tmp_path / "spelt", f"{line} {spelt}")["log"] == report(tmp_path / "plain", line)["log"]
