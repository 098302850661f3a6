"""Combining a bestiary's column of attacks with its column of damage, into an attack routine."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from claysim.api import Refused, quoted
from claysim.rulesets.dungeon.notation import attacks
from claysim.rulesets.dungeon.notation.armoury import damage_of
from claysim.rulesets.dungeon.notation.asides import without_asides
from claysim.rulesets.dungeon.notation.attacks import MOST_ATTACKS, Attack, Mode
from claysim.rulesets.dungeon.notation.numbers import DICE, NOTHING, date_numbers, date_warning, mean, normalised
from claysim.rulesets.dungeon.notation.specials import Power, power_in

_HUG_AMOUNT = rf"{DICE}(?:\+\d+)?|\d+-\d+"
_HUG = re.compile(rf"(?:[+,/;]|\band|\bor) ?(?:({_HUG_AMOUNT}) \(?(?:bear )?hug\)?|hug \(?({_HUG_AMOUNT})\)?)")
_TO_HIT = re.compile(r"^[+-]\d+(?:,|$|(?= (?:\d+ )?[a-z]))|(?<=[a-z]) [+-]\d+(?= ?\(\d)")
_BRACKETED = re.compile(r"(?:^|(?<= or ))(\d+)(?: or \d+)? \(([^\d()][^()]*|[^()]*\d [a-z][^()]*)\)(?=$|,? or )")
_ROLLED_COUNT = re.compile(r"(?:^|(?<=, )|(?<=/)|(?<= or )|(?<= and ))\d?d\d\d?(?:\+\d)?(?=$| (?!or )[a-z])(?![^(]*\))")
_OR_WEAPON = re.compile(r"\bor (?:by |as )?weapons?(?: type)?( ?[+-] ?\d+)?$")
# Amounts that were on lines of their own in a table's cell: "2d6 bite 1d6 tail".
_RUN_TOGETHER = re.compile(rf"({DICE} (?!(?:or|and|plus|to|for|then)\b)[a-z]{{3,}}) ?(?=\d+d\d+ [a-z])")
# A number of attacks with the damage of each: "3 (1d4/1d4/1d8)" or "2 (1d4 claw, 1d6 bite)".
_COUNT_AND_AMOUNTS = re.compile(
    rf"(\d+) \(((?:(?:{_HUG_AMOUNT})(?: [a-z]+)?|\d+)(?:[+-]\d+)? ?[/,] ?(?:{_HUG_AMOUNT}|\d+(?! ?[a-z]))[^()]*)\)"
)
_NAMES_AFTER = re.compile(r"([\dd+/ -]+) \(([a-z ]+(?:/[a-z ]+)+)\)")


@dataclass(frozen=True)
class Routine:
    modes: tuple[Mode, ...]
    specials: tuple[str, ...]  # that the attacks name


def read(counts: str, damage: str, doubts: list[str], *, always_counted: bool = False) -> Routine:
    """Combine attacks with damage. With `always_counted`, dice before an attack's name are its number, not damage."""
    (named, drained), (hurts, drains) = (without_asides(_undated(text, doubts), doubts) for text in (counts, damage))
    if not hurts and (both := _COUNT_AND_AMOUNTS.fullmatch(named)):
        named, hurts = both[1], both[2]
    named, hurts = _respelt(_with_usual_counts(named, always_counted or bool(hurts), doubts), hurts)
    if _TO_HIT.search(named):
        doubts.append(f"the bonus in {quoted(counts)} is passed over, since hit dice tell its chance to hit")
        named = _TO_HIT.sub("", named).strip()
    hugs = [f"hug {before or after}" for text in (named, hurts) for before, after in _HUG.findall(text)]
    named, hurts = (_HUG.sub("", text) for text in (named, hurts))
    if hugs:
        named = re.sub(r"(?:\bor|[,/]) ?(?:1 )?hug$", "+ hug", named)  # it follows two hits, and is no attack
    if re.search(r"\+ ?(?:\d ?x? ?)?hug|\+ ?\d+ [a-z]", named):
        # The plus of "2 claws + hug" is echoed in its damage, where it is no sum.
        hurts = re.sub(rf"\+ ?(?={DICE})", "/", hurts)
    number = re.fullmatch(r"(\d{1,4})(?: attacks?| ?(?:[-/]|or|to) ?(\d+))?", named)
    if not re.search(DICE, named):
        named = _BRACKETED.sub(_without_total, named)
    dealt = attacks.read(hurts, doubts)
    if number is not None:
        count = _count(number)
        if " or " in number[0] and dealt and dealt[0].count == max(int(number[1]), int(number[2])):
            count = dealt[0].count  # the damage spells them out
        elif number[2]:
            doubts.append(f"{quoted(counts)} attacks are counted as {count}")
        modes = _repeated(_with_riders(dealt, count), count, counts, damage, doubts)
    else:
        listed = attacks.read(named, doubts, counting=True)
        if dealt and _hugs(listed) and not hugs and len(dealt) == 1 and dealt[0].count == listed[0].count + 1:
            hugs, dealt = [f"hug {dealt[0].attacks[-1].damage}"], (Mode(dealt[0].attacks[:-1]),)
        dealt = _with_riders(dealt, sum(mode.count for mode in listed)) if listed else dealt
        modes = _paired(listed, dealt, counts, damage, doubts) if listed and dealt else listed or dealt
    modes = _known_first(tuple(map(_armed, modes)))
    made = [attack for mode in modes for attack in mode.attacks]
    if blank := [attack.name for attack in made if _unknown(attack)]:
        said = ", ".join(dict.fromkeys(filter(None, blank))) or damage or counts
        fate = "counts as 0" if all(mode.share for mode in modes) else "has no share of the rounds"
        doubts.append(f"{quoted(said, 80)} has no damage that is understood, and {fate}")
    # A "rend" with damage of its own is one more attack, and no hug.
    known = (each for each in made if not _unknown(each))
    names = [each.name for each in known if power_in(each.name) not in (None, Power.HUG if each.damage else None)]
    words = [*(effect for attack in made for effect in attack.effects), *names]
    return Routine(modes, (*hugs, *drained, *drains, *words))


def _undated(typed: str, doubts: list[str]) -> str:
    text = normalised(typed, 1_000)
    if pair := date_numbers(text):
        text = "{}-{}".format(*sorted(pair))
        doubts.append(date_warning(typed, text))
    return "" if NOTHING.fullmatch(text) else text


def _with_usual_counts(named: str, has_damage: bool, doubts: list[str]) -> str:
    """Replace a rolled number of attacks, as in `1d8 spikes`, with its average."""

    def usual(found: re.Match[str]) -> str:
        if not has_damage and not re.match(rf"[a-z ]+\({DICE}", named[found.end() :]):
            return found[0]  # it is the damage, as in "1d8 bite"
        count = max(int(mean(found[0])), 1)
        doubts.append(f"{found[0]} attacks are counted as {count}")
        return str(count)

    return _ROLLED_COUNT.sub(usual, named)


def _respelt(named: str, hurts: str) -> tuple[str, str]:
    named = re.sub(r"^(\d+) ?\((?:or )?(\d+)\)$", r"\1 or \2", named)
    named = re.sub(r"\+ ?1 hug$", "+ hug", named)
    named = re.sub(r"^(\d+) ?(?:\+|plus|and) special$", r"\1", named)
    named = re.sub(r"(^\d| or \d) \+\d (?=[a-z])", r"\1 ", named)  # the plus of a magic weapon
    hurts = " or ".join(map(_each_named, hurts.split(" or ")))
    hurts = re.sub(r"\(all (\+ ?[a-z ]+)\)", r"\1", hurts)
    hurts = _RUN_TOGETHER.sub(r"\1, ", hurts).replace(", + ", " + ")
    hurts = re.sub(r"\((or (?:by |as )?weapons?[^()]*)\)", r"\1", hurts)
    if not re.search(r"[,/]|\beach\b", hurts.partition(" or ")[0]) and re.search(DICE, hurts):
        named = re.sub(r"^(1 [a-z]+)/(?!breath|gaze|special)([a-z ]+?)(?= or |$)", r"\1-\2", named)
    if not re.search(r"[,/+(]|\band\b", named) and 0 < named.count(" or ") == hurts.count(", "):
        # Between the amounts for "1 bite or 1 weapon", a comma means "or".
        return named, " or ".join(re.sub(r"(?<=\d) or by weapon$", "", part) for part in hurts.split(", "))
    if re.fullmatch(DICE + r"(?:[+-]\d+)?|\d+-\d+", hurts):
        # "1 slam or shove" is one attack with two names.
        named = re.sub(r"^(1 [a-z]+) or (?!breath|gaze|spell|special|weapon)([a-z]+)$", r"\1-\2", named)
    for kind in re.findall(r"\bper ([a-z]+)", hurts):
        if kind in named and re.match(r"\d", named):
            hurts = hurts.replace(f"per {kind}", "each")
    if re.search(r"\bor (?:1 |by )?weapon(?: \+ special)?$", named) and hurts.count(" or ") <= named.count(" or "):
        # The weapon is another way of attacking, and not another name for the same dice.
        hurts = _OR_WEAPON.sub(rf"or weapon {attacks.BY_WEAPON}\1", hurts)
    return named, hurts


def _each_named(hurts: str) -> str:
    """Put each name of `1d4/1d4/1d8 (claw/claw/bite)` beside its amount."""
    if not (found := _NAMES_AFTER.fullmatch(hurts)) or found[1].count("/") != found[2].count("/"):
        return hurts
    pairs = zip(found[1].split("/"), found[2].split("/"), strict=True)
    return "/".join(f"{amount.strip()} ({name.strip()})" for amount, name in pairs)


def _without_total(bracketed: re.Match[str]) -> str:
    """Drop the total from `3 (2 claws, bite)`, but keep the count in `8 (tentacles)`."""
    one_kind = re.fullmatch(r"[a-z ]+", bracketed[2]) and " or " not in bracketed[2]
    return f"{bracketed[1]} {bracketed[2]}" if one_kind else bracketed[2]


def _with_riders(dealt: tuple[Mode, ...], count: int) -> tuple[Mode, ...]:
    """Attach a trailing effect to the last wound, as in `1d4, poison`, or to every one, as in `all plus poison`."""
    if len(dealt) != 1 or len(dealt[0].attacks) < 2:
        return dealt
    *wounds, last = dealt[0].attacks
    if last.damage is not None or not last.effects or (dealt[0].count <= count and last.name != "all"):
        return dealt
    first = 0 if last.name == "all" else len(wounds) - 1
    wounds[first:] = (replace(each, effects=(*each.effects, *last.effects)) for each in wounds[first:])
    return (replace(dealt[0], attacks=tuple(wounds)),)


def _armed(mode: Mode) -> Mode:
    """Give its usual dice to each common weapon that has none."""
    made = (replace(attack, damage=attack.damage or damage_of(attack.name)) for attack in mode.attacks)
    return replace(mode, attacks=tuple(made))


def _unknown(attack: Attack) -> bool:
    """Return whether an attack's effect is not given. A "poison breath" is seldom the poison of the rules."""
    told = attack.powers - {Power.HUG} and "breath" not in attack.name
    return attack.damage is None and not attack.effects and not told


def _unplayed(attack: Attack) -> bool:
    return _unknown(attack) or (attack.damage is None and attack.powers == {Power.MAGIC})


def _known_first(modes: tuple[Mode, ...]) -> tuple[Mode, ...]:
    """Give no share of the rounds to a spell or to unknown damage, so that it does not lower the average."""
    if len({mode.share for mode in modes}) > 1:
        return modes
    if len(modes) == 2 and modes[0].mean and modes[1].mean and _unknown(modes[1].attacks[0]):
        # In "2 claws/1 bite or breath/1 tail" the breath stands in for the bite alone.
        usual, (unknown, *rest) = modes[0], modes[1].attacks
        modes = (replace(usual, attacks=(*usual.attacks, *rest)), replace(usual, attacks=(unknown,)))
    known = [not all(map(_unplayed, mode.attacks)) for mode in modes]
    if all(known) or not any(mode.mean for mode in modes):
        return modes
    return tuple(replace(mode, share=counts / sum(known)) for mode, counts in zip(modes, known, strict=True))


def _count(number: re.Match[str]) -> int:
    """Return the first of several numbers of attacks. 3/2 is three attacks in two rounds."""
    first = int(number[1])
    return max(first // int(number[2]), 1) if "/" in number[0] and int(number[2]) else first


def _hugs(modes: tuple[Mode, ...]) -> bool:
    return any(power_in(words) == Power.HUG for mode in modes for each in mode.attacks for words in each.effects)


def _repeated(dealt: tuple[Mode, ...], count: int, counts: str, damage: str, doubts: list[str]) -> tuple[Mode, ...]:
    """Repeat a single amount of damage for each of `count` attacks."""
    if count > MOST_ATTACKS:
        raise Refused(f"{quoted(counts)} is more than {MOST_ATTACKS} attacks a round")
    if not count:
        if attacks.damage_a_round(dealt):
            doubts.append(f"it has no attacks, so its damage of {quoted(damage)} is not counted")
        return ()
    if not dealt:
        return (Mode((Attack(None, count=count),)),)
    if any(mode.count > 1 for mode in dealt):
        if all(mode.count != count for mode in dealt):
            doubts.append(f"{quoted(damage, 80)} does not fit its attacks, {count}; each amount is counted once")
        return dealt
    first, *others = dealt
    return (replace(first, attacks=(replace(first.attacks[0], count=count),)), *others)


def _paired(
    listed: tuple[Mode, ...], dealt: tuple[Mode, ...], counts: str, damage: str, doubts: list[str]
) -> tuple[Mode, ...]:
    """Match attacks with amounts of damage: by name where the amounts have names, or else by order."""
    amounts = [amount for mode in dealt for amount in mode.attacks]
    made = [attack for mode in listed for attack in mode.attacks]
    matches = {attack: next((each for each in amounts if _stems(attack) & _stems(each)), None) for attack in made}
    spare = [amount for amount in amounts if amount not in matches.values()]
    if len(spare) < len(amounts) and all(_stems(amount) for amount in amounts if amount.damage):
        given = {attack: _with(attack, match or (spare.pop(0) if spare else None)) for attack, match in matches.items()}
        if spare:
            doubts.append(f"of {quoted(damage, 80)}, {spare[0]} goes with none of its attacks, and is not counted")
        return tuple(replace(mode, attacks=tuple(given[attack] for attack in mode.attacks)) for mode in listed)
    if len(listed) == len(dealt):
        pairs = [_in_order((mode,), list(amount.attacks)) for mode, amount in zip(listed, dealt, strict=True)]
        if all(pairs):
            return tuple(replace(pair[0], share=amount.share) for pair, amount in zip(pairs, dealt, strict=True))
    elif (len(listed) > 1 or len(dealt) == 1) and (paired := _in_order(listed, amounts)):
        return paired
    if len(listed) == 1 and (first := _in_order(listed, list(dealt[0].attacks))):
        return (replace(first[0], share=dealt[0].share), *dealt[1:])
    doubts.append(f"{quoted(damage, 80)} does not pair off with {quoted(counts, 80)}; each amount is counted once")
    return dealt


def _in_order(listed: tuple[Mode, ...], amounts: list[Attack]) -> tuple[Mode, ...]:
    """Match amounts in order: one for each attack, for each kind of attack, or for all. The last may get none."""
    singly = [replace(amount, count=1) for amount in amounts for _ in range(amount.count)]
    kinds = [attack for mode in listed for attack in mode.attacks]
    totals = [sum(attack.count for attack in kinds[: end + 1]) for end in range(len(kinds))]
    if len(singly) == 1 and not any(attack.powers for attack in kinds[1:]):
        singly *= totals[-1]
    # With "2 claws, bite or breath", the second amount of 1d8/1d8/4d8 is the other claw's.
    spelt_out = len(singly) != len(kinds) or (kinds[0].count > 1 and len(set(singly[: kinds[0].count])) == 1)
    if len(singly) == totals[-1] or (spelt_out and len(singly) in totals):
        ones = ([replace(each, count=1) for each in mode.attacks for _ in range(each.count)] for mode in listed)
        listed = tuple(replace(mode, attacks=tuple(made)) for mode, made in zip(listed, ones, strict=True))
    elif len(singly) > len(kinds):
        singly = [amount for amount, _ in groupby(singly)]
        if len(singly) != len(kinds):
            return ()
    each = iter(singly)
    return tuple(
        replace(mode, attacks=tuple(_with(attack, next(each, None)) for attack in mode.attacks)) for mode in listed
    )


def _with(attack: Attack, amount: Attack | None) -> Attack:
    if amount is None:
        return attack
    effects = tuple(dict.fromkeys((*attack.effects, *amount.effects)))
    return Attack(amount.damage or attack.damage, attack.name or amount.name, effects, max(attack.count, amount.count))


def _stems(attack: Attack) -> set[str]:
    # In "1d6 + poison sting" the name has gone with the effect.
    words = attack.name.split() or [word for effect in attack.effects[-1:] for word in effect.split()[1:]]
    return {re.sub(r"ves$|f$|e?s$|e$", "", word) for word in words}
