"""Tells what a monster does from what it is proof against, lacks or cures, in a list of abilities."""

import re
from collections.abc import Iterator

# What follows one of these words is not done to a victim.
_AGAINST = (
    r"\b(?:immun\w* (?:to|from|against)|immunit(?:y|ies):|immune(?=:| \w)|impervious"
    r"|resist(?:s|ant to|ances? to|ances?:)"
    r"|(?:in)?vulnerab\w* to|susceptib\w* to|weak(?:ness)? to|un(?:affected|harmed)|(?:not|never|cannot be) affected"
    r"|protect\w* (?:from|against)|ignores?|cures?|heals|removes?|neutrali[sz]es?|detects?|senses|dispels?"
    r"|(?:half|double|no|extra) damage from|vs|versus|against)(?![a-z])"
)
_NEGATION = r"\b(?:no|not|never|non|cannot|without|lacks?|except|unless)\b|n['’]t\b"
# Nor is what comes before one of these.
_PROOF = r"immun|resist|vulnerab|proof\b|\bfree\b|\bward|weakness|detection|(?<=poisonous )(?:flesh|meat)"
_DEFENCE = re.compile(rf"(?P<before>{_AGAINST}|{_NEGATION})|{_PROOF}")
_OPENS_A_LIST = re.compile(rf"{_AGAINST}|\b(?:cannot|can['’]t|never) be\b")
_ENDS_A_LIST = re.compile(
    r"\d|\b(?:bites?|stings?|claws?|touch|gaze|breath(?:es)?|hugs?|casts?|drains|causes?|can|has|only|surprises?)\b"
    r"|regenerat|to hit|poisonous|venomous"
)
_SAVE = r"\bsav(?:es?|ing(?: throws?)?) (?:vs|versus|against)\b\.? ?"
_OWN_SAVE = re.compile(
    rf"(?:[+]\d|bonus|advantage|always|automatically)[^(]*{_SAVE}|\bsav(?:es|ing throws) (?:vs|against)"
)
_VICTIMS_SAVE = re.compile(rf"{_SAVE}([a-z]+(?: ray)?)")


def entries_of(text: str) -> Iterator[str]:
    """Split a list of abilities. "Immune to sleep, paralysis, poison" is one ability, and not three."""
    held = ""
    for entry, separator in _split(text):
        words = entry.casefold()
        if held and (_ENDS_A_LIST.search(words) or _OPENS_A_LIST.search(words)):
            yield held
            held = ""
        held = f"{held}, {entry}" if held else entry
        if separator != "," or not entry or not _opens_a_list(held[:200].casefold()):
            yield held
            held = ""


def _opens_a_list(words: str) -> bool:
    outside = re.sub(r"\([^()]*\)", "", words)
    return bool(_OWN_SAVE.search(outside) or _OPENS_A_LIST.search(_VICTIMS_SAVE.sub("", outside)))


def _split(text: str) -> Iterator[tuple[str, str]]:
    """Yield the parts of a text between the separators outside brackets, each with the separator after it."""
    depth = begun = 0
    balanced = text.count("(") == text.count(")")
    for found in re.finditer(r"[();,\n]", text):
        if found[0] in "()":
            depth = max(depth + (1 if found[0] == "(" else -1), 0) if balanced else 0
        elif not depth:
            yield " ".join(text[begun : found.start()].split()), found[0]
            begun = found.end()
    yield " ".join(text[begun:].split()), ""


def after_a_closed_list(entry: str) -> str:
    """Return what follows a list that "and" has closed, which may be no part of it.

    >>> after_a_closed_list("immune to fire and cold, paralysis"), after_a_closed_list("immune to fire, paralysis")
    ('paralysis', '')
    """
    found = re.search(r"\b(?:and|or) [^,]+, (?!.*\b(?:and|or)\b)(.+)", entry[:400])
    return found[1] if found and _opens_a_list(entry[: found.start()].casefold()) else ""


def is_defence(words: str) -> bool:
    return _DEFENCE.search(words.casefold()) is not None


def done_to_victims(words: str) -> str:
    """Return the part of an ability, in lower case, that says what the monster does.

    The kind of a saving throw is not its effect: "stench (save vs poison or retch)" is no poison.

    >>> done_to_victims("poison bite, but immune to paralysis"), done_to_victims("poison immunity")
    ('poison bite, but ', '')
    """
    if own := _OWN_SAVE.search(words):
        words = words if " or " in words[own.end() :] and words.startswith("saves") else words[: own.start()]
    if save := _VICTIMS_SAVE.search(words):
        effect = re.search(r"\bor (?!die\b|death\b|be killed)", words[save.end() :])
        words = _VICTIMS_SAVE.sub("" if effect else r"\1", words)
    if (found := _DEFENCE.search(words)) is None:
        return words
    return words[: found.start()] if found["before"] else words[: max(words.rfind("(", 0, found.start()), 0)]
