"""Takes out of a bestiary's attacks and damage what is neither: ranges, bonuses to hit, drains and lasting damage."""

import re

from claysim.api import quoted
from claysim.rulesets.dungeon.notation.numbers import DICE

_DISTANCE = (
    r"(?:(?:double )?(?:close|near|far)|melee|ranged|missile|thrown|reach"
    r"|(?:range |reach )?\d+ ?(?:'|’|ft\.?|feet)(?: range)?)"
)
_RANGE = re.compile(rf" ?\({_DISTANCE}(?: ?(?:/|,|or) ?{_DISTANCE})*\)")
_SEE_BELOW = re.compile(r"(?:(?<=\w)(?:[,;] ?| ?\(| - )|(?<=\))[,;]? ?\(?)see (?:below|text|description)\)?")
_WEAPON = (
    r"(?:(?:long|short|great|battle|war|hand|cross|bastard|two-handed|light|heavy) ?)?"
    r"(?:sword|club|hammer|axe|mace|spear|dagger|bow|staff|flail|sling|lance|pike|pole ?arm|halberd|javelin|dart"
    r"|scimitar|morning ?star|trident|whip|knife|pick|weapon)s?"
)
_WEAPON_LIST = re.compile(
    rf"(?<=\d) \((?:[a-z -]+(?:, ?(?:or )?|/| or ))*{_WEAPON}(?:(?:, ?(?:or )?|/| or )[a-z .-]+)*\)"
)
_BONUS = re.compile(r"(?<=[a-z)]) ([+-]) ?(\d\d?)(?: to hit)?(?= ?\((?:\d|d\d)|,| or | and |$)")
_AMOUNT = rf"(?:{DICE}(?:\+\d+)?|\d+-\d+|\d+)"
_JOINED = r"(?:\+|\band\b|\bplus\b|&|,) ?"
_LASTING = re.compile(
    rf" ?{_JOINED}{_AMOUNT}[a-z ]{{0,20}}?(?:/|\bper |\beach |\ba |\bevery )(?:round|rd|turn)\b(?: (?!or\b)[a-z]+)*"
)
_LOSS = r"(?: points?)?(?: loss| drain(?:ed)?| damage)?"
_STRENGTH = re.compile(rf"(?:drains? |lose )?(?<![\dd])(\d) (?:p(?:oin)?ts? (?:of )?)?str(?:ength)?\b{_LOSS}")
_LEVELS = re.compile(
    r"(?:(?:energy|level|life) )?drains?,? \(?(\d) levels?(?:\)|\b)"
    r"|(?<![\dd])(\d) (?:energy )?levels?(?: drain(?:ed)?| loss)?\b"
)
_OTHER_SCORE = re.compile(
    rf" ?{_JOINED}{_AMOUNT} (?:p(?:oin)?ts? (?:of )?)?(?:str|dex|con|int|wis|cha)"
    rf"(?:ength|terity|stitution|elligence|dom|risma)?\b{_LOSS}"
)
# As an attack that was an object in JSON is written out: "claw (bonus +3, 1d6, range close)".
_KEYED_BONUS = re.compile(r"\(([^()]*?)(?:attack_? ?bonus|bonus|to_? ?hit) \+?(-?\d\d?)(?:, |(?=\)))")
_KEYED_RANGE = re.compile(r"(?<=\()range [^,()]+, |, range [^,()]+")
_BY_WEAPON = r"by weapon(?:, by_weapon_modifier -?\d)?"
_KEYED_WEAPON = re.compile(rf"(?<=\(){_BY_WEAPON}, (?=\d)|(?<=\d), {_BY_WEAPON}(?=\))")
_PER_HIT = re.compile(r"(?<=drain) ?(?:/|per )(?:touch|hit|attack|bite)\b")
_CONDITION = re.compile(r" ?\((?:(?:vs|versus|against|if|when|only)\b[^()\d]*|[a-z ]+ (?:form|only))\)")
_BREATH_RIDER = re.compile(r" ?\+ ?(?:(?!or |and )[a-z]+ ){0,3}breath\b(?! ?\(?\d)")
_PARALYSING_POISON = re.compile(r"\b(?:poison|venom) \(paraly\w+\)")


def without_bonuses(attacks: str) -> tuple[str, list[int]]:
    """Split attacks such as `2 claw +4 (1d6)` from their bonuses to hit."""
    attacks = _KEYED_BONUS.sub(lambda found: f"{int(found[2]):+} ({found[1]}", _KEYED_RANGE.sub("", attacks))
    attacks = _RANGE.sub("", attacks.replace(", )", ")"))
    # The +1 of "1 weapon +1" is damage.
    if not re.search(r"[a-z)] [+-] ?\d+(?: to hit)? ?\((?:\d|d\d)|^\d [a-z ]+(?<!weapon) [+-]\d+$", attacks):
        return attacks, []
    # A spell's bonus is for casting it, so it counts only where there is no other.
    bonuses = _BONUS.findall(re.sub(r"\bspells? [+-] ?\d+", "", attacks)) or _BONUS.findall(attacks)
    return _BONUS.sub("", attacks), [int(sign + number) for sign, number in bonuses]


def without_asides(text: str, doubts: list[str]) -> tuple[str, list[str]]:
    """Return attacks or damage with only what is rolled on a hit, and the drains that they name."""
    text = _RANGE.sub("", _KEYED_WEAPON.sub("", text))
    text = _WEAPON_LIST.sub(_unless_a_name, _SEE_BELOW.sub("", text))
    drains = [f"strength drain {points}" for points in _STRENGTH.findall(text)]
    drains += (f"level drain {before or after}" for before, after in _LEVELS.findall(text))
    text = _PER_HIT.sub("", _LEVELS.sub("energy drain", _STRENGTH.sub("strength drain", text)))
    text = _PARALYSING_POISON.sub("paralysis", text)
    for extra in (_LASTING, _OTHER_SCORE, _CONDITION, _BREATH_RIDER):
        doubts += (
            f"{quoted(found.strip(' +,&'))} is not counted, and is yours to play" for found in extra.findall(text)
        )
        text = extra.sub("", text)
    return text, drains


def _unless_a_name(weapons: re.Match[str]) -> str:
    """Drop a list of weapons after an amount of damage. One weapon names the attack, and after a count they all do."""
    is_list = re.search(r"[,/]| or ", weapons[0]) is not None
    after_damage = re.search(rf"(?:{DICE}(?:[+-]\d+)?|\d-\d+)$", weapons.string[: weapons.start()]) is not None
    return "" if is_list and after_damage else weapons[0]
