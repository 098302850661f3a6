"""Removes the page numbers and running heads from text that was copied out of a book."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from claysim.rulesets.dungeon.notation.blocks.labels import key_of

_TITLE = r"[^\W\d_][^\d:|]{2,50}?"
_NUMBERED = re.compile(
    rf"(?:[-–—] ?|page )?(\d{{1,3}})(?: ?[-–—]| of \d+)?|(\d{{1,3}})[ |•·]+({_TITLE})|({_TITLE})[ |•·]+(\d{{1,3}})",
    re.IGNORECASE,
)
# What a converter writes between pages.
_MARKER = re.compile(r"^[=-]{2,20} ?page \d{1,4} ?[=-]{2,20} *\n", re.IGNORECASE | re.MULTILINE)
_FEWEST_PAGES = 3
_SHORTEST_PAGE, _LONGEST_PAGE = 20, 300  # lines of text
_LONGEST_HEAD = 60
_MOST_VALUES = 8


def removed(text: str) -> list[str]:
    """Return the text's lines without them. Each page after the first starts with a form feed."""
    text = re.sub(r"\r\n?|[\v\x1c-\x1e\x85\u2028\u2029]", "\n", text).replace("\f", "\n\f")
    lines = _MARKER.sub("\f", text).split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]
    texts = [lines[at].strip() for at in filled]
    numbers = set(_page_numbers(texts))
    tops = {at for at, place in enumerate(filled) if lines[place].startswith("\f")}
    edges = {at + step for at in numbers for step in (-1, 1)} | tops | {at - 1 for at in tops}
    dropped = numbers | _running_heads(texts, edges - numbers)
    # The blank lines go too, so that what the page cut in two is one paragraph again.
    gone = {
        place
        for at in dropped
        for place in range(filled[at - 1] + 1 if at else 0, filled[at + 1] if at + 1 < len(filled) else len(lines))
    }
    starts = {filled[at + 1] for at in dropped if at + 1 < len(filled)}
    return [f"\f{line}" if place in starts else line for place, line in enumerate(lines) if place not in gone]


def _page_numbers(texts: Sequence[str]) -> Iterator[int]:
    """Yield the places of the lines that count up, a page apart, alone or beside a title."""
    waiting: dict[tuple[bool, int], list[int]] = {}  # by whether a title goes with it, and the number that is next
    series, titles = list[list[int]](), dict[int, str]()
    for at, text in enumerate(texts):
        # Under a label that has a line to itself, numbers are its values.
        if not (found := _NUMBERED.fullmatch(text)) or any(map(key_of, texts[max(at - _MOST_VALUES, 0) : at])):
            continue
        titles[at] = found[3] or found[4] or ""
        if key_of(titles[at]):
            continue
        titled, number = bool(titles[at]), int(found[1] or found[2] or found[5])
        places = waiting.get((titled, number), [])
        shortest = _SHORTEST_PAGE if len(places) < _FEWEST_PAGES else 1  # a chapter's last page may be short
        if not places or not shortest <= at - places[-1] <= _LONGEST_PAGE:
            series.append(places := [])
        places.append(at)
        waiting[titled, number + 1] = places
    for places in (places for places in series if len(places) >= _FEWEST_PAGES):
        repeated = Counter(titles[at] for at in places)
        if not titles[places[0]] or not _head_entries(texts, places):
            yield from (at for at in places if repeated[titles[at]] > 1)


def _running_heads(texts: Sequence[str], edges: set[int]) -> set[int]:
    """Return the places of the short lines that recur at the pages' edges, and hardly anywhere else."""
    places = defaultdict(list)
    for at in edges:
        if 0 <= at < len(texts) and len(texts[at]) <= _LONGEST_HEAD and not key_of(texts[at].partition(":")[0]):
            places[texts[at]].append(at)
    everywhere = Counter(texts)
    return {at for text, own in places.items() if len(own) > 1 and everywhere[text] <= len(own) + 1 for at in own}


def _head_entries(texts: Sequence[str], places: Sequence[int]) -> bool:
    """Tell titles such as "Guard 1" and "Guard 2" from pages: they start at 1, or what follows each starts alike."""
    return texts[places[0]].endswith(" 1") or len({"".join(texts[at + 1 : at + 2])[:3] for at in places}) == 1
