"""A Dungeon fight of fifty against fifty, beside a small one."""

import tempfile
from functools import partial
from pathlib import Path

from claysim.library import Library
from claysim.library.battles.lineup import line_up
from tests.benchmarks.measure import Figure, side_by_side

ACTIONS = 6  # two rounds


def figures():
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder)) as library:

        def begun(count):
            lineup = line_up(library.roster("dungeon"), [f"Ogre x{count}"], [f"Troll x{count}"], {"morale": "off"})
            battle = library.battles.start(lineup, seed=1)
            battle.advance()
            return battle, battle.record.position

        def play(battle, start):
            battle.record.seek(start)
            for _ in range(ACTIONS):
                battle.advance()

        large, small = side_by_side(partial(play, *begun(50)), partial(play, *begun(5)))
    yield Figure("A saved Dungeon action, 50 against 50", "5 against 5", large / ACTIONS, small / ACTIONS, within=10)
