"""Finds a monster's name: in a heading, on a line of its own, or in the words before its stat line."""

import re
from collections.abc import Sequence

from claysim.api import quoted
from claysim.rulesets.dungeon.notation.blocks.labels import key_of
from claysim.rulesets.dungeon.notation.blocks.lines import BOLD, END_BOLD, PageLine, unmarked

_SUBSECTION = re.compile(
    r"(?:game |combat |monster |basic |core )?(?:stat(?:istic)?s?(?: ?block)?|combat|description|appearance|overview"
    r"|(?:special )?(?:abilities|traits|features|actions|rules)|talents|lore|ecology|behaviou?r|tactics|notes?|values?"
    r"|habitat(?:/society)?|details|general information|encounters?|lairs?|ose|b/x|osr|shadowdark|attributes?)",
    re.IGNORECASE,
)
_DIVISION = re.compile(
    r"\w|(?:page|room|area|chapter|part|level|section|appendix|table) [\dIVX]+\b.*|\d+[a-z]?[.):] .*"
    r"|.*\b(?:bestiary|monsters|monster (?:descriptions|list)|contents|house rules|rpg|edition)\b.*"
    r"|.*\b(?:encounters|tables?|introduction|index)(?: [\dIVX]+)?",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan|level \d+) (?:beast|humanoid|undead|monstrosity|animal|construct)\b.*",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"(\d{1,3}|\d*d\d+|\d+-\d+) (?:[x×] )?(\D+s|\D+men)|(.+) \(([1-9]\d{0,2}|\d*d\d+|\d+-\d+)\)")
_LEVEL = re.compile(r" ?(?:[(\[]|[-–—,] )(?:LV|Level) ?(\d+)[)\]]?$", re.IGNORECASE)
_LAST_PHRASE = re.compile(r".*\b(?:an?|the|some|of|by|and|with|are|is|two|three|four|five|six)\s+(?=\S)", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"[-–—]? ?\d{1,3} ?[-–—]?")
# A place or a book is what the title is about: "The Sunken Crypt" and "Caves of Woe", but not "Crypt Thing".
_PLACE_OR_BOOK = re.compile(
    r"(?:(?!of )[\w'’-]+ )*(?:(?:cave|cavern|crypt|tomb|dungeon|temple|tower|castle|lair|ruin|mine|hall|vault|shrine"
    r"|catacomb|sewer|barrow|forest|swamp|mountain|hill|isle|island|valley|village|town|adventure|module|campaign"
    r"|session|handout|note|rule|book|tome|folio|manual|codex)s?|keep|fortress|citadel|city|marsh|woods|depths"
    r"|wilderness|compendium|creatures|foes|npcs|enemies|adversaries|denizens|inhabitants|draft|untitled|document)"
    r"(?: (?:of|on|in|under|beneath|at|for|from) .+| [\dIVX]+|:.+)?",
    re.IGNORECASE,
)
# An article's headline, or markup that was not understood.
_NO_PART_OF_A_NAME = re.compile(r"\b(?:is|for|new (?:monster|creature)s?)\b|[{}<>]|\[\]", re.IGNORECASE)
_LONGEST = 60


def is_subsection(text: str) -> bool:
    """Return whether a title names a part of a monster's entry, as "Statistics" does."""
    return _SUBSECTION.fullmatch(text.strip(" :.")) is not None or bool(key_of(text))


def is_name(line: PageLine) -> bool:
    """Return whether a heading could be a monster's name."""
    text = line.plain
    return not is_subsection(text) and not _DIVISION.fullmatch(text) and any(map(str.isalpha, text))


def is_page_number(line: PageLine) -> bool:
    return _PAGE_NUMBER.fullmatch(line.plain) is not None


def doubt_about(name: str) -> str:
    """Return a doubt if a name reads like the title of a place, a book or an article."""
    return _stray(name) if _PLACE_OR_BOOK.fullmatch(name) or _NO_PART_OF_A_NAME.search(name) else ""


def _stray(name: str) -> str:
    return f"{quoted(name)} may be the title of the page, and not its name"


def on_its_own_line(lines: Sequence[PageLine]) -> tuple[int | None, str]:
    """Return the place of the likeliest name among the lines above a block, and any doubt about it."""
    found = [at for at in range(len(lines)) if _could_be_name(lines, at)]
    strong = [at for at in found if _is_capitalised(lines[at])]
    if not found:
        return None, ""
    best = last = found[-1]
    beside = last == len(lines) - 1 and len(lines[last].plain.split()) <= 3 and lines[last].opens
    if strong and not beside:
        best = strong[-1]
    if best - 1 in strong and lines[best - 1].plain.isupper() and not lines[best].plain.isupper():
        best -= 1
    name = lines[best].plain
    # A page may end between a name and its figures, and the next begin with a running head.
    turned = any(map(is_page_number, lines[max(best - 2, 0) : best + 2]))
    nearest = best - (3 if turned else 0 if lines[best].opens else 1)
    rivals = [lines[at].plain for at in found if at >= nearest and at != best]
    rivals = [rival for rival in rivals if rival.casefold() not in name.casefold()]
    if rivals:
        return best, f"its name may be {quoted(rivals[-1])} instead"
    titled = any(
        _DIVISION.fullmatch(line.plain) and _is_capitalised(line) for line in lines[best + 1 :] if not line.pairs
    )
    return best, _stray(name) if titled else ""


def just_above(lines: Sequence[PageLine], heading: str) -> str:
    """Return the last of the lines between a heading and a block, if it looks like a name that the heading is not."""
    if not lines or not (lines[-1].opens and _could_be_name(lines, len(lines) - 1) and _is_capitalised(lines[-1])):
        return ""
    return "" if _words(heading) & _words(lines[-1].plain) else lines[-1].plain


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w{3,}", text.casefold())} - {"the"}


def _could_be_name(lines: Sequence[PageLine], at: int) -> bool:
    line, text = lines[at], lines[at].plain
    if line.pairs or len(text) > _LONGEST or len(text.split()) > 8 or text[-1:] in ".,;!?”" or not is_name(line):
        return False
    if not (text[0].isupper() or _COUNTED.fullmatch(text) or (line.opens and at == len(lines) - 1)):
        return False
    runs_on = at + 1 < len(lines) and not lines[at + 1].opens and lines[at + 1].plain[:1].islower()
    return not _SUBTITLE.fullmatch(text) and not runs_on and not text.startswith(("(", "|"))


def _is_capitalised(line: PageLine) -> bool:
    words = re.findall(r"[^\W\d_][\w'’-]{3,}", re.sub(r"\(.*\)", "", line.plain))
    return line.text.startswith(BOLD) or all(word[0].isupper() for word in words)


def before_stats(marked: str) -> tuple[str, str]:
    """Return the name in the words that lead up to a stat line, and any doubt about it."""
    if bold := re.search(rf"(\d+ )?{BOLD}([^{BOLD}{END_BOLD}]+){END_BOLD}( ?\(\d+\))?\W*$", marked):
        return unmarked(bold[0]).strip(" :.,;-–—"), ""
    text = re.split(r"(?<=[a-z]{3})[.!?:] (?=\w)", unmarked(marked).strip(" :.,;-–—"))[-1]
    text = re.sub(r"^(?:and|or|plus) (?:an? |the )?|^an? ", "", text)
    if len(text.split()) <= 3 or _is_capitalised(PageLine(text)):
        return text, ""
    counted = re.search(r"\b\d+ \D+$", text)
    name = counted[0] if counted else " ".join(_LAST_PHRASE.sub("", text).split()[-3:])
    return name, f"its name is taken from the sentence {quoted(text, 80)}"


def with_variant(title: str, variant: str) -> str:
    """Return the name of one kind of a monster: "Huge" under "Ant" is "Ant, Huge", but "Huge Ant" stays."""
    family = re.sub(r" ?\(.*\)", "", title)
    if not variant or is_subsection(variant):
        return title
    head = family.partition(",")[0]
    if _words(head) & _words(variant) or not head:
        return variant
    return f"{head if _words(variant) & _words(title) else family}, {variant}"


def is_starred(title: str) -> bool:
    """Return whether a name has the single star of a monster that only special weapons wound."""
    return re.search(r"^[^*]*[^\W\d]\)? ?\*(?:$|[, ][^*]*$)", title) is not None


def cells_of(title: str) -> dict[str, str]:
    """Split a title into the name, and the level or the number appearing that is printed beside it."""
    cells = {"name": re.sub(r"[*†‡]+(?=,|$| )", "", title).strip(" :")}
    if level := _LEVEL.search(cells["name"]):
        cells = {"name": cells["name"][: level.start()], "level": level[1]}
    if counted := _COUNTED.fullmatch(cells["name"]):
        cells |= {"name": counted[2] or counted[3], "appearing": counted[1] or counted[4]}
    return cells
