"""Reads abilities that a bestiary describes in sentences, such as `Poison: Causes death (save versus poison).`

An ability counts by its title, since a sentence may mention any power: "Engulf: Fails if paralysed" is no paralysis.
"""

import re
from dataclasses import dataclass, field

from claysim.rulesets.dungeon.notation.numbers import DICE, NOTHING
from claysim.rulesets.dungeon.notation.sense import after_a_closed_list, entries_of, is_defence
from claysim.rulesets.dungeon.notation.specials import Power, power_in

HEADING = "Special abilities, described"  # of a column that holds one such ability on each line
NEEDS_MAGIC = "Special weapon required"  # of a column that says what a star after a monster's name does

_TITLED = re.compile(r"([^\W\d][^:.(]{0,50}?(?: \([^()]{1,20}\))?)(?:[:.] (.+)| \((.+)\))", re.DOTALL)
_CITATION = re.compile(r"(?<=\.) \([^()]*\d\)\.?$")  # a book and its page, after the last full stop
_LINK = re.compile(r"\[([^\[\]]{1,60})\]\((?:[^()]|\([^()]{0,60}\)){1,300}\)")  # Markdown's
_FEWEST_WORDS = 7  # in a description, as opposed to a note such as "(save at -2)"
_PLAIN_TITLE = re.compile(
    r"(?:(?:deadly|bear|petrifying|paraly[sz]ing|poisonous|venomous|charming|energy|level|life|strength|magic) )?"
    r"(?:poison|venom|paralysis|petrify|petrifi?(?:cat|act)ion|regenerat(?:e|es|ion)|hug|disease|drain|smother|spells?"
    r"|spellcasting|powers|charm(?: person)?|curse|gaze|touch|bite|sting)|.* \(\w+ spell\)"
)
_IN_A_FIGHT = re.compile(
    rf"\bsaves?\b|saving throw|\bdamage|\bdc \d|to[ -]hit|attack rolls?|{DICE} ?(?:hp|rounds)"
    r"|(?:on|after) a (?:successful )?hit|[+-]\d (?:to |on )?(?:attacks?|ac|initiative)\b|advantage on"
    r"|\b(?:victims?|targets?|immobil\w+|helpless|stunned|blinded|pinned|each round|per round)\b"
)
# The titles of abilities that the rules do not play, which matter whatever their descriptions say.
_ABILITY = re.compile(
    r"\b(?:grab|grasp|grappl|stench|stink|swallow|constrict|squeez|engulf|trampl|stampede|charge|swoop|dive"
    r"|leap|rake|breath(?!e|ing)|gaze|webs?\b|acid|spit|spray|spore|fear$|terror|stun|drain|suck|corro|rust|entangl"
    r"|crush|gore|aura|shriek|wail|scream|surprise|ambush|backstab|dodge|split|division|frenzy|rage\b|berserk|summon"
    r"|teleport|blink|invisib|incorporeal|possess|attach|blind(?:ing|ness)|chok|strangl|whirlwind|toxi[cn]|infect)",
    re.IGNORECASE,
)
_NO_ABILITY = re.compile(rf"{NOTHING.pattern}|false|[–—]|\d+\+?")  # a bare number is a saving throw
_PROOF = re.compile("immun|resist|unaffected")
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3"}
_FIGURES = {
    Power.POISON: r"([+-]\d) (?:bonus|penalty)|poison (?:at|with) ([+-]\d)",
    Power.REGENERATION: r"(?<![\dd])(\d+) ?(?:hp|hit points?)",
    Power.LEVEL_DRAIN: r"\b(\d|one|two|three) (?:experience |energy )?levels?",
    Power.STRENGTH_DRAIN: r"(?<![\dd])(\d) (?:points? of )?str",
    Power.HUG: rf"({DICE})",
    Power.SMOTHER: rf"({DICE})",
}
_GRAVE = frozenset(Power) - {Power.MAGIC, Power.HUG, Power.SMOTHER, Power.DISEASE}
_NEEDS_ITS_FIGURE = (Power.REGENERATION, Power.LEVEL_DRAIN, Power.STRENGTH_DRAIN)


@dataclass
class Abilities:
    specials: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # each description, whole
    unplayed: list[str] = field(default_factory=list)  # the titles of those that matter in a fight and are no special
    assumed: list[str] = field(default_factory=list)  # the titles of those played with the house figure
    unclear: list[str] = field(default_factory=list)  # powers that may be its own, but are read as what it resists
    poison_paralyses: bool = False  # so the poison that its attacks name is not the deadly one


def read(text: str, *, described: bool = False) -> Abilities:
    """Sort a list of abilities into specials and descriptions. With `described`, each line is a description."""
    abilities = Abilities()
    for line in _LINK.sub(r"\1", text).splitlines():
        if not described and (cited := _CITATION.search(line)):
            abilities.notes.append(cited[0].strip())
            line = line[: cited.start() - 1]
        titled = _TITLED.fullmatch(line.strip())
        whole = described or (titled is not None and titled[2] and line.rstrip().endswith("."))
        for entry in [line] if whole else entries_of(line):
            found = _TITLED.fullmatch(entry.strip())
            about = "" if found is None else found[2] or found[3]
            wordy = len(about.split()) >= _FEWEST_WORDS or len(entry.split()) >= 2 * _FEWEST_WORDS
            if whole or wordy or about.endswith("."):
                _describe(abilities, entry.strip(), "" if found is None else found[1], about or entry)
            else:
                abilities.specials.append(entry)
                if _ABILITY.search(entry) and not power_in(entry) and not is_defence(entry):
                    abilities.unplayed.append(entry)
                abilities.unclear += filter(power_in, after_a_closed_list(entry).split(", "))
    return abilities


def is_ability(label: str, value: str) -> bool:
    """Return whether a label that has no field gives a monster something to do in a fight.

    >>> is_ability("Stench", "10' radius"), is_ability("Gaze", "None"), is_ability("Breath", "15")
    (True, False, False)
    """
    return bool(_ABILITY.search(label) or power_in(label)) and not _NO_ABILITY.fullmatch(value.casefold())


def mentioned(prose: str) -> set[Power]:
    """Return the graver powers that a description seems to give a monster."""
    return {power for power in map(power_in, re.split(r"[.;]\s", prose.replace("vs.", "vs"))) if power in _GRAVE}


def _describe(abilities: Abilities, entry: str, title: str, about: str) -> None:
    abilities.notes.append(entry)
    about, count = about.casefold().replace("−", "-").replace("–", "-"), len(abilities.specials)
    resisted = _PROOF.match(about) and power_in(title)  # as in "Paralysis: Immune"
    for name in [] if resisted else map(str.strip, title.split(";")):
        power = power_in(name)
        if name.casefold() == "undead":
            abilities.specials.append(name)
        elif power is not None and _PLAIN_TITLE.fullmatch(name.casefold()):
            _add_power(abilities, name, power, about)
    if any(power_in(sentence) == Power.IMMUNITY for sentence in (title, *about.split(". "))):
        plus = re.search(r"\+[2-5](?= or better| weapon)", about)
        abilities.specials.append(f"{Power.IMMUNITY} {plus[0] if plus else ''}".strip())
    matters = not title or is_ability(title, about) or _IN_A_FIGHT.search(about) or power_in(about)
    if matters and not resisted and len(abilities.specials) == count and not is_defence(title or about):
        abilities.unplayed.append(title or entry)


def _add_power(abilities: Abilities, title: str, power: Power, about: str) -> None:
    if power == Power.POISON and re.search(r"or (?:be )?paraly", about):
        title, power = Power.PARALYSIS.value, Power.PARALYSIS
        abilities.poison_paralyses = True
    found = re.search(_FIGURES[power], about) if power in _FIGURES else None
    figure = "" if found is None else next(filter(None, found.groups())).strip()
    deadly = re.search(r"\bdie|death|dead|kill|0 hp", about)
    if (power in _NEEDS_ITS_FIGURE and not figure) or (power == Power.POISON and not deadly):
        abilities.assumed.append(title)
    abilities.specials.append(f"{title} {_NUMBER_WORDS.get(figure, figure)}".strip())
