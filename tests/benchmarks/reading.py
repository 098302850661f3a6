"""Ten times the text should take ten times as long to read, and no more."""

import json
import random
import time
from functools import partial

from claysim.exchange import reading
from claysim.library import Library
from claysim.library.transfer import previews
from tests.benchmarks import libraries
from tests.benchmarks.measure import Figure, side_by_side
from tests.rulesets.dungeon import bestiaries

_SIZES = (1_000, 100)


def figures():
    texts = {
        "Markdown tables": partial(_bestiary, "basic_expert table"),
        "plain stat blocks": partial(_bestiary, "labyrinth_lord plain"),
        "stat lines": partial(_bestiary, "shadowdark in_brackets"),
        "forum posts": _thread,
        "loose JSON objects": _loose_json,
    }
    with Library(libraries.new_folder(), read_only=True) as library:
        for name, text in texts.items():
            works = [partial(_read, library, text(size), size) for size in _SIZES]
            seconds = side_by_side(*works, tries=3, before=_forget, clock=time.process_time)
            yield Figure(f"Reading 1,000 {name}", "100", *seconds, within=12)


def _forget():
    previews._forms.cache_clear()


def _read(library, text, size):
    source = reading.text_source(text)
    assert len(previews.preview(library, source, previews.guessed(source)).entries) == size


def _bestiary(style, size):
    chance = random.Random(1)
    return bestiaries.written(style, bestiaries.monsters(chance, size), chance)


def _thread(size):
    return "".join(f"#{n} poster{n}\nme too!\nname - Clod {n}, age: 12\nSpecial abilty: rage\n" for n in range(size))


def _loose_json(size):
    monsters = (json.dumps({"name": f"Worm {n}", "stats": {"ac": 5, "hd": 2}, "damage": "1d6"}) for n in range(size))
    return "[" + "".join(f"{monster}, // a worm\n" for monster in monsters) + "]"
