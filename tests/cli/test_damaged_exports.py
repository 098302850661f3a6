import subprocess
import sys
from pathlib import Path

import pytest

from claysim.library import Library
from tests.fighters import hero

SPOILT = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:60]),
    "one bad sheet": lambda file: file.write_bytes(file.read_bytes().replace(b'"skill":7', b'"skill":"x"', 1)),
    "missing": lambda file: file.unlink(),
}


@pytest.mark.parametrize("how", SPOILT)
@pytest.mark.parametrize("command", [("export", "--ruleset", "gamebook", "--output"), ("pack",)])
def test_a_good_file_is_not_replaced_by_an_export_of_a_damaged_roster(tmp_path, command, how):
    with Library(tmp_path / "library") as library:
        library.roster("gamebook").add(hero())
    SPOILT[how](tmp_path / "library/rosters/gamebook/0001.json")
    (good := tmp_path / "good.csv").write_text("good")
    arguments = [sys.executable, "-m", "claysim", "--data", tmp_path / "library", *command, good]
    ran = subprocess.run(arguments, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (ran.returncode, good.read_text(), "0001.json" in ran.stderr) == (1, "good", True)
