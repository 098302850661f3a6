"""Writes results as a post, whole or in parts, and reads a post's lines back. Whatever a player typed is escaped."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from claysim.engine.cards import Card
from claysim.engine.lines import Line, Name, line
from claysim.errors import Refused
from claysim.exchange import html_page, markups
from claysim.exchange.drawings import BracketNode, TextGrid
from claysim.exchange.markups import Block, Markup

DISCORD_LIMIT = 2_000  # characters in one message
PART_MARK = re.compile(r"\d+/\d+")  # opens each part of a post that is split

Section = tuple[str, Sequence[Line] | TextGrid | BracketNode]  # a heading, and its body


class PostFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    HTML = "html"
    DISCORD = "discord"


_MARKUPS = {
    PostFormat.TEXT: markups.PlainText(),
    PostFormat.MARKDOWN: markups.Markdown(),
    PostFormat.BBCODE: markups.BBCode(),
    PostFormat.HTML: markups.Html(),
    PostFormat.DISCORD: markups.Discord(),
}


@dataclass(frozen=True)
class Post:
    title: str
    subtitle: str
    sections: Sequence[Section]
    credit: str = ""
    diagram: str = ""  # shown in a monospaced font


def standing(card: Card) -> Line:
    """Return a line with a fighter's name and health."""
    health = f"{card.health} of {card.full_health} {card.health_label.lower()}"
    return line(Name(card.name, card.side), card.health_text or health)


def written(post: Post, format: PostFormat) -> str:
    markup = markups.StyledHtml() if format == PostFormat.HTML else _MARKUPS[format]
    text = "\n\n".join(_joined(heading, block, block.lines) for heading, block in _blocks(post, markup)) + "\n"
    return html_page.page(post.title, text) if format == PostFormat.HTML else text


def parts(post: Post, format: PostFormat, most: int) -> list[str]:
    """Write a post in numbered parts of at most so many characters. Each ends between lines, with every tag closed."""
    if length(whole := written(post, format).rstrip("\n")) <= most:
        return [whole]
    markup = _MARKUPS[format]
    blocks = list(_blocks(post, markup))

    def mark(number: int, count: int) -> str:
        return markup.subtitle.format(f"{number}/{count}") + "\n\n"

    # There cannot be more parts than lines, so that much room is enough for any mark.
    lines = sum(len(block.lines) + 1 for _, block in blocks)
    reserved = length(mark(lines, lines))
    if (least := reserved + max(_least_room(*each) for each in blocks)) > most:
        raise Refused(f"A line is never cut, so this post needs parts of at least {least:,} characters.")
    texts = _packed(blocks, most - reserved)
    return texts if len(texts) == 1 else [mark(at, len(texts)) + text for at, text in enumerate(texts, 1)]


def _packed(blocks: Sequence[tuple[str, Block]], most: int) -> list[str]:
    done: list[str] = []
    for heading, block in blocks:
        room = most - length(done[-1]) - 2 if done else 0
        # A section that would fit whole in the next part is not split to fill this one.
        if room < length(_joined(heading, block, block.lines)) <= most or room < _least_room(heading, block):
            done += _pieces(heading, block, most, most)
        else:
            first, *rest = _pieces(heading, block, room, most)
            done[-1:] = [f"{done[-1]}\n\n{first}", *rest]
    return done


def length(text: str) -> int:
    """Count characters as the strictest sites do: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def readings(text: str) -> list[str]:
    """Return what a line of a post may say: as it stands, and then without the markup of each format."""
    text = text.lstrip().removeprefix("• ")  # a browser copies a list's bullets too
    return list(dict.fromkeys(tidied(markup.read(text)) for markup in _MARKUPS.values()))


def tidied(text: str) -> str:
    """Return text without the differences that cannot be seen, and that a forum may not keep."""
    return " ".join(unicodedata.normalize("NFC", text.replace(markups.NO_WIDTH, "")).split())


def _blocks(post: Post, markup: Markup) -> Iterator[tuple[str, Block]]:
    """Yield each block of a post with its heading, which may be empty."""
    title, subtitle = markup.escaped(post.title), markup.escaped(post.subtitle)
    yield markup.title.format(title), Block([markup.subtitle.format(subtitle)])
    for heading, body in post.sections:
        if isinstance(body, TextGrid):
            block = markup.grid(body)
        else:
            block = markup.bracket(body) if isinstance(body, BracketNode) else markup.lines(body)
        yield markup.heading.format(markup.escaped(heading)), block
    if post.diagram:
        yield "", markup.diagram(post.diagram)
    if post.credit:
        yield "", Block([markup.credit.format(markup.escaped(post.credit))])


def _joined(heading: str, block: Block, lines: Sequence[str]) -> str:
    return "\n".join((*([heading] if heading else []), *block.opening, *lines, *block.closing))


def _least_room(heading: str, block: Block) -> int:
    """Return the length of the shortest parts that a block can be split into. A heading stays with its first line."""
    longest = max(block.lines, key=length, default="")
    return max(length(_joined(heading, block, block.lines[:1])), length(_joined("", block, [longest])))


def _pieces(heading: str, block: Block, room: int, most: int) -> Iterator[str]:
    """Split a block into a first piece that fits in `room`, and others that fit in `most`."""
    taken, used = list(block.lines[:1]), length(_joined(heading, block, block.lines[:1]))
    for each in block.lines[1:]:
        used += 1 + length(each)
        if used > room:
            yield _joined(heading, block, taken)
            heading, taken, room, used = "", [], most, length(_joined("", block, [each]))
        taken.append(each)
    yield _joined(heading, block, taken)
