"""Libraries to measure with."""

import tempfile
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.rosters import bulk
from claysim.rulesets import RULESETS

_SCRATCH = tempfile.TemporaryDirectory(prefix="claysim-", ignore_cleanup_errors=True)


def new_folder():
    return Path(tempfile.mkdtemp(dir=_SCRATCH.name))


def sheets(ruleset, count):
    samples = islice(cycle(RULESETS[ruleset].sample_sheets), count)
    return [
        sheet.but(name=f"{sheet.name} {number}", tags=(f"set {number % 20}",)) for number, sheet in enumerate(samples)
    ]


def stocked(count, battles=0, ruleset="gamebook"):
    """All the sheets are in one roster, which is the harder case."""
    with Library(folder := new_folder()) as library:
        bulk.add(library.roster(ruleset), sheets(ruleset, count))
        bout = line_up(library.roster("mud"), ["Mud1", "Mud2"], [], {})
        for seed in range(battles):
            library.battles.fight(bout, seed)
    return folder


@cache
def large():
    return stocked(10_000, 1_000)
