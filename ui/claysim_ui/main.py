"""The `claysim` command."""

import argparse
import gc
import multiprocessing
import sys
from pathlib import Path

from claysim import __version__


def main() -> None:
    multiprocessing.freeze_support()
    parser = argparse.ArgumentParser("claysim", description="A character and battle manager for dice games.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a library file or a roster to import")
    parser.add_argument("--version", action="version", version=f"Claysim {__version__}")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the library's folder (also CLAYSIM_DATA)")
    parser.add_argument(
        "--self-test",
        type=Path,
        metavar="DIR",
        help="play each ruleset in a throwaway library, and write screenshots and report.txt to DIR",
    )
    arguments = parser.parse_args()
    # Qt is imported only now, so that a simulation's worker process never loads it.
    if arguments.self_test is not None:
        from claysim_ui.self_test.runner import self_test

        sys.exit(self_test(arguments.self_test))
    gc.disable()  # starting makes many objects and no garbage; the app turns it on again
    from claysim_ui.app import run

    sys.exit(run(arguments.data, arguments.file))
