"""Migrates, restores or imports, and is killed just before its nth move or removal of a file, for each n in turn.

After each it prints the folder that was left. A process is forked for each, since starting Python is the slow part.
"""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path

from claysim.library import Library
from claysim.library.transfer import files, merging
from claysim.store import document


def shouting(name, tables):
    """A made-up format 2. Done twice, or not at all, it shows."""
    for entry in tables.get("sheets", {}).values():
        entry["sheet"]["name"] += "!"
    return tables


def migrate(root):
    document.FORMAT, document.UPGRADES[1] = 2, shouting
    Library(root).close()


def restore(root):
    document.FORMAT = 1
    with Library(root) as library:
        library.backups.restore(library.backups.all()[-1])


def merge(root):
    document.FORMAT = 1
    with Library(root) as library:
        merging.merge(library, root.with_name("other.claysim"))


def import_rows(root):
    document.FORMAT = 1
    with Library(root) as library:
        files.import_text(library, "name,armies\n" + "".join(f"Land {number},4\n" for number in range(450)), "warlord")


def doomed(work, root, moves):
    counter = itertools.count()

    def strike(event, _):
        if event in ("os.rename", "os.remove") and next(counter) == moves:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(strike)
    work(root)
    os._exit(0)


if __name__ == "__main__":
    work, original = globals()[sys.argv[1]], Path(sys.argv[2])
    for moves in itertools.count():
        root = shutil.copytree(original, original.with_name(f"killed-{moves}"))
        if (child := os.fork()) == 0:
            doomed(work, root, moves)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(root)
        if status != -signal.SIGKILL:
            sys.exit(status)
