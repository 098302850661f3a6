"""Ten times the sheets should cost ten times as much, and no more."""

import tracemalloc
from functools import partial

from claysim.library import Library
from claysim.library.transfer import files
from tests.benchmarks import libraries
from tests.benchmarks.measure import MEGABYTES, Figure, side_by_side

_SIZES = (10_000, 1_000)


def figures():
    folders = [libraries.stocked(size, size // 100) for size in _SIZES]
    works = {"Opening": [partial(opened, folder) for folder in folders]}
    for format in ("csv", "xlsx"):
        paths = [libraries.new_folder() / f"roster.{format}" for _ in _SIZES]
        rosters = [opened(folder) for folder in folders]
        works[f"Export to {format.upper()}"] = [
            partial(exported, *each, format) for each in zip(rosters, paths, strict=True)
        ]
        works[f"Import of {format.upper()}"] = [partial(imported, path) for path in paths]
    for name, pair in works.items():
        yield Figure(f"{name}, 10,000 sheets", "1,000 sheets", *side_by_side(*pair, tries=3), within=12)
        yield Figure("Its peak memory", "1,000 sheets", *map(peak, pair), within=12, unit=MEGABYTES)


def opened(folder):
    with Library(folder, read_only=True) as library:
        return library.roster("gamebook")


def exported(roster, path, format):
    files.save_as(path, files.export_roster(roster, format))


def imported(path):
    with Library(libraries.new_folder()) as library:
        assert len(files.import_file(library, path)[1].entries) in _SIZES


def peak(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
