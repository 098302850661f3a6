"""Finds the labelled values on a line, such as `Hit Dice: 4+1` or `Ogre (AC 5, HD 4+1, #AT 1, D 1-10)`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from claysim.api import quoted
from claysim.rulesets.dungeon.notation.blocks.lines import BOLD, END_BOLD, LabelledValue, PageLine, unmarked

FIGURES = frozenset(("ac", "hd", "max_hp", "attacks", "damage"))  # what makes a stat block
UNKNOWN = "other"

_SPELLINGS = {
    UNKNOWN: r"TT|HC|Hoard(?: Class)?|Treasure(?: Type)?|SZ|Size|Int(?:elligence)?|Frequency|%? ?in Lair|MR"
    r"|Magic Resistance|Lair Probability|Psionic Ability|Attack/Defen[cs]e Modes|(?:Challenge Level|CL)(?! ?/)"
    r"|Armou?r Type|Climate(?: ?/ ?Terrain)?|Terrain|Organi[sz]ation|Activity Cycle|Active Time|Diet|Rarity"
    r"|Lair Chance|Senses|Loot",
    "bonus": r"Attack Bonus|Atk Bonus|AB|BAB|To[- ]Hit(?: Bonus)?(?! AC)",
    "thac0": r"THAC[0OØ]|To Hit AC ?0",
    "aac": r"AAC|Ascending (?:AC|Armou?r Class)",
    "ac": r"A\.C\.|AC|Armou?r ?Class|Armou?r",
    "hd": r"H\.D\.|HD|Hit ?Dic?e(?: ?/ ?H[DP])?",
    "max_hp": r"HP|HTK|Hit ?Points",
    "specials": r"SA|SD|SQ|Sp(?:ec(?:ial)?)?\.? (?:Att(?:acks?)?|Def(?:en[cs]es?)?|Abilit(?:y|ies)|Qualities)"
    r"|Specials?",
    "attacks": r"(?:#|No\.?(?: of)?|Number of) ?At(?:tacks?|[tk]s?)?|Melee Attacks|Attacks?|Atks?|Att?",
    "damage": r"(?:Damage|Dmg|Dam)(?: ?/ ?At(?:tacks?|[tk])| per Attack)?|DG|D",
    "move": r"MV|Move(?:ment)?(?: Rate)?|Speed",
    "morale": r"ML|Morale?",
    "appearing": r"NA|(?:#|No\.?|Number) ?(?:App(?:earing)?|Enc(?:ountered)?)|#E",
    "alignment": r"AL|Align(?:ment)?",
    "saves": r"SV|Save ?As|Saves?(?! v)|Saving Throws?",
    "xp_value": r"(?:Level|CL|Challenge Level) ?/ ?X\.?P\.?(?: Value)?|X\.?P\.?(?: Value)?"
    r"|Experience(?: Points| Value)?",
    "level": r"LV|LVL|Level",
    "name": r"(?:Monster )?Name|Monster|Creature",
}
_ANY = "|".join(f"(?P<{key}>{spellings})" for key, spellings in _SPELLINGS.items())
_WHOLE_LABEL = re.compile(rf"(?:{_ANY})\.?(?: ?\([A-Z]+\d?\))?:?", re.IGNORECASE)
_DASH = rf"{END_BOLD}? [-–—](?= )"  # between a label and its value, as in "AC - 7"
_KNOWN = re.compile(
    rf"(?<![\w#/.-])(?P<bold>{BOLD})?(?:{_ANY})(?![^\W\d])\.?"
    rf"(?P<mark>{END_BOLD}? ?[:=]{END_BOLD}?|{_DASH}|{END_BOLD})? ?",
    re.IGNORECASE,
)
_WORDS = r"[^\W\d_][\w'’/.%&-]*(?: [\w'’/.%&()-]+){0,4}"
_OPENING = re.compile(rf"{BOLD}([^{END_BOLD}]{{1,60}}){END_BOLD}[:.]? ?(?=\S)|({_WORDS}): (?=\S)")
_RUN_IN_TITLE = re.compile(r"((?:[A-Z][a-z'’-]+ ){0,2}[A-Z][a-z'’-]{2,}(?: \([^()]{1,20}\))?)\. (?=[A-Z\d+]\S* \S)")
_LATER = re.compile(
    rf"{BOLD}(?P<bold>[^{END_BOLD}]{{1,30}}){END_BOLD}:? ?"
    rf"|(?<=[,;·•] )(?:(?P<colon>[A-Z][\w/ .]{{0,24}}): |(?P<short>[A-Z]{{1,4}}) "
    rf"|(?P<word>[A-Z][a-z]+) (?=[+−-]?\d+(?![\dd-])))"
)
# Labels that no monster's name starts with.
_WORDED = re.compile("Climate(?:/Terrain)?|Terrain|Frequency|Organi[sz]ation|Diet", re.IGNORECASE)
_A_FIGURE = re.compile(r"[-−–+\[(<]? ?[\d½¼]|d\d")
_IN_A_SENTENCE = re.compile(r"\b(?:to|its|their|than|fewer|more|per) $")  # as in "+1 to AC in the dark"
# Figures that follow these words are those of a part or a state of the monster that is being described.
_ABOUT_THE_LAST = re.compile(r"[.:] (?:Each|It)(?: [a-z]+)? (?:is|has|becomes)$")
# Adventures list abilities after the damage with no label: "D 1-6; touch causes paralysis".
_UNLABELLED = re.compile(r"; (?!(?:or|and|by|plus) )(?=[a-z]+ [a-z])(?![^;]{0,200}\d[d-]\d)", re.IGNORECASE)
# The tersest lines give the attacks no label either: "HD 3, 2 × claw (1d4)".
_UNLABELLED_ATTACKS = re.compile(r"[,;] ?(?=\d\d? ?[x×] ?[a-z]|(?:\d\d? )?(?!hp)[a-z][a-z ]{2,20}\(\d)")
_SEPARATORS = ",;:([.|–—·•-"
_SENTENCE_END = re.compile(r"(?<=[\w)\]'’\"])(?<!\bvs)(?<!\bft)\. (?=[A-Z])")


class _Label(NamedTuple):
    start: int
    end: int
    key: str


def key_of(label: str) -> str:
    """Return the field that a whole label means: UNKNOWN if it is a label with no field, and "" if it is no label."""
    found = _WHOLE_LABEL.fullmatch(unmarked(label))
    return "" if found is None else str(found.lastgroup)


def is_figure(text: str) -> bool:
    return _A_FIGURE.match(text) is not None


def labelled(line: PageLine) -> Iterator[PageLine]:
    """Yield a line with its pairs, if it has any. One that holds several monsters, or prose too, is split."""
    text, begun = line.text, 0
    for start, end in _brackets(text):
        labels = _labels(inner := text[start + 1 : end])
        if _is_stat_line(labels, inner) and not _is_stat_line(_labels(text[begun:start]), text[begun:start]):
            before = text[begun:start].strip() or inner[: labels[0].start]
            yield from _stat_line(replace(line, opens=line.opens and not begun), before, inner, labels)
            begun = end + 1
    if begun:
        if rest := text[begun:].strip(" .,;"):
            yield PageLine(rest)
        return
    labels = _labels(text)
    if labels and not unmarked(text[: labels[0].start]) and not (line.heading and len(labels) < 2 and ":" not in text):
        yield from _stat_line(line, "", text, labels)
    elif _is_stat_line(labels, text) and not _ABOUT_THE_LAST.search(unmarked(text[: labels[0].start])):
        yield from _stat_line(line, text[: labels[0].start], text, labels)
    elif not line.heading and (opening := _OPENING.match(text)) and unmarked(text[opening.end() :]).strip("*:"):
        label = unmarked(opening[1] or opening[2])
        yield replace(line, pairs=(LabelledValue(label.rstrip(":."), unmarked(text[opening.end() :]), UNKNOWN),))
    elif not line.heading and (title := _RUN_IN_TITLE.match(text)):
        pair = LabelledValue(title[1], unmarked(text[title.end() :]), UNKNOWN)
        yield replace(line, text=f"{BOLD}{title[1]}.{END_BOLD} {pair.value}", pairs=(pair,))
    else:
        yield line


def _brackets(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each outermost pair of brackets opens and closes."""
    depth = start = 0
    for found in re.finditer(r"[()\[\]]", text):
        if found[0] in "([":
            start, depth = start if depth else found.start(), depth + 1
        elif depth and not (depth := depth - 1):
            yield start, found.start()
    if depth:
        yield start, len(text)


def _is_stat_line(labels: list[_Label], text: str) -> bool:
    keys = {label.key for label in labels if label.key in FIGURES and is_figure(unmarked(text[label.end :][:9]))}
    return len(keys) > 1 and bool(keys & {"ac", "hd"}) and keys != {"hd", "max_hp"}


def _labels(text: str) -> list[_Label]:
    """Return the labels that are outside brackets: `HD 4 (hp 18)` is one value."""
    known = list(_KNOWN.finditer(text))
    if not known:
        return []
    depths = _depths(text)
    labels: list[_Label] = []
    for found in known:
        if depths[found.start()] <= 0 and _is_label(found, labels[-1] if labels else None):
            key = next(key for key in _SPELLINGS if found[key])
            labels.append(_Label(found.start(), found.end(), key))
    if len(labels) < 2 and not (labels and labels[0].key in FIGURES):
        return labels
    for found in _LATER.finditer(text, labels[0].end + 1):
        before = max(label for label in labels if label.start <= found.start())
        continues = before.key in ("appearing", "move", "specials") and found["word"]
        if found.start() > before.end and depths[found.start()] <= 0 and not continues:
            following = min((label.start for label in labels if label.start > found.start()), default=len(text))
            if found.end() < following:
                labels.append(_Label(found.start(), found.end(), UNKNOWN))
    return sorted(labels)


def _depths(text: str) -> list[int]:
    """Return how many brackets are open before each character. One that is never closed does not count."""
    steps, opened = [0] * len(text), list[int]()
    for found in re.finditer(r"[()\[\]]", text):
        if found[0] in "([":
            opened.append(found.start())
        elif opened:
            steps[opened.pop()], steps[found.start()] = 1, -1
    return [0, *accumulate(steps)]


def _is_label(found: re.Match[str], last: _Label | None) -> bool:
    """Tell a label from the same word in a sentence, by its punctuation, its case and what follows."""
    text = found.string
    word, value = unmarked(found[0]).rstrip(":=.-–— "), unmarked(text[found.end() : found.end() + 24])
    if not value or (last is not None and not unmarked(text[last.end : found.start()])):
        return False
    names_a_weapon = last is not None and last.key == "attacks" and re.match("[A-Za-z]{3}", value)
    if word.upper() == "D" and not names_a_weapon and not re.match(r"[1-9(]|d\d|by|as\b|weapon", value):
        return False  # Shadowdark's dexterity
    if word.upper() == "D" and re.search(r"\bS\W{1,4}\d\W+$", text[max(found.start() - 12, 0) : found.start()]):
        return False
    before = text[max(found.start() - 3, 0) : found.start()].rstrip(f" {BOLD}{END_BOLD}")
    apart = not before or before[-1] in _SEPARATORS
    if found["name"]:
        return bool(found["mark"]) and not found.start()
    if found["hd"] and before[-1:].isdigit() and last is not None and (last.start, last.key) == (0, "xp_value"):
        return False  # one value for each size, as in "XP: 5 HD: 405, 6 HD: 555"
    if found["mark"] and (found["bold"] or found["mark"] != END_BOLD):
        return apart or bool(found["bold"]) or last is not None or word.isupper()
    if found["hd"] and value[0] == "(" and before[-1:].isdigit():
        return False  # a unit, as in "7 HD (8/800)"
    if word == "hp" and re.match(r"[\dd+-]+ hp\b", value):
        return False  # a unit, in columns that have run together: "1d2 hp 1d6 hp"
    if _IN_A_SENTENCE.search(text[max(found.start() - 8, 0) : found.start()]):
        return False
    if word.isupper() and len(word) <= 5:
        touching = not found[0].endswith(" ")
        return (is_figure(value) and len(word) > 1) if touching else is_figure(value) or apart or last is not None
    if word in ("d", "at", "At"):
        return False
    if last is not None and word[0].isupper() and ":" not in text[last.start : last.end]:
        return is_figure(value) or value[0].isupper() or apart
    if not before:
        # "Alignment Neutral" is a label, but "Armour Beetle" is a name, and "Damage from fire" is prose.
        worded = found["saves"] or found["alignment"] or ((found[UNKNOWN] or found["specials"]) and " " in word)
        # "Treasure Q" and "Size L" are labels, but "Treasure Golem" is a name.
        worded = worded or _WORDED.fullmatch(word) or (word in ("Treasure", "Size") and not value[1:2].isalpha())
        # Capitals set a label off from its value, as in "SENSES Keen", where a title would be in capitals throughout.
        worded = worded or (word.isupper() and (not value.isupper() or value.startswith("N/A")))
        return is_figure(value) or (bool(worded) and value[0].isupper())
    return is_figure(value) and (apart or (last is not None and word == "hp"))


def _stat_line(line: PageLine, before: str, text: str, labels: list[_Label]) -> Iterator[PageLine]:
    pairs, after, flags = [], "", line.flags
    for label, end in zip(labels, [*(label.start for label in labels[1:]), len(text)], strict=True):
        value = unmarked(text[label.end : end])
        if len(labels) > 1 and label.key != "specials" and (stop := _SENTENCE_END.search(value)):
            value, after = value[: stop.start()], f"{after} {value[stop.end() :]}".strip()
        name = unmarked(text[label.start : label.end]).rstrip(":=-–— ")
        value = value.strip(" ,;.|·•<").removesuffix(" -").removesuffix(" —")
        pairs += _with_unlabelled(LabelledValue(name, value, label.key))
        if label.key == "hd" and pairs[-1].key == "attacks":
            flags += (f"{quoted(pairs[-1].value, 80)} has no label, and is taken for its attacks.",)
    if first := re.fullmatch(rf"({_WORDS})(?:: (.+?) ?[,;|]| ([+−-]\d+) ?[,;]) ?", unmarked(before)):
        pairs, before = [LabelledValue(first[1], first[2] or first[3], UNKNOWN), *pairs], ""
    yield replace(line, heading=0, pairs=tuple(pairs), name=before.strip() if unmarked(before) else "", flags=flags)
    if after:
        yield PageLine(after)


def _with_unlabelled(pair: LabelledValue) -> list[LabelledValue]:
    """Split a value from the specials or attacks that follow it with no label."""
    if pair.key == "damage" and (clause := _UNLABELLED.search(pair.value)):
        label, key = "Special", "specials"
    elif pair.key == "hd" and (clause := _UNLABELLED_ATTACKS.search(pair.value, 0, 50)):
        label, key = "Attacks", "attacks"
    else:
        return [pair]
    return [pair._replace(value=pair.value[: clause.start()]), LabelledValue(label, pair.value[clause.end() :], key)]
