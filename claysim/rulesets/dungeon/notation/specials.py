"""Parsing special powers: those that the rules know, with their house figures, and any others as free text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from claysim import dice
from claysim.api import Refused, quoted
from claysim.dice import range_dice
from claysim.rulesets.dungeon.notation.numbers import DICE, NOTHING, mean
from claysim.rulesets.dungeon.notation.sense import done_to_victims, entries_of

LONGEST = 2_000


class Power(StrEnum):
    PARALYSIS = "paralysis"
    PETRIFACTION = "petrifaction"
    POISON = "poison"
    MAGIC = "magic"
    STRENGTH_DRAIN = "strength drain"
    LEVEL_DRAIN = "level drain"
    REGENERATION = "regeneration"
    HUG = "hug"
    SMOTHER = "smother"
    DISEASE = "disease"
    IMMUNITY = "immune to normal weapons"


@dataclass(frozen=True)
class PowerSpec:
    """A power's Monstermark multiplier, spellings and description, and its figure's default and limits."""

    multiplier: float
    spelling: str
    does: str  # in play, with its figure for {}
    figure: str = "0"
    low: float = 0
    high: float = 0


_ENCHANTED = r"(?:(?<!non-)(?<!non)magic\w*|silver\w*|\+\d(?! (?:bonus|to|on|damage)\b))"
_HURT = "(?:hit|harmed|damaged|hurt|wounded|struck|injured|affected)"
_MUNDANE = r"(?:normal|mundane|ordinary|non.?magic(?:al)?) (?:weapons?|damage|attacks?|sources)"
_SAVED = "Save at {} or "
SPECS = {
    Power.IMMUNITY: PowerSpec(
        1.5,
        rf"{_ENCHANTED}(?: [\w+]+){{0,4}} to (?:be )?(?:hit|harm|wound)"
        rf"|^{_ENCHANTED}(?: or \w+)? weapons?(?: only| needed| required)?$"
        rf"|(?:only (?:be )?{_HURT}|{_HURT} only) (?:by|with) (?:[\w,]+ ){{0,3}}{_ENCHANTED}"
        rf"|(?:needs?|requires?) {_ENCHANTED}.* weapon"
        rf"|only {_ENCHANTED}.* (?:hits?|harms?|wounds?)\b"
        rf"|(?:immun|unharmed|unaffected|impervious|no damage).*{_MUNDANE}|{_MUNDANE} immunity",
        "Only a weapon of +{} or better wounds it",
        *("1", 1, 5),
    ),
    Power.PARALYSIS: PowerSpec(2, r"paral[yi]", "Save, or be helpless for {} rounds", "10", 1, 999),
    Power.PETRIFACTION: PowerSpec(2.5, r"petrif|(?:in)?to stone", _SAVED + "be turned to stone", "0", -10, 10),
    Power.POISON: PowerSpec(2, r"poison|venom", _SAVED + "be poisoned", "0", -10, 10),
    Power.STRENGTH_DRAIN: PowerSpec(
        1.5,
        r"\bstr(?:ength)?(?: point)? (?:drain|loss)|drains? (?:\d (?:points? (?:of )?)?)?str",
        "A hit drains {} strength",
        "1",
        1,
        18,
    ),
    Power.LEVEL_DRAIN: PowerSpec(
        2.5,
        r"(?:level|energy|life) drain|drains? (?:\d )?(?:level|energy|life)",
        "Levels drained by a hit: {}",
        "1",
        1,
        9,
    ),
    Power.REGENERATION: PowerSpec(1.5, r"regenerat", "Regains {} hit points a round", "3", 1, 99),
    Power.HUG: PowerSpec(1.5, r"\bhugs?\b|\brend(?:s|ing)?\b", "{} more if two attacks hit one victim", "2d8", 1, 99),
    Power.SMOTHER: PowerSpec(2.5, r"smother|suffocat", "After a hit, {} each round until it lets go", "1d6", 1, 99),
    Power.DISEASE: PowerSpec(1.5, r"disease|lycanthrop|\brot(?:ting)?\b", _SAVED + "be diseased", "0", -10, 10),
    Power.MAGIC: PowerSpec(
        1.5,
        r"\bmagic(?!(?:al)? (?:item|weapon|sword|armou?r|origin))|\bspell|\bcharm|\bcurse",
        "Multiplies M by {}, and is yours to play",
        "1.5",
        1.5,
        3,
    ),
}
# Those that go with a hit.
RIDERS = tuple(power for power in Power if power not in (Power.MAGIC, Power.REGENERATION, Power.IMMUNITY, Power.HUG))

_SPELLINGS = [(power, re.compile(spec.spelling)) for power, spec in SPECS.items() if power != Power.IMMUNITY]
# Pages, distances, uses a day and chances.
_NO_FIGURE = re.compile(
    r"\b(?:pp?|pg|page)\.? ?\d+|\d+[ -]?(?:['’′]|(?:ft|feet|foot|yards?)\b)"
    r"|\d+ ?(?:x|times)? ?(?:/|per |a )day|\d in \d"
)
_FIGURE = re.compile(rf"{DICE}(?:\+\d+)?|\d+-\d+|[+-]?\d+(?:\.\d+)?(?![\d.]| ?%)")


@dataclass(frozen=True)
class Special:
    text: str
    power: Power | None = None
    figure: str = ""

    @property
    def number(self) -> int:
        return int(float(self.figure))

    @property
    def multiplier(self) -> float:
        if self.power == Power.MAGIC:
            return float(self.figure)
        # A second level is worth one more, as in the article's spectre and vampire.
        more = self.number - 1 if self.power == Power.LEVEL_DRAIN else 0
        return 1 if self.power is None else SPECS[self.power].multiplier + more

    @property
    def does(self) -> str:
        if self.power is None:
            return "Yours to play. It does not count towards M"
        spec = SPECS[self.power]
        return spec.does.format(f"{self.number:+}" if spec.low < 0 else self.figure).replace(" at +0", "")


@lru_cache(maxsize=4096)
def power_in(words: str) -> Power | None:
    """Return the power that some words name. `EnergyDrain` is a level drain, but `immune to poison` is no poison."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", words).casefold()
    if re.search(SPECS[Power.IMMUNITY].spelling, words) and not re.search(r"\bnot immune", words):
        return Power.IMMUNITY
    words = done_to_victims(words)
    power = next((power for power, spelling in _SPELLINGS if spelling.search(words)), None)
    # Magic that a remark in brackets only mentions is not the monster's own: "swarm (makes spells fail)".
    unremarked = re.sub(r"\((?!as )(?:[^\s()]+ ){2}[^()]*\)?", "", words)
    return None if power == Power.MAGIC and not re.search(SPECS[power].spelling, unremarked) else power


@lru_cache(maxsize=2048)
def parse(text: str) -> tuple[Special, ...]:
    """Parse a list of specials, keeping each one's wording. `level drain; level drain` is a drain of two levels."""
    if len(text) > LONGEST:
        raise Refused(f"{quoted(text)} is longer than {LONGEST:,} characters")
    found: dict[object, Special] = {}
    for special in map(_special, _entries(text)):
        twin = found.get(special.power)
        if twin is not None and special.power == Power.LEVEL_DRAIN and twin.text == special.text:
            levels = min(twin.number + special.number, 9)
            found[special.power] = Special(f"{special.power} {levels}", special.power, str(levels))
        elif twin is None and special.power is not None:
            found[special.power] = special
        elif twin is None or twin.text.casefold() != special.text.casefold():
            found.setdefault(special.text.casefold(), special)
    return tuple(found.values())


@lru_cache(maxsize=2048)
def powers(text: str) -> dict[Power, Special]:
    return {special.power: special for special in reversed(parse(text)) if special.power is not None}


def written(specials: Iterable[Special]) -> str:
    return "; ".join(special.text for special in specials)


def joined(text: str, more: Iterable[str]) -> str:
    """Return a list of specials, extended by those of `more` that it lacks."""
    for words in more:
        if power_in(words) not in powers(text):
            text = f"{text}; {words}"
    return written(parse(text))


def _entries(text: str) -> Iterator[str]:
    return (entry for entry in entries_of(text) if not NOTHING.fullmatch(entry.casefold().strip("–—")))


def _special(words: str) -> Special:
    if (power := power_in(words)) is None:
        return Special(words)
    spec, found = SPECS[power], _FIGURE.search(_NO_FIGURE.sub("", re.sub("[−–]", "-", words.casefold())))
    figure = "" if found is None else found[0].strip().removeprefix("+")
    try:
        if power in (Power.HUG, Power.SMOTHER):
            span = re.fullmatch(r"(\d+)-(\d+)", figure)
            figure = range_dice(int(span[1]), int(span[2])) if span else dice.parse(figure).text
            size = mean(figure)
        else:
            # In "spells (3)" the figure is not a multiplier.
            counts = power != Power.MAGIC or re.fullmatch(r"magic\W+x? ?[\d.]+\)?", words.casefold())
            size = float(figure) if counts else 0
    except (Refused, ValueError):
        return Special(words, power, spec.figure)
    return Special(words, power, figure if spec.low <= size <= spec.high else spec.figure)
