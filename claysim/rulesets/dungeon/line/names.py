"""Splitting a line into tokens, and finding the combatants that some of them name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from claysim.api import Refused, quoted
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter

PAIR = re.compile(r"(\d+)([+-]\d+)")  # a range of fighters, or a roll with a bonus

_TOKEN = re.compile(r"[+-]?\d+d\d+(?:[+-]\d+)?|\d+[.]\d+|\d+[+-]\d+|[+#-]?\d+|[^\W\d_]+|[^\s'’()\[\].!;/-]")
_WORDS_OF_TWO = ("ac", "an", "as", "at", "by", "hp", "in", "is", "it", "no", "of", "on")
TAGS = [
    *ascii_lowercase,
    *(tag for tag in map("".join, product(ascii_lowercase, repeat=2)) if tag not in _WORDS_OF_TWO),
]
_PLACES = {tag: place for place, tag in enumerate(TAGS)}
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_MOST_LISTED = 4


@lru_cache(maxsize=1024)
def tokens(text: str) -> tuple[str, ...]:
    """Split a text into words and numbers, in lower case and without accents."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("−", "-").replace("–", "-"))
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return tuple(_TOKEN.findall(re.sub(r"(?<= )([+-]) (?=\d)", r"\1", plain)))


def singulars(word: str) -> list[str]:
    return [word.removesuffix(plural) + single for plural, single in _PLURALS if word.endswith(plural)]


def match(typed: Sequence[str], name: str) -> tuple[int, int]:
    """Return how many leading tokens are the starts of a run of a name's words, and a score for how well.

    A whole name scores 3, whole words 2, and the starts of words 1.
    """
    words, best = [word for word in tokens(name) if word.isalnum()], (0, 0)
    for first in range(len(words)):
        count, whole = 0, True
        for token, word in zip(typed, words[first:], strict=False):
            exact = word in (token, *singulars(token))
            if not exact and not (token.isalpha() and word.startswith(token) and (len(token) > 1 or not count)):
                break
            count, whole = count + 1, whole and exact
        if count and typed[0].isalpha():
            best = max(best, (count, 1 + whole + (whole and count == len(words))))
    if typed and len(typed[0]) > 2 and "".join(words).startswith(typed[0]):  # "fireball" for Fire Ball
        best = max(best, (1, 3 if "".join(words) == typed[0] else 1))
    return best


def initials(name: str) -> str:
    return "".join(word[0] for word in tokens(name) if word.isalpha())


def tagged(fight: Fight, token: str) -> Fighter | None:
    place = _PLACES.get(token, len(fight.fighters))
    return fight.fighters[place] if place < len(fight.fighters) else None


def best_kinds(fight: Fight, typed: Sequence[str]) -> tuple[tuple[int, int], list[list[Fighter]]]:
    """Return the best match of the leading tokens, and the fighters of each kind that matches so well."""
    kinds: dict[str, list[Fighter]] = {}
    for me in fight.fighters:
        kinds.setdefault(me.species, []).append(me)
    scores = {kind: match(typed, kind) for kind in kinds}
    best = max(scores.values())
    return best, [kinds[kind] for kind, score in scores.items() if score == best and best[0]]


def take_named(fight: Fight, typed: Sequence[str], *, lists: bool) -> tuple[list[Fighter], int]:
    """Read `pip`, `goblin 3`, `goblins` or `goblin 1-3` from the start. Return them, and how many tokens that took.

    With `lists`, `goblin 1 2 4` is three goblins. Without, the later numbers are left to be dice.
    """
    (used, _), kinds = best_kinds(fight, typed)
    said = " ".join(typed[:used])
    if used < len(typed) and len(kinds) > 1:
        kinds = [kind for kind in kinds if _numbered(kind, typed[used])] or kinds
    if len(kinds) > 1:
        raise _which(said, [kind[0].species for kind in kinds])
    [kind] = kinds
    plural = typed[used - 1] not in tokens(kind[0].species) and bool(
        set(singulars(typed[used - 1])) & set(tokens(kind[0].species))
    )
    found: list[Fighter] = []
    named = used
    while used < len(typed):
        joined = bool(found) and typed[used] in (",", "and", "&") and used + 1 < len(typed)
        more = _numbered(kind, typed[used + joined])
        if not more or (found and not (lists or plural)) or any(each in found for each in more):
            break
        found, used = found + more, used + joined + 1
    if plural and len(found) == 1:  # in "sleep goblins 7" the number is the roll
        found, used = [], named
    if found:
        return found, used
    if kind[0].name != kind[0].species and used < len(typed) and not plural and typed[used][0].isdecimal():
        raise Refused(f"There is no {kind[0].species} {typed[used]}.")
    standing = [each for each in kind if each.standing] or kind
    if len(standing) > 1 and not plural:
        raise _which(said, [each.name for each in standing])
    return standing, used


def _numbered(kind: Sequence[Fighter], token: str) -> list[Fighter]:
    numbers = {each.name.removeprefix(each.species).strip(): each for each in kind}
    if (span := PAIR.fullmatch(token)) and span[1] in numbers and span[2].removeprefix("-") in numbers:
        return [each for number, each in numbers.items() if number and int(span[1]) <= int(number) <= -int(span[2])]
    return [numbers[token]] if token in numbers else []


def _which(said: str, names: Sequence[str]) -> Refused:
    listed = ", ".join(names[:_MOST_LISTED]) + ("…" if len(names) > _MOST_LISTED else "")
    return Refused(f"{quoted(said)} could be {listed}. Which one?")
