"""Reading a typed group of monsters, such as `6 orcs` or `2d4 kobolds`."""

import re
from collections.abc import Callable, Sequence

from claysim import dice
from claysim.campaigns.dungeon.notebook import Group
from claysim.errors import Refused, quoted
from claysim.rulesets.dungeon.fields import Amount
from claysim.rulesets.dungeon.line.names import singulars, tokens

_AMOUNT = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,3}-\d{1,3}|\d{1,4}"
_COUNTED = re.compile(rf"({_AMOUNT}) ?[x×]? (.+)|(.+?) ?[x×] ?({_AMOUNT})", re.IGNORECASE)
_HIT_POINTS = re.compile(r",? ?\bhp:? ?(\d{1,4}(?:(?:, ?\d{1,4})+| each| ea\.?)?)(?= ?(?:[,;)]|$))", re.IGNORECASE)
_ENDINGS = (
    (r"(?<=[lr])ves$", "f"),
    (r"(?<=ie)ves$", "f"),
    (r"(?<=omb|pix|own|nix)ies$", "ie"),
    (r"ies$", "y"),
    (r"(?<=ch|sh|ss)es$", ""),
    (r"([mM])en$", r"\1an"),
    (r"(?<![su])s$", ""),
)


class WhichMonster(Refused):
    """Raised for a name that could mean several monsters, or is only a part of a word in one."""

    def __init__(self, said: str, groups: Sequence[Group]) -> None:
        super().__init__(
            f"Which monster is {quoted(said)}?"
            if groups[1:]
            else f"No monster is called {quoted(said)}. Is it this one?"
        )
        self.groups = groups


def read_group(text: str, names: Sequence[str], face: Callable[[int], int], reserve: Sequence[str] = ()) -> Group:
    """Read `orc`, `6 orcs`, `Orc x6`, `2d4 orcs` or `3 orcs hp 5, 4, 3`.

    The start of a word will do, if only one monster has it. One of `reserve` needs its whole name, unless none of
    `names` fits.
    """
    said, amount, listed = " ".join(text.split()), "", ""
    if said.casefold() not in map(str.casefold, names):
        said, listed = without_hit_points(said, single=True)
        said, amount = without_count(said)
    count = counted(amount, listed, face)
    reserve = [name for name in reserve if name.casefold() not in map(str.casefold, names)]
    namesakes = [name for name in reserve if name.casefold() in (said.casefold(), *singulars(said.casefold()))]
    for among in ([*names, *namesakes], [*names, *reserve]):
        found, certain = _meant(said, among)
        if certain or len(found) > 1:
            break
    if not found:
        raise Refused(f"No monster is called {quoted(said)}. Type a name, or a whole stat line.")
    groups = [Group(name, count, hit_points(listed, count)) for name in sorted(found, key=len)]
    if not certain:
        raise WhichMonster(said, groups)
    return groups[0]


def without_count(text: str) -> tuple[str, str]:
    """Split `6 orcs` or `Orc x6` into the name and the amount."""
    found = _COUNTED.fullmatch(text)
    return (text, "") if found is None else (found[2] or found[3], found[1] or found[4])


def without_hit_points(text: str, *, single: bool) -> tuple[str, str]:
    """Take `hp 5, 4, 3` or `hp 3 each` out of a text, and with `single` a plain `hp 25` too. Return both."""
    found = _HIT_POINTS.search(text)
    if found is None or (found[1].isdecimal() and not single):
        return text, ""
    return (text[: found.start()] + text[found.end() :]).removesuffix("()").strip(), found[1]


def counted(amount: str, listed: str, face: Callable[[int], int]) -> int:
    """Return how many monsters there are: the amount rolled, or else one for each of the hit points listed."""
    if amount:
        return max(dice.parse(Amount("").read(amount)).roll(face).total, 1)
    return listed.count(",") + 1


def hit_points(listed: str, count: int) -> tuple[int, ...]:
    points = tuple(map(int, re.findall(r"\d+", listed)))
    if len(points) > 1 and len(points) != count:
        raise Refused(f"That is {len(points)} figures of hit points for a group of {count}.")
    return points * count if len(points) == 1 else points


def singular(name: str) -> str:
    """Return `Goblin` for `goblins`, and likewise for wolves, harpies and men-at-arms."""
    noun, *rest = re.split(r"([ -](?:of|at|with|in)[ -].*)", name, maxsplit=1)
    plural, single = next((ending for ending in _ENDINGS if re.search(ending[0], noun)), ("$", ""))
    name = re.sub(plural, single, noun) + "".join(rest)
    return name[:1].upper() + name[1:]


def _meant(said: str, names: Sequence[str]) -> tuple[list[str], bool]:
    """Return the names that some words could mean, and whether that is one name beyond doubt."""
    if said in names:
        return [said], True
    wanted = [(word, *singulars(word)) for word in _words(said)]

    def having(fits: Callable[[str, str], bool]) -> list[str]:
        return [
            name
            for name in dict.fromkeys(names)
            if wanted
            and all(any(fits(own, form) for own in _words(name) for form in forms if form) for forms in wanted)
        ]

    whole = having(str.__eq__)
    found = [name for name in whole if len(_words(name)) == len(wanted)] or whole or having(str.startswith)
    return found or having(str.__contains__), len(found) == 1


def _words(name: str) -> list[str]:
    return [word for word in tokens(name) if word[-1].isalnum()]
