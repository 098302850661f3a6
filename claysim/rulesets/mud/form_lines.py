"""Finds the labels and answers on one line of a forum post, however they are spelt and separated."""

import re
from difflib import get_close_matches
from functools import lru_cache

from claysim.api import COMMON_FIELDS, fold_label
from claysim.rulesets.mud.sheet import Ability, Boxer

_MORE_SPELLINGS = {
    "name": ("boxer name", "boxer's name", "fighter name", "character name", "my name", "your name", "full name"),
    "clothes": ("colour of clothes", "color of clothes", "clothing colour", "outfit"),
    "birthplace": ("hometown", "birth", "pob"),
    "ability": ("special move", "special attack", "special power", "spec ability", "sp ability", "new ability"),
}
_KEYS = {
    fold_label(spelling): key
    for key, slot in Boxer.slots().items()
    for spelling in (key, slot.field.label, *slot.field.aliases, *_MORE_SPELLINGS.get(key, ()))
    if key not in COMMON_FIELDS
}
_ABILITIES = {
    Ability.HEAL: r"\bheal(?:ing|s|er)?\b",
    Ability.RAGE: r"\brage\b",
    Ability.MEGA_PUNCH: r"\bm[ea]ga[\W_]*punch\b",
    Ability.DEFEND: r"\bdefen(?:d|[cs]e|ding)\b",
}
_SEPARATOR = re.compile(r"[-=]*>|[:：=]+-?(?!\d)|[:：=]|[-–—~]+|;|\t|\.{2,}|…")
_WORD = re.compile(r"[^\W\d_]+(?:['’]s)?")
_MOST_WORDS, _LONGEST_LABEL = 3, 30
_NEGATION = re.compile(r"\b(?:not|no|never|but|except)\b|n['’]t\b", re.IGNORECASE)


def labelled(line: str) -> dict[str, str]:
    """Return the answers on a line by field, as in `Name: Peat, age - 12`."""
    labels: list[tuple[str, int, int]] = []
    for separator in _SEPARATOR.finditer(line):
        start = max(separator.start() - _LONGEST_LABEL, labels[-1][2] if labels else 0)
        found = _label_before(line, start, separator.start())
        if found is not None and all(found[0] != key for key, _, _ in labels):
            opens = not line[start : found[1]].rstrip(" *_")[-1:].isalpha()
            # "Mega Power-Man" is a name, though "power" is a label.
            if ":" in separator[0] or (opens and line[start : found[1]].strip()) or not labels:
                labels.append((*found, separator.end()))
    if not labels or (len(labels) == 1 and line[: labels[0][1]].rstrip(" *_")[-1:].isalpha()):
        return {}
    ends = [*(start for _, start, _ in labels[1:]), len(line)]
    answers = {key: line[begins:end] for (key, _, begins), end in zip(labels, ends, strict=True)}
    return {key: _plain(text if key == labels[-1][0] else text.rstrip(" *_,;|/.-")) for key, text in answers.items()}


def unseparated(line: str) -> dict[str, str]:
    """Return the answer on a line that has nothing after its label, as in `Age 12`."""
    words = line.split()
    for count in range(min(len(words) - 1, _MOST_WORDS), 0, -1):
        if key := _KEYS.get(fold_label("".join(words[:count]))):
            return {key: _plain(" ".join(words[count:])).removeprefix("is ")}
    return {}


def unlabelled(line: str) -> dict[str, str]:
    """Return the answers of a form that is only a list, as in `Peat, 12, m, yellow, The Bog, rage`."""
    answers = [answer.strip() for answer in re.split(r"[,/|;]", line)]
    if len(answers) < 3 or not answers[1].isdecimal() or ability_in(answers[-1]) is None:
        return {}
    if len(answers) == 6:
        return dict(zip(("name", "age", "gender", "clothes", "birthplace", "ability"), answers, strict=True))
    return {"name": answers[0], "age": answers[1], "ability": answers[-1], "notes": ", ".join(answers[2:-1])}


def ability_in(answer: str) -> Ability | None:
    """Return the one ability that an answer such as "RAGE!!! (of course)" names."""
    named = [ability for ability, pattern in _ABILITIES.items() if re.search(pattern, answer, re.IGNORECASE)]
    if named:
        before = re.split(_ABILITIES[named[0]], answer, flags=re.IGNORECASE)[0]
        return named[0] if len(named) == 1 and not _NEGATION.search(before) else None
    spellings = {fold_label(ability): ability for ability in Ability}
    meant = _closest(fold_label(answer[:_LONGEST_LABEL]), tuple(spellings))
    return None if meant is None else spellings[meant]


def _label_before(line: str, start: int, end: int) -> tuple[str, int] | None:
    """Return the field of the longest label that ends at `end`, and where the label starts."""
    before = re.sub(r"\([^()]*\)\W*$", "", line[start:end]).rstrip(" *_?.")
    if not before[-1:].isalpha():
        return None
    starts = [word.start() for word in _WORD.finditer(before)][-_MOST_WORDS:]
    spellings = {at: fold_label(before[at:]) for at in starts if not re.search(r"[,;|/!]", before[at:])}
    meant = {at: _closest(spelling, tuple(_KEYS)) for at, spelling in spellings.items()}
    # In "Name: Al Gender: m", "Al Gender" is close to a label, but "Gender" is one.
    known = [(at, label) for at, label in meant.items() if label is not None]
    longest = max(known, key=lambda each: (len(each[1]), each[1] == spellings[each[0]], each[0]), default=None)
    return None if longest is None else (_KEYS[longest[1]], start + longest[0])


@lru_cache(maxsize=4096)
def _closest(typed: str, among: tuple[str, ...]) -> str | None:
    """Return the word that was meant, allowing a slip that keeps its first letter: "rage" is not "age"."""
    if typed in among:
        return typed
    alike = [word for word in among if len(word) > 3 and word[0] == typed[:1]]
    swapped = [word for word in alike if sorted(word) == sorted(typed)]
    return next(iter(swapped or get_close_matches(typed, alike, 1, 0.82)), None)


def _plain(answer: str) -> str:
    # Markdown closes its bold after the colon, or round the answer.
    return re.sub(r"^(?:\*\*|__)|(?:\*\*|__)$", "", answer.strip()).strip()
