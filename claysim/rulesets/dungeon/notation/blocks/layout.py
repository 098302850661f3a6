"""Turns Markdown or plain text into lines, without markup, pictures or rules."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from claysim.rulesets.dungeon.notation.blocks import fixed_width, front_matter, page_breaks
from claysim.rulesets.dungeon.notation.blocks.lines import BOLD, END_BOLD, PageLine

_LONGEST_LINE = 4_000
_CALLOUT = 7  # the title of a boxed note is a heading below all others
# Indented text is not code here. Tables are split by `_line`, since published ones often break Markdown's rules.
_BLOCKS = MarkdownIt("commonmark").disable(["code", "html_block", "reference", "inline", "lheading"])
_INLINE = MarkdownIt("commonmark")
_OTHER_MARKUP = (
    *((re.compile(rf"<h{level}\b[^<>]*>", re.IGNORECASE), f"\n{'#' * level} ") for level in range(1, 7)),
    (re.compile(r"</?(?:p|div|li|table)\b[^<>]*>|</h[1-6]>", re.IGNORECASE), "\n\n"),
    (re.compile(r"<tr\b[^<>]*>\s*", re.IGNORECASE), "\n|"),
    (re.compile(r"</t[dh]>\s*", re.IGNORECASE), "|"),
    (re.compile(r"</tr>", re.IGNORECASE), ""),
    (re.compile(r" ?\(`dice:[^`\n]*`\)"), ""),  # Obsidian's button for the dice before it
    (re.compile(r"`dice: ?([^`\n|]*)[^`\n]*`"), r"\1"),
    # Pandoc's anchors, and the size that it gives a picture.
    (re.compile(r"\[\]\{[#.][^{}\n]{0,200}\}|(?<=\))\{(?:width|height)=[^{}]{0,200}\}"), ""),
    # The sign for "number of" starts no heading.
    (
        re.compile(r"^#(?= (?:of )?(?:App(?:earing)?|Enc(?:ountered)?|At(?:tacks?|[tk]s?)?)\.?:? +\d)", re.I | re.M),
        r"\\#",
    ),
    # A word that is broken at the end of a line, unless its hyphen is surely its own.
    (re.compile(r"(?<=[a-z]{2})(?<!\bnon)(?<!\btwo)(?<!\bhalf)-\n(?=[a-z]{2})"), ""),
    (re.compile(r"(?<=[a-z]{2}-)\n(?=[a-z]{2})"), ""),
    # A sum that is wrapped before its plus sign is no list.
    (re.compile(r"(?<=[\w)]\n)\+(?= [a-z\d][^:\n]*$)", re.MULTILINE), r"\\+"),
    # A table that is copied from a web page with each cell on a line of its own.
    (re.compile(r"(?<=:)\n\| ?([^|\n]+)\n\|$", re.MULTILINE), r" \1"),
    # A definition list, and reStructuredText's fields.
    (re.compile(r"(?<=\S):?\n\n?: +(?=\S)"), ": "),
    (re.compile(r"^:(?=\w[\w. ]{0,30}: )", re.MULTILINE), ""),
)
_BOLD_TAGS = {"<b>": BOLD, "<strong>": BOLD, "</b>": END_BOLD, "</strong>": END_BOLD}
_MARKUP = re.compile(r"[*_`<&\\]|\]\(")
_NOT_TEXT = re.compile(r"!\[\[[^\[\]]*\]\]|^\[!\w+\][+-]?|\{[#.][^{}]*\}|^(?::::|\{\{|\}\}).*|^[•·▶►]\s*")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")
_RULE = re.compile(r"(?!\|+\+\|+$)[-=:|+_ \t]*")
_WIDE_GAP = re.compile(r" *\t\s*| {3,}")


def lines(text: str) -> Iterator[PageLine]:
    text = _CONTROL.sub("", "\n".join(fixed_width.rearranged(page_breaks.removed(text.replace("\xa0", " ")))))
    for part, is_data in front_matter.parts(text):
        yield from front_matter.lines(part) if is_data else _page(part)


def _page(text: str) -> Iterator[PageLine]:
    for tag, markdown in _OTHER_MARKUP:
        text = tag.sub(markdown, text)
    heading = 0
    for token in _BLOCKS.parse(text):
        if token.type == "fence" and token.info.strip().casefold() in ("yaml", "yml", "statblock"):
            yield from front_matter.lines(token.content)
        elif token.type in ("inline", "fence"):
            yield from _paragraph(token.content, heading)
        heading = int(token.tag[1]) if token.type == "heading_open" else 0


def _paragraph(text: str, heading: int) -> Iterator[PageLine]:
    opens = True
    for raw in text.split("\n"):
        if _RULE.fullmatch(raw):
            opens = opens or ("|" not in raw and "+" not in raw)  # a table's own rules do not part its rows
            continue
        for part in [raw] if "|" in raw else re.split(r"<br ?/?>", raw):
            if (line := _line(part[:_LONGEST_LINE], _CALLOUT if part.startswith("[!") else heading, opens)).plain:
                yield line
                opens = False


def _line(raw: str, heading: int, opens: bool) -> PageLine:
    text = _WIKI_LINK.sub(r"\1", _NOT_TEXT.sub("", raw)).strip().removesuffix("\\")
    if text.startswith('"') and text.endswith('"') and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1]
    parts = text.removeprefix("|").removesuffix("|").split("|") if "|" in text else _WIDE_GAP.split(text)
    cells = tuple(map(_inline, parts))
    if len(cells) == 1 or heading:
        return PageLine(" ".join(cells), heading, opens)
    return PageLine(("; " if "|" in text else " ").join(filter(None, cells)), opens=opens, cells=cells)


def _inline(text: str) -> str:
    """Return text without its markup, but with bold type marked. The stars after hit dice are not markup."""
    if _MARKUP.search(text):
        pieces = []
        for token in _INLINE.parseInline(re.sub(r"(?<=\d)\*(?=\d)", "×", text))[0].children or ():
            if token.type in ("text", "code_inline"):
                pieces.append(token.content)
            elif token.type == "html_inline":
                pieces.append(_BOLD_TAGS.get(token.content, " " if token.content.startswith("<br") else ""))
            else:
                pieces.append({"strong_open": BOLD, "strong_close": END_BOLD}.get(token.type, ""))
        # Markdown does not close the bold of "**AC:**5", though its writer meant it to.
        text = re.sub(r"(?<![\d*½)])\*\*([^\W\d][^*]{0,60})\*\*", rf"{BOLD}\1{END_BOLD} ", "".join(pieces))
    return " ".join(text.split())
