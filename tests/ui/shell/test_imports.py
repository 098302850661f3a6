import subprocess
import sys

PACKAGE = """
import time
import __main__
__main__.begun.set()
time.sleep(0.3)  # for the other thread to lock the module
from game.samples import SAMPLES
"""

RACE = """
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from claysim_ui.app import run_with_qt

begun = threading.Event()

async def race():
    package = ThreadPoolExecutor().submit(import_module, "game")
    begun.wait()
    from game.samples import SAMPLES
    print(SAMPLES, package.result().SAMPLES)

sys.path.insert(0, sys.argv[1])
run_with_qt(race())
"""


def test_one_thread_imports_a_game_while_another_imports_a_part_of_it(tmp_path):
    (game := tmp_path / "game").mkdir()
    (game / "__init__.py").write_text(PACKAGE, encoding="utf-8")
    (game / "colours.py").write_text("CANS = 7", encoding="utf-8")
    (game / "samples.py").write_text("from game import colours\nSAMPLES = colours.CANS", encoding="utf-8")
    ran = subprocess.run([sys.executable, "-c", RACE, tmp_path], capture_output=True, text=True, timeout=60)
    assert ran.stdout.split() == ["7", "7"], ran.stderr
