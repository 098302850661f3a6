"""What a start loads. The benchmarks measure how long it takes."""

import subprocess
import sys
from pathlib import Path

from claysim.rulesets import RULESETS
from claysim_ui.widgets.covers import BUILT_IN, Cover

ROOT = Path(__file__).parents[3]


def imported_by(code):
    script = f"import sys; sys.path[:0] = ['ui', 'resources']\n{code}\nprint(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT, check=True)
    return set(ran.stdout.split())


def test_each_cover_says_what_its_ruleset_does():
    rulesets = {key: RULESETS[key] for key in RULESETS.built_in}
    assert {key: tuple(getattr(each, name) for name in Cover._fields) for key, each in rulesets.items()} == BUILT_IN


def test_home_and_the_menus_load_no_game():
    modules = imported_by("import claysim_ui.pages.home, claysim_ui.shell.menus, claysim_ui.shell.sidebar")
    assert "claysim_ui.games.clay" in modules
    assert modules & {"numpy", *(f"claysim.rulesets.{game}" for game in RULESETS.built_in)} == set()


def test_a_plain_roll_loads_no_library():
    modules = imported_by("sys.argv[1:] = ['roll', '2d6']; from claysim.cli import main; main()")
    assert ("2d6:" in modules, "claysim.library" in modules) == (True, False)
