"""Parsing attacks and damage into the notation that a sheet stores: `60% 2 × claw 1d3 / bite 1d8; 40% 6 × 1d6`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from claysim import dice
from claysim.api import Refused, quoted
from claysim.dice import range_dice
from claysim.rulesets.dungeon.notation.numbers import DICE, NOTHING, mean, mean_dice, normalised
from claysim.rulesets.dungeon.notation.specials import Power, power_in

BY_WEAPON = "1d8"
MOST_ATTACKS, MOST_DICE = 50, 100

_SHARE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?% ?:? ?")
_OR_WEAPON = re.compile(r"(?<=\d)( [a-z]+)?,? or (?:by |as )?weapons?(?: type)?(?: ?[+-] ?\d+(?![\dd]))?(?! ?\(?\d)")
_COUNT = re.compile(r"(\d{1,3}) ?x ?(?=[a-z(]|\d)")
_NAMED_COUNT = re.compile(r"(\d{1,3}) (?!d[\d%]|hp|p(?:oin)?ts?\b|damage|each|per\b|plus\b)(?=[a-z])")
_TIMES = re.compile(r"\(? ?(?<![a-z])[x*] ?(\d{1,2})\b ?\)?")
_TERM = rf"{DICE}(?: ?[x*] ?\d+0\b)?"
_DAMAGE = re.compile(rf"{_TERM}(?: ?[+-] ?(?:{_TERM}|\d+(?![\d.]|-\d)))*")
_RANGE = re.compile(r"(?<![\d.])(\d{1,3}) ?(?:-|to) ?(\d{1,3})(?![\d.]|d\d)(?: ?\+ ?(\d{1,2})(?![\d.-]))?")
_FLAT = re.compile(r"(?<![\d.+-])(?<![+-] )\d{1,4}(?:\.\d+)?(?![\d.]|d\b)")
_WEAPON = re.compile(r"\b(?:by |as )?weapons?(?: type)?\b(?: ?([+-]) ?(\d+))?")
_FILLER = re.compile(
    r"(?<![a-z])(?:hp|p(?:oin)?ts?|damage|dmg|each|of|usually|special|see (?:below|text|description)|attacks?)\b"
)
_WORDS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_BETWEEN = r"[,/;&]|\band\b"
_BETWEEN_COUNTED = rf"{_BETWEEN}|\+ ?(?=\d+ ?(?:x|[a-z]{{3,}})|[a-z]{{3,20}} ?\(\d?d\d)"
_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}


@dataclass(frozen=True)
class Attack:
    damage: str | None  # None where none is given
    name: str = ""
    effects: tuple[str, ...] = ()
    count: int = 1

    @property
    def mean(self) -> float:
        return self.count * _mean_wound(self.damage or "0")

    @property
    def powers(self) -> set[Power]:
        return {power for power in map(power_in, (self.name, *self.effects)) if power is not None}

    def __str__(self) -> str:
        one = " + ".join((f"{self.name} {self.damage or 0}".strip(), *self.effects))
        if self.count == 1 or (self.count <= 3 and one == self.damage):
            return "/".join([one] * self.count)
        return f"{self.count} × {one}"


@dataclass(frozen=True)
class Mode:
    """One way of attacking: the attacks made together in a round."""

    attacks: tuple[Attack, ...]
    share: float = 1.0  # of rounds

    @property
    def count(self) -> int:
        return sum(attack.count for attack in self.attacks)

    @property
    def mean(self) -> float:
        return sum(attack.mean for attack in self.attacks)

    def __str__(self) -> str:
        runs = (list(run) for _, run in groupby(self.attacks, key=lambda attack: replace(attack, count=1)))
        parts = [str(replace(run[0], count=sum(attack.count for attack in run))) for run in runs]
        return (" / " if any(" " in part for part in parts) else "/").join(parts)


@lru_cache(maxsize=2048)
def _mean_wound(damage: str) -> float:
    """Return the average of a hit, which deals at least 1 if it has dice."""
    expression = dice.parse(damage)
    if not expression.count or expression.low >= 1 or expression.bounds[1] - expression.low > 2_000:
        return max(mean(damage), 0)
    return sum(max(total, 1) * chance for total, chance in dice.distribution(expression).odds.items())


def damage_a_round(modes: Sequence[Mode]) -> float:
    return sum(mode.share * mode.mean for mode in modes)


def written(modes: Sequence[Mode]) -> str:
    if len({mode.share for mode in modes}) <= 1:
        return " or ".join(map(str, modes))
    return "; ".join(f"{mode.share * 100:.4g}% {mode}" for mode in modes)


def reshared(shares: Sequence[float], at: int, share: float) -> list[float]:
    """Set one share, and scale the others in proportion to fill what is left."""
    others = sum(shares) - shares[at]
    parts = (each / others if others > 0.0001 else 1 / max(len(shares) - 1, 1) for each in shares)
    return [share if place == at else (1 - share) * part for place, part in enumerate(parts)]


@lru_cache(maxsize=2048)
def parse(text: str) -> tuple[Mode, ...]:
    return read(text, [])


def read(typed: str, doubts: list[str], *, counting: bool = False) -> tuple[Mode, ...]:
    """Parse modes of attack. With `counting`, `2 claws` is a count, and only brackets hold a range of damage."""
    text = _prepared(normalised(typed, 1_000), typed, doubts, counting)
    if NOTHING.fullmatch(text):
        return ()
    shared = bool(_SHARE.match(text))
    modes, shares = [], []
    for part in _split(text, r"[;,] ?(?=\d+(?:\.\d+)? ?%)|;|\bor\b" if shared else r"\bor\b"):
        share = _SHARE.match(part)
        shares.append(None if share is None else float(share[1]) / 100)
        part = re.sub(r"^\[(.*)\]$|^\(((?:[^()]|\([^()]*\))*)\)$", r"\1\2", part[share.end() if share else 0 :].strip())
        pieces = _split(part, _BETWEEN_COUNTED if counting else _BETWEEN)
        modes.append(Mode(tuple(_attack(piece, doubts, counting) for piece in pieces)))
    if not all(mode.attacks for mode in modes) or not modes:
        raise Refused(f"{quoted(typed)} is not damage, such as 1d8 or 1d4/1d4/1d6")
    if any(mode.count > MOST_ATTACKS for mode in modes):
        raise Refused(f"{quoted(typed)} is more than {MOST_ATTACKS} attacks a round")
    return _shared(modes, shares, typed)


def _shared(modes: list[Mode], shares: list[float | None], typed: str) -> tuple[Mode, ...]:
    """Give each mode its share of the rounds. Those without one split what is left equally."""
    given, open_shares = sum(filter(None, shares)), shares.count(None)
    if given > 1.015 or (given < 0.985 and not open_shares):
        raise Refused(f"the shares of {quoted(typed)} come to {given:.0%}, not 100%")
    left = max(1 - given, 0) / max(open_shares, 1)
    return tuple(
        replace(mode, share=left if share is None else share) for mode, share in zip(modes, shares, strict=True)
    )


def _prepared(text: str, typed: str, doubts: list[str], counting: bool) -> str:
    text = re.sub(r"^(?:att|attacks?)\b:? ?(?=\d)|[*†‡]+(?! ?\d)|\.$", "", text).strip()
    text = re.sub(rf"\d+-\d+ \(({DICE}(?:\+\d+)?)\)", r"\1", text)  # "2-8 (2d4)" says it twice
    text = re.sub(r"(?<=\d) ?(?:/|per |a |each )(?:round|rd)\b|(?<=\d) \(by weapon\)", "", text)
    # After a count, as in "2 claws or by weapon", the weapon is another way of attacking.
    text = _OR_WEAPON.sub(lambda found: found[0] if counting and _follows_a_count(found) else found[1] or "", text)
    text = re.sub(rf"(?<=\d) plus (?={DICE})", "+", text)
    text = re.sub(rf"\b({'|'.join(_NUMBER_WORDS)})\b(?= |$)", lambda word: str(_NUMBER_WORDS[word[1]]), text)
    # "1 × talons or beak (1d6)" is one attack with two names.
    text = re.sub(r"(\d ?x [a-z]+|^weapon(?= or [a-z]+ \(\d))(?:/| or )([a-z]+ \()", r"\1-\2", text)
    if not counting:
        text = re.sub(r"\((\d\d?) ?x\)", r"(x\1)", text)
        text = re.sub(r"(?<=\d) ?(?:&|and) ?(?=[a-z ]+(?:$|[,/;]))(?!(?:by )?weapon)", " + ", text)
    else:
        text, varied = re.subn(r"(?<![^ ,\[/])(\d+) ?(?:or|to|-) ?\d+(?= x| [a-z]|$)(?![^(]*\))", r"\1", text)
        if varied:
            doubts.append(f"of {quoted(typed, 80)}, the fewest attacks are taken")
    return text


def _follows_a_count(or_weapon: re.Match[str]) -> bool:
    return bool(or_weapon[1]) and re.search(r"(?:^|[ /,])\d+$", or_weapon.string[: or_weapon.start()]) is not None


def _split(text: str, separator: str) -> Iterator[str]:
    """Split a text at the separators that are outside brackets."""
    begun = 0
    for found in re.finditer(separator, text):
        before = text[: found.start()]
        if sum(map(before.count, "([")) <= sum(map(before.count, ")]")):
            yield from filter(None, [text[begun : found.start()].strip(" ,;")])
            begun = found.end()
    yield from filter(None, [text[begun:].strip(" ,;")])


def _attack(piece: str, doubts: list[str], counting: bool) -> Attack:
    text, count = re.sub(r"^[a-z ]+: ?(?=\d+ ?x)|^\+ ?", "", piece), 1
    counted = _COUNT.match(text)
    if counted is None and (counting or _DAMAGE.search(text) or _RANGE.search(text) or _WEAPON.search(text)):
        counted = _NAMED_COUNT.match(text) if counting or not re.match(r"\d+ to \d", text) else None
    if counted is None and counting:
        counted = re.match(r"(\d{1,3})(?: (?=\()|$)", text)
    if counted is not None:
        text, count = text[counted.end() :], int(counted[1])
    if re.search(r"(?<![a-z])\d+d(?![\d%a-z])", text):
        raise Refused("dice need sides, as in 2d6")
    damage, text = _damage(text, counting)
    if times := _TIMES.search(text):
        text, count = text.replace(times[0], " ", 1), count * int(times[1])
    if re.search(r"\d|\bper\b", text):
        doubts.append(f"of {quoted(piece, 80)}, only {damage or 'the name'} is understood")
        text = re.sub(rf"{DICE}|\bper \w+", " ", text)
    first, *others = re.split(r"[+(),/\[\]]|\bplus\b|\band\b|\bor\b", _FILLER.sub(" ", text))
    name, *effects = (" ".join(_WORDS.findall(words)) for words in (first, *others))
    if not name and effects and "+" not in text and (counting or ("(" in text and not power_in(effects[0]))):
        name, *effects = effects
    if damage is None and not counting and power_in(name):
        name, effects = "", [name, *effects]
    return Attack(damage, name, tuple(filter(None, effects)), count)


def _damage(text: str, counting: bool) -> tuple[str | None, str]:
    """Return the first amount of damage in a text, and the text without it."""
    start = text.find("(") % (len(text) + 1) if counting else 0
    ways = (_DAMAGE.search(text), _RANGE.search(text, start), _FLAT.search(text, start))
    found = next(filter(None, ways), None) if not all(ways[:2]) else min(filter(None, ways[:2]), key=re.Match.start)
    if (weapon := _WEAPON.search(text)) and (found is None or weapon.start() < found.start() < weapon.end()):
        bonus = f"{weapon[1]}{weapon[2]}" if weapon[1] else ""
        name = " " if "weapon" in text.replace(weapon[0], "", 1) else "weapon"
        return BY_WEAPON + bonus, text.replace(weapon[0], name, 1)
    if found is None:
        return None, text
    if found.re is _RANGE:
        amount = f"{range_dice(int(found[1]), int(found[2]))}+{found[3] or 0}"
    else:
        amount = found[0] if found.re is _DAMAGE else mean_dice(float(found[0]))
    expression = dice.parse(amount)
    if expression.count > MOST_DICE:
        raise Refused(f"{quoted(amount)} is more than {MOST_DICE} dice")
    return expression.text, f"{text[: found.start()]} {text[found.end() :]}"
