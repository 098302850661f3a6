"""Keeps right-to-left text, such as a Hebrew name, from reordering the English around it.

It adds Unicode's invisible directional isolates. Text with nothing right-to-left in it is returned as it is.
"""

import re

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u202b\u202e"  # Hebrew, Arabic, their kin, and the overrides
_RTL_PHRASE = re.compile(rf"[{_RTL}](?:\W*[{_RTL}])*")
_LTR_LETTER = re.compile(rf"[^\W\d_{_RTL}]")
_LTR_MARK, _RTL_START, _AUTO_START, _END = "\u200e", "\u2067", "\u2068", "\u2069"


def is_mixed(text: str) -> bool:
    return bool(_RTL_PHRASE.search(text) and _LTR_LETTER.search(text))


def isolated(text: str) -> str:
    """Return a name marked as one unit, which runs in the direction of its first letter."""
    return f"{_AUTO_START}{text}{_END}" if _RTL_PHRASE.search(text) else text


def ordered(sentence: str) -> str:
    """Return a sentence marked to run left to right, with each right-to-left phrase in it as one unit."""
    if not is_mixed(sentence):
        return isolated(sentence)
    return _LTR_MARK + _RTL_PHRASE.sub(rf"{_RTL_START}\g<0>{_END}", sentence)


def line_of(paragraph: str, line: str) -> str:
    """Return one wrapped line of a paragraph, marked to run the same way as the whole."""
    first = _RTL_PHRASE.search(paragraph)
    if first and not _LTR_LETTER.search(paragraph, 0, first.start()):
        return f"{_RTL_START}{line}{_END}"
    return ordered(line)
