"""Start-up, memory and rest, beside a bare window."""

import json
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from claysim.campaigns.gamebook.rules_files import built_in
from claysim.campaigns.gamebook.shelf import Shelf
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from tests.benchmarks import libraries, probe
from tests.benchmarks.measure import MEGABYTES, Figure, side_by_side

_BARE = "A bare PySide6 window with qasync"
# Both windows use well under a millisecond, which is as finely as some systems count.
_A_TICK = 0.001
# An installed copy is compiled already.
_AS_INSTALLED = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def figures():
    folder = libraries.large()
    runs = {what: [] for what in (folder, _left_on(folder, "adventure"), _left_on(folder, "battle"), "bare")}
    for _ in range(7):
        for what, times in runs.items():
            times.append(started(what))
    home, adventure, battle, bare = ({key: min(run[key] for run in each) for key in each[0]} for each in runs.values())
    yield Figure(
        "Start until Home can be used, with 10,000 sheets and 1,000 battles",
        _BARE,
        home["ready"],
        bare["ready"],
        within=2,
    )
    yield Figure("The same, until its pictures and what to continue are filled in", _BARE, home["done"], bare["ready"])
    for name, found in (("adventure", adventure), ("battle", battle)):
        yield Figure(f"Start until the last {name} can be played", _BARE, found["ready"], bare["ready"], within=2.5)
    yield Figure("Memory after a start at Home", _BARE, home["memory"], bare["memory"], within=2, unit=MEGABYTES)
    commands = ("-m", "claysim", "roll", "2d6"), ("-c", "import typer")
    run = partial(subprocess.run, env=_AS_INSTALLED, capture_output=True, check=True)
    times = side_by_side(*(partial(run, [sys.executable, *command]) for command in commands), tries=15)
    yield Figure("`claysim-cli roll 2d6`", '`python -c "import typer"`', *times, within=2)
    resting = (max(started(what, "--rest")["rest"], _A_TICK) for what in (folder, "bare"))
    yield Figure(f"CPU in {probe.REST:g} s at rest, counted as at least 1 ms", _BARE, *resting, within=1)


def _left_on(folder, page):
    """A copy of a library that was closed on the adventure page, or in a fight."""
    with Library(copy := shutil.copytree(folder, libraries.new_folder() / page)) as library:
        shelf = Shelf(library)
        shelf.begin(shelf.add(built_in()["classic"].but(title="The last book")), "Reader")
        fight = library.battles.start(line_up(shelf.roster, ["Florence 0", "Orc 7 9"], [], {}), seed=1)
        library.settings.change(page=page, battle=fight.id)
    return copy


def started(what, *flags):
    began = time.time()
    ran = subprocess.run(
        [sys.executable, Path(probe.__file__), what, *flags],
        env=_AS_INSTALLED,
        capture_output=True,
        check=True,
        timeout=120,
    )
    found = json.loads(ran.stdout)
    return found | {key: found[key] - began for key in ("paint", "ready", "done")}
