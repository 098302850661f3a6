"""What Home says of each game. The built-in ones are listed here, so that Home can show before any is imported."""

from typing import NamedTuple

from claysim.rulesets import RULESETS


class Cover(NamedTuple):
    """The members of a ruleset that its tile shows."""

    name: str
    tagline: str
    icon: str
    colour: str
    sample_label: str


BUILT_IN = {
    "gamebook": Cover(
        "Gamebook", "Your adventure sheet and every fight in the book", "book-open", "#285446", "Fight Donkey Man"
    ),
    "clay": Cover("Clay-O-Rama", "Sculpt a monster. Be the last lump standing", "shapes", "#54412d", "Enter the arena"),
    "dungeon": Cover("Dungeon", "Rate monsters, build an encounter, run it", "skull", "#3a3157", "Ambush the party"),
    "mud": Cover("Mud Boxing", "Referee a bout for your forum", "hand-fist", "#5c332b", "Ring the bell"),
    "tornado": Cover("Tornado Grid", "Lay out the grid and let the weather in", "tornado", "#28435c", "Raise a gale"),
    "warlord": Cover("Warlord", "Pick a number. Hope they guess wrong", "castle", "#554a2a", "Storm the city"),
}


def cover_of(ruleset: str) -> Cover:
    return BUILT_IN.get(ruleset) or Cover(*(getattr(RULESETS[ruleset], member) for member in Cover._fields))
