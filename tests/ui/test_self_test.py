import subprocess
import sys

BROKEN = """
import sys
from claysim import rulesets
from claysim.rulesets.mud import rules
from claysim_ui import main
from claysim_ui.self_test import runner

runner.RULESETS = {"mud": rulesets.RULESETS["mud"]}
rules.turn = None
sys.argv[1:] = ["--self-test", sys.argv[1]]
main.main()
"""


def test_the_self_test_fails_when_a_ruleset_is_broken(tmp_path):
    """That it passes on a sound copy is checked by .ci/run, on an installed one."""
    ran = subprocess.run([sys.executable, "-c", BROKEN, tmp_path], capture_output=True, timeout=300)
    report = (tmp_path / "report.txt").read_text(encoding="utf-8")
    assert ran.returncode == 1
    assert "FAILED  mud: the sample fight is played" in report
    assert (tmp_path / "home.png").stat().st_size > 0
