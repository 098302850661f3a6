"""Plays a long fight in the library that it is given, and stops dead in the middle of a save until it is killed.

Each position is printed once the app would have shown it.
"""

import os
import sys
import time
from pathlib import Path

from claysim.library import Library
from claysim.library.battles.lineup import line_up

folder, file, moment = sys.argv[1:]
replace = Path.replace


def hang(beside, path):
    fatal = {"main": "battles", "chunk": battle.id, "roster": "gamebook"}[file]
    if path.parent.name != fatal or battle.record.position < 20:
        return replace(beside, path)
    if moment == "after":
        replace(beside, path)
    else:
        os.truncate(beside, beside.stat().st_size // 2)
    print("saving", flush=True)
    time.sleep(60)
    return path


library = Library(Path(folder))
battle = library.battles.start(line_up(library.roster("gamebook"), ["Florence", "Ogre 7 50"], [], {}), seed=1)
Path.replace = hang
while True:
    print(battle.record.position, flush=True)
    battle.advance()
