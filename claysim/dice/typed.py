"""Reads what a player types after throwing real dice. It never guesses."""

import re
from math import gcd

from claysim.dice.distribution import distribution
from claysim.dice.expression import Expression, Throw
from claysim.dice.pool import FATE
from claysim.dice.rolling import OutOfDice, scripted
from claysim.errors import Refused, quoted

_WORD = re.compile(r"[^\s,;+]+")
_FACE = re.compile(r"[0-9]{1,15}")
_TOTAL = re.compile(r"-?[0-9]{1,15}")
_PLAIN_MINUS = str.maketrans("−–", "--")
_FATE_FACES = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}
_WIDEST_SEARCH = 1_000_000


def read_faces(text: str) -> list[int]:
    """Return the numbers in "3 5", "3,5", "3, 5; 6" or "3+5"."""
    words = _WORD.findall(text)
    for word in words:
        if not _FACE.fullmatch(word):
            raise Refused(f"{quoted(word)} is not a die face. Type whole numbers, as in “3 5”.")
    return [int(word) for word in words]


def read_throw(expression: Expression, text: str, *, faces_matter: bool) -> Throw:
    """Read a throw typed as each face, or as one total if there are several dice whose faces do not matter."""
    words = _WORD.findall(text.translate(_PLAIN_MINUS))
    fate = {pool.sides == FATE for pool in expression.all_pools}
    signs = True in fate and not re.fullmatch(r"[-+−–]?[0-9]+", text.strip())
    if expression.count != 1 and len(words) == 1 and _TOTAL.fullmatch(words[0]) and not signs:
        return _from_total(expression, words[0], faces_matter=faces_matter and expression.count > 0)
    if fate == {True, False}:
        raise Refused(f"{expression} mixes Fate dice with others. Type its total.")
    return _from_faces(expression, _fate_faces(text) if True in fate else read_faces(text))


def _fate_faces(text: str) -> list[int]:
    """Return Fate dice, typed as "+ - 0 +" or "1 -1 0 1", as the faces of a d3."""
    faces = re.findall(r"[+-]?1|[^\s,;]", text.translate(_PLAIN_MINUS))
    if strange := [face for face in faces if face not in _FATE_FACES]:
        raise Refused(f"A Fate die has no {quoted(strange[0])}. Type +, - or 0 for each.")
    return [_FATE_FACES[face] for face in faces]


def read_throws(expression: Expression, text: str, *, most: int, faces_matter: bool) -> list[Throw]:
    """Read up to `most` throws, parted by commas. With none, numbers that cannot be one throw's faces are totals."""
    if most == 1:
        return [read_throw(expression, text, faces_matter=faces_matter)]
    parts = [part for part in re.split(r"[,;]", text) if part.strip()] or [text]
    if len(parts) == 1 and not faces_matter and not _could_be_faces(expression, text):
        parts = _WORD.findall(text) or parts
    if len(parts) > most:
        raise Refused(f"{quoted(text.strip())} is {len(parts)} rolls, and there are only {most} to make.")
    return [read_throw(expression, part, faces_matter=faces_matter) for part in parts]


def _could_be_faces(expression: Expression, text: str) -> bool:
    try:
        _from_faces(expression, read_faces(text))
    except Refused:
        return False
    return True


def _from_faces(expression: Expression, faces: list[int]) -> Throw:
    typed = quoted(" ".join(map(str, faces)))
    if len(faces) < expression.count:
        problem = f"{typed} is too few faces. " if faces else ""
        raise Refused(f"{problem}Type {_faces(expression.count)} for {expression}.")
    if len(faces) > expression.count and not expression.throws_more:
        raise _too_many(expression, typed, expression.count)
    try:
        throw = expression.roll(scripted(faces))
    except OutOfDice:
        why = "some faces are rerolled" if any(pool.rerolls for pool in expression.all_pools) else "a top face explodes"
        raise Refused(f"{typed} is too few faces. In {expression} {why}: roll again, and type that face too.") from None
    if len(faces) > len(throw.dice):
        raise _too_many(expression, typed, len(throw.dice))
    return throw


def _too_many(expression: Expression, typed: str, wanted: int) -> Refused:
    bonus = f", and leave out the {expression.bonus:+}" if expression.bonus else ""
    return Refused(f"{typed} is too many faces. Type {_faces(wanted)} for {expression}{bonus}.")


def _faces(count: int) -> str:
    return "one face" if count == 1 else f"{count} faces"


def _from_total(expression: Expression, word: str, *, faces_matter: bool) -> Throw:
    total = int(word)
    if faces_matter:
        problem = f"Each die matters here, so {word} alone is not enough. Type {expression.count} faces."
    elif total < expression.low or (expression.high is not None and total > expression.high):
        reach = "up" if expression.high is None else f"to {expression.high}"
        problem = f"{expression} cannot total {word}. Type a total from {expression.low} {reach}, or each face."
    elif _falls_in_a_gap(expression, total):
        problem = f"{expression} cannot total {word}. Check the total, or type each face."
    else:
        return Throw(total)
    raise Refused(problem + _spacing_hint(expression, word))


def _spacing_hint(expression: Expression, word: str) -> str:
    """Return a hint if the digits would be valid as separate faces, as 53 is for 2d6."""
    spaced = " ".join(word)
    try:
        _from_faces(expression, read_faces(spaced))
    except Refused:
        return ""
    return f" If those are the faces, type “{spaced}”."


def _falls_in_a_gap(expression: Expression, total: int) -> bool:
    """Return whether multipliers make a total impossible although it is in range: 2d6*10 is never 53."""
    if not expression.simple:
        try:
            odds = distribution(expression).odds
        except Refused:
            return False
        return total not in odds and min(odds) < total < max(odds)
    step = gcd(*(pool.times for pool in expression.pools)) or 1
    if (total - expression.bonus) % step:
        return True
    if expression.high is None or (expression.high - expression.low) // step > _WIDEST_SEARCH:
        return False
    reachable = 1  # Bit n is set when the total can be n steps above the least.
    for pool in expression.pools:
        spread, stride = pool.keep * (pool.sides - 1), 1
        while spread:
            stride = min(stride, spread)
            reachable |= reachable << (stride * abs(pool.times) // step)
            spread -= stride
            stride *= 2
    return not (reachable >> ((total - expression.low) // step)) & 1
