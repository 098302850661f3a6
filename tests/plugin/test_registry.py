import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from claysim import api
from claysim.rulesets import RULESETS, warlord
from tests import playing
from tests.conformance import Conformance
from tests.plugin.high_roll import HighRoll
from tests.plugin.installing import SOURCE, install, start_afresh

ROOT = Path(__file__).parents[2]


def python(*arguments, path=""):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (path, ROOT))), "PYTHONUTF8": "1"}
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", env=environment)


def test_a_ruleset_is_imported_only_when_it_is_asked_for():
    code = "import sys; from claysim.rulesets import RULESETS as r; r['mud']; 'clay' in r; print(*sys.modules)"
    loaded = python("-c", code).stdout.split()
    assert "claysim.rulesets.mud" in loaded
    assert not {"claysim.rulesets.clay", "claysim.rulesets.tornado", "importlib.metadata"} & set(loaded)


def test_an_added_ruleset_comes_after_ours(tmp_path, monkeypatch):
    start_afresh(monkeypatch, install(tmp_path))
    assert list(RULESETS)[-3:] == ["tornado", "warlord", "high_roll"]
    assert all(key == ruleset.id for key, ruleset in RULESETS.items())
    assert RULESETS.problems == []


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("import nothing_of_the_kind", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("Bad = 7", "not a subclass"),
        ("from claysim.api import Ruleset\nclass Bad(Ruleset): pass", "abstract"),
        ("class Bad(HighRoll): id = 'mud'", "another ruleset has the id “mud”"),
        ("class Bad(HighRoll): id, name = 'bad', None", "does not declare name"),
        ("class Bad(HighRoll): id, sample_sheets = 'bad', (1,)", "AttributeError"),
        *((f"class Bad(HighRoll): id = {bad!r}", "its id") for bad in ("../up", "Loud", "", "con", "keys", "a\n")),
    ],
)
def test_a_bad_package_is_named_and_the_rest_go_on(tmp_path, monkeypatch, source, why):
    install(tmp_path, bad="bad_rules:Bad", good="high_roll:HighRoll")
    (tmp_path / "bad_rules.py").write_text(f"from high_roll import HighRoll\n{source}\n")
    monkeypatch.delitem(sys.modules, "bad_rules", raising=False)
    start_afresh(monkeypatch, tmp_path)
    assert list(RULESETS)[-2:] == ["warlord", "high_roll"]
    assert RULESETS["mud"].name == "Mud Boxing"
    [problem] = RULESETS.problems
    assert problem.startswith("The ruleset bad (bad_rules:Bad) was left out: ")
    assert why in problem


def test_without_its_package_a_battle_still_reads_and_its_files_are_left_alone(tmp_path):
    data, site = tmp_path / "library", install(tmp_path / "site", good="high_roll:HighRoll", bad="gone:Bad")
    cli = ("-c", "from claysim.cli import main; main()", "--data", data)
    fought = python(*cli, "fight", "Ada", "Bo", "--json", path=site)
    assert fought.stderr.startswith("The ruleset bad (gone:Bad) was left out")
    fight = json.loads(fought.stdout)

    def files():
        return {
            path: path.read_bytes() for part in ("battles", "rosters/high_roll") for path in (data / part).iterdir()
        }

    before = files()
    assert python(*cli, "fight", "Mud1", "Mud2").returncode == 0
    assert json.loads(python(*cli, "show", fight["battle"], "--json").stdout)["log"] == fight["log"]
    assert before.items() <= files().items()


@pytest.mark.parametrize("path", [SOURCE, *Path(warlord.__file__).parent.rglob("*.py")], ids=lambda path: path.name)
def test_the_examples_use_only_the_promised_names(path):
    imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
    for node in imports:
        if node.module.startswith("claysim") and not node.module.startswith(warlord.__name__):
            assert node.module == "claysim.api"
            assert {name.name for name in node.names} <= set(api.__all__)


def test_the_manual_names_all_that_is_promised():
    page = (ROOT / "docs/adding-a-ruleset.md").read_text("utf-8")
    assert [name for name in api.__all__ if f"`{name}`" not in page] == []


class TestHighRoll(Conformance):
    lineup = playing.lineup(*HighRoll.sample_sheets, ruleset=HighRoll())
