"""`python -m tests.benchmarks [GROUP…]` prints the table of docs/performance.md. It exits 1 if a target is missed."""

import multiprocessing
import os
import platform
import sys

from claysim.analysis.process_pool import cores
from tests.benchmarks.measure import print_group

# Each is a module here, whose `figures()` yields its rows.
GROUPS = (
    "starting",
    "playing",
    "scaling",
    "solving",
    "general_solving",
    "warlord",
    "simulating",
    "refereeing",
    "table",
    "reading",
    "books",
    "leagues",
)
# These take minutes, and are run only when named.
LONG = ("clay_strength",)


def main(groups):
    if unknown := set(groups) - {*GROUPS, *LONG}:
        sys.exit(f"There is no benchmark called {min(unknown)}. There are: {', '.join(GROUPS + LONG)}.")
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print(f"{platform.system()} {platform.machine()}, {cores()} cores, Python {platform.python_version()}\n")
    print("| What | Against | Ours | Theirs | Ratio | Target |\n|---|---|---|---|---|---|")
    sys.stdout.flush()
    missed = False
    for group in groups or GROUPS:
        # Each has a process of its own, since Qt's application can be made only once.
        process = multiprocessing.get_context("spawn").Process(target=print_group, args=(group,))
        process.start()
        process.join()
        missed |= process.exitcode != 0
    sys.exit(missed)


if __name__ == "__main__":
    main(sys.argv[1:])
