"""Rewrites a roll as it is typed in a chat or a virtual tabletop, such as `/r 1d20+5 adv`, in plain notation."""

import re

_COMMAND = re.compile(r"\s*+(?:[/!.$]\s?(?:gm?|[bs]|pr)?r(?:oll)?|roll)(?:\s++|(?=[0-9]))", re.IGNORECASE)
_INLINE = re.compile(r"\s*+\[\[(.*)\]\]\s*+", re.DOTALL)
_TITLE = re.compile(r"\s*+([^\W\d][^:#\[\]]{0,60}):\s*+(\S.*)", re.DOTALL)
_EDGE = re.compile(
    r"\s*+1?d20(?P<bonus>(?:\s*+[-+]\s*+[0-9]++(?:d[0-9]++)?)*+)\s*+(?:with\s++)?"
    r"(?:(?P<worse>dis(?:adv(?:antage)?)?)|adv(?:antage)?)\b(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)


def plain_notation(text: str) -> str:
    """Return a roll without its command and double brackets, with advantage as two dice and a title as a note.

    >>> plain_notation("/r [[Stealth: d20+5 adv]]")
    '2d20kh1+5 # Stealth'
    """
    text = _without_command(text)
    if inline := _INLINE.fullmatch(text):
        text = _without_command(inline[1])
    if titled := _TITLE.fullmatch(text):
        text = f"{titled[2]} # {titled[1]}"
    if edge := _EDGE.fullmatch(text):
        text = f"2d20k{'l' if edge['worse'] else 'h'}1{edge['bonus']}{edge['rest']}"
    return text


def _without_command(text: str) -> str:
    return text[found.end() :] if (found := _COMMAND.match(text)) else text
