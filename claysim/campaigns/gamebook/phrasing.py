"""Rewords what books and readers say into the one line's own notation."""

import re

_SIGNS = {
    **dict.fromkeys(("lose", "drop", "deduct", "subtract", "pay", "spend"), "-"),
    **dict.fromkeys(("gain", "take", "add", "regain", "restore"), "+"),
}
_YOUR_SCORE = re.compile(r"(\S+) (?:points? )?(?:to|from) your (.+?)(?: score| total)?", re.IGNORECASE)
_ABILITY_ROLL = re.compile(r"(?:make an? )?(\w+) roll,? (?:at )?(?:a )?(?:difficulty )?(?:of )?(\d+)", re.IGNORECASE)
_CODEWORD = re.compile(r"(?:(-)|\+|get )?(?:the )?codeword (.+)", re.IGNORECASE)
_BONUS_WORD = r"attack(?: strength)?|combat(?: skill)?|skillz?|cs|damage|armou?r|defen[cs]e"
_BONUSES = (
    re.compile(rf"(?P<name>.+?),? \(?(?P<amount>[+-]\d+) (?:to )?(?P<word>{_BONUS_WORD})\)?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) \((?P<word>{_BONUS_WORD}) ?(?P<amount>[+-]\d+)\)", re.IGNORECASE),
)
_HEALS = re.compile(r"(.+?) \((?:restores?|heals?) (\d+) (?:stamina|endurance|health|ep)(?: points?)?\)", re.IGNORECASE)


def reworded(line: str) -> str:
    """Turn `Deduct 1 from your SKILL` into `-1 SKILL`, and the like. A line of several sentences is left as it is."""
    if "." in (sentence := line.removesuffix(".")):
        return line
    if roll := _ABILITY_ROLL.fullmatch(sentence):
        return f"test {roll[1]} {roll[2]}"
    verb, _, rest = sentence.partition(" ")
    if verb.casefold() in _SIGNS and rest and (verb.casefold() != "restore" or rest[0].isdigit()):
        score = _YOUR_SCORE.fullmatch(rest)
        line = sentence = _SIGNS[verb.casefold()] + (f"{score[1]} {score[2]}" if score else rest)
    codeword = _CODEWORD.fullmatch(sentence)
    return f"{codeword[1] or ''}#{codeword[2]}" if codeword else line


def item_reworded(text: str) -> str:
    """Turn `Magic sword +2 skill` into `Magic sword (attack +2)`, and `(restores 4 stamina)` into `(heals 4)`."""
    if bonus := next(filter(None, (pattern.fullmatch(text) for pattern in _BONUSES)), None):
        effect = {"da": "damage", "ar": "armour", "de": "armour"}.get(bonus["word"][:2].casefold(), "attack")
        return f"{bonus['name']} ({effect} {bonus['amount']})"
    heals = _HEALS.fullmatch(text)
    return f"{heals[1]} (heals {heals[2]})" if heals else text
