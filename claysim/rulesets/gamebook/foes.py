"""Parsing foes that are typed straight into a fight, or pasted as books print them, with or without prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claysim.api import BadFields, Refused, quoted
from claysim.rulesets.gamebook.fight import MOST_FOES
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.rulesets.gamebook.terms import MOST_ATTACKS

LONGEST_PASTE = 10_000
ATTACKS = "Attacks"  # the counter on a foe's sheet that says how often it strikes

_NUMBER, _GAP, _IS = r"[-−]?\d+", r"[\s,;/]{1,3}", r"[\s:=]{0,3}"
_AFTER = rf"""\)? (?:[ ,(]{{1,3}} (?:attacks{_IS}(?P<attacks>\d+) | (?P<attacks_first>\d+)[ ]attacks) \)?)?
    (?:[ ]?[x×][ ]?(?P<count>\d{{1,4}}))? (?!\w)"""
_LABELLED = re.compile(
    rf"""\b(?:(?P<wolf>combat\sskill|cs)|skillz?|combat|firepower|strike){_IS} (?P<skill>{_NUMBER}) {_GAP}
    (?:defen[cs]e{_IS} (?P<defence>{_NUMBER}) {_GAP})?
    (?:(?:stamina|health|hp|endurance|ep|armou?r|strength){_IS})? (?P<health>{_NUMBER}) {_AFTER}""",
    re.IGNORECASE | re.VERBOSE,
)
# In "Orc 2 6 5" the 2 is part of the name.
_BARE = re.compile(
    rf"""(?<=[ ,:(]) (?P<skill>{_NUMBER}) [ ,/]{{1,3}} (?:(?:stamina|health|hp){_IS})? (?P<health>{_NUMBER})
    (?![ ]\d+\b(?![ ]attacks)) {_AFTER} (?P<wolf>)(?P<defence>)""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"\bskillz? (?:stamina|health)(?P<attacks> attacks)?\s(?=\D)", re.IGNORECASE)
_THIRD_COLUMN = re.compile(r"(?<=\d )(\d+) (\d)\b")
_SENTENCE_END = re.compile(r"""(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\b[A-Z])[.!?:]['"’”)]*\s+|\n""")
_JOINER = re.compile(r"^[\s,;.]*(?:(?:and|[+&])\s)?")
_CAPITALS = re.compile(r"(?:(?:First|Second|Third|Fourth|Fifth|Sixth) )?\b[A-Z'’-]{2,}(?: [A-Z'’-]{2,})*(?: \d\d?)?$")
_COUNTED = re.compile(r"(\d{1,4}) ?(?:[x×] )?(?<= )(\D.*)")
_PROSE = re.compile(r"\b(?:you|your|turn to|go to)\b|[.!?]$", re.IGNORECASE)
_EXIT = re.compile(
    r"\b(?:turn(?:ing)?|go|return|proceed)(?: back| now| immediately)? to"
    r"(?: paragraph| section| page)? (\d{1,4}[a-z]?)\b",
    re.IGNORECASE,
)
_PLURALS = {
    "men": "man",
    "lves": "lf",
    "rves": "rf",
    "ieves": "ief",
    "ches": "ch",
    "sses": "ss",
    "ss": "ss",
    "us": "us",
    "s": "",
}
_LONGEST_PRINTED = 120  # characters of a name in capitals
_LONGEST_NAME = 5  # words; more is taken for a sentence


class _Found(NamedTuple):
    name: str
    scores: re.Match[str]


def read_foes(text: str) -> list[Adventurer]:
    """Parse `Donkey Man 9 12`, `GOBLIN SKILL 5 STAMINA 6`, `2 Orcs 6 5`, or several of them, alone or in prose."""
    if len(text) > LONGEST_PASTE:
        raise Refused(f"{quoted(text)} is longer than {LONGEST_PASTE:,} characters.")
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    foes: list[Adventurer] = []
    rest = ""
    for name, scores in _found(text):
        counted = _COUNTED.fullmatch(name)
        count = max(int(scores["count"] or (counted[1] if counted else 1)), 1)
        if counted and not scores["count"]:
            name = counted[2] if count == 1 else _singular(counted[2])
        foes += [_foe(name, scores)] * count
        if len(foes) > MOST_FOES:
            raise Refused(f"A fight holds at most {MOST_FOES} foes.")
        rest = _JOINER.sub("", scores.string[scores.end() :])
    if rest and not _PROSE.search(rest):
        raise Refused(f"{quoted(rest)} needs a name, a skill and a health, as in Goblin 5 6.")
    return foes


def read_exits(text: str) -> list[str]:
    """Return the paragraphs that prose says to turn to."""
    return list(dict.fromkeys(found.casefold() for found in _EXIT.findall(" ".join(text.split()))))


def is_prose(text: str) -> bool:
    return (
        _PROSE.search(text.strip().rstrip(".")) is not None or _SENTENCE_END.search(text.replace(":", " ")) is not None
    )


def write_foes(foes: list[Adventurer]) -> str:
    """Write foes as one line that reads back the same."""

    def written(foe: Adventurer) -> str:
        skill = "COMBAT SKILL" if foe.preset == Preset.LONE_WOLF else "SKILL" if foe.defence is None else "COMBAT"
        defence = "" if foe.defence is None else f" DEFENCE {foe.defence}"
        health = "ENDURANCE" if foe.preset == Preset.LONE_WOLF else "STAMINA"
        attacks = f" ATTACKS {attacks_of(foe)}" if attacks_of(foe) > 1 else ""
        return f"{foe.name} {skill} {foe.skill}{defence} {health} {foe.health}{attacks}"

    return "; ".join(map(written, foes))


def attacks_of(foe: Adventurer) -> int:
    attacks = next((counter.value for counter in foe.counters if counter.name == ATTACKS), 1)
    return min(max(attacks, 1), MOST_ATTACKS)


def _found(text: str) -> Iterator[_Found]:
    """Yield each foe's name and scores. Amid prose, two bare numbers count only under a heading or at a break."""
    heading = _HEADING.search(text)
    if heading:
        rows = (
            _THIRD_COLUMN.sub(r"\1 ATTACKS \2", text[heading.end() :]) if heading["attacks"] else text[heading.end() :]
        )
        text = f"{text[: heading.start()]}\n{rows}"
    labelled = list(_LABELLED.finditer(text))
    bare = [each for each in _BARE.finditer(text) if not any(_overlap(each, other) for other in labelled)]
    start = 0
    for scores in sorted((*labelled, *bare), key=lambda found: found.start()):
        before = _JOINER.sub("", text[start : scores.start()]).rstrip(" \n,:(-–—")
        name = _SENTENCE_END.split(before)[-1].strip()
        name = name or ("" if scores.re is _BARE else "Foe")
        sentence = len(name.split()) > _LONGEST_NAME or re.search(r"\b(?:you|your|to|roll)\b", name, re.IGNORECASE)
        capitals = _CAPITALS.search(name[-_LONGEST_PRINTED:]) if sentence else None
        if not name or (scores.re is _BARE and sentence and not capitals and _PROSE.search(text)):
            continue
        if capitals:
            name = capitals[0].strip()
        elif sentence and _PROSE.search(name):
            name = re.split(r"\b(?:a|an|the|by|is|fight) ", name)[-1]
        yield _Found(name, scores)
        start = scores.end()


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()


def _foe(name: str, scores: re.Match[str]) -> Adventurer:
    cells = {"name": name} | {key: scores[key] or "" for key in ("skill", "health", "defence")}
    cells["preset"] = Preset.LONE_WOLF if scores["wolf"] else Preset.FABLED_LANDS if scores["defence"] else ""
    if attacks := scores["attacks"] or scores["attacks_first"]:
        if len(attacks) > 2 or not 1 <= int(attacks) <= MOST_ATTACKS:
            raise Refused(f"{name}, attacks: {quoted(attacks)} is not from 1 to {MOST_ATTACKS}.")
        cells["counters"] = f"{ATTACKS} {attacks}"
    try:
        return Adventurer.from_cells(cells)
    except BadFields as bad:
        raise Refused("\n".join(f"{name[:40]}, {problem}" for problem in str(bad).splitlines())) from None


def _singular(name: str) -> str:
    ending = next((ending for ending in _PLURALS if name.casefold().endswith(ending)), "")
    singular = _PLURALS.get(ending, "")
    return name[: len(name) - len(ending)] + (singular.upper() if name.isupper() else singular)
