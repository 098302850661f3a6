"""How each format of post marks up text, escapes what a player typed, and is read back."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from claysim.engine.lines import Faces, Line, Name, Span, Strong, line
from claysim.exchange.drawings import BracketNode, TextGrid, drawn_bracket, drawn_grid

NO_WIDTH = "\u200b"  # a space that cannot be seen, and breaks up a tag or a mention where no escape would


@dataclass(frozen=True)
class Block:
    """Lines of markup. If they are split, each part needs the opening and the closing lines too."""

    lines: Sequence[str]
    opening: Sequence[str] = ()
    closing: Sequence[str] = ()


def row_as_line(grid: TextGrid, row: Sequence[str]) -> Line:
    """Return a table's row in words, for a format that has no tables. The first two cells say whose it is."""
    cells = ((at, cell) for at, cell in enumerate(row) if at > 1 and cell)
    figures = (cell if at in grid.words else f"{grid.headings[at].lower()} {cell}" for at, cell in cells)
    return line(Strong(" ".join(filter(None, row[:2])) + ":"), ", ".join(figures))


def _without_mentions(text: str) -> str:
    return text.replace("@", f"@{NO_WIDTH}")


class Markup:
    """Renders a post without markup. Each format overrides the templates and the escaping."""

    title = subtitle = heading = item = strong = credit = "{}"

    def escaped(self, text: str) -> str:
        return text

    def read(self, text: str) -> str:
        """Return one line of a post in this format as plain text."""
        return text

    def span(self, span: Span) -> str:
        text = self.escaped(str(span))
        return self.strong.format(text) if isinstance(span, Name | Strong) else text

    def lines(self, lines: Sequence[Line]) -> Block:
        return Block([self.item.format(" ".join(map(self.span, each.spans))) for each in lines])

    def diagram(self, text: str) -> Block:
        return Block(text.split("\n"))

    def grid(self, grid: TextGrid) -> Block:
        return self.diagram(drawn_grid(grid))

    def bracket(self, final: BracketNode) -> Block:
        return self.diagram(drawn_bracket(final))


class PlainText(Markup):
    item = "  {}"


class Markdown(Markup):
    title, heading, item, strong = "# {}\n", "## {}\n", "- {}", "**{}**"
    subtitle = credit = "*{}*"

    def escaped(self, text: str) -> str:
        return _without_mentions(re.sub(r"[\\`*_\[\]<>&|~#$^]", r"\\\g<0>", text))

    def read(self, text: str) -> str:
        text = re.sub(r"^[>\s]*(?:#+ |- )?", "", text)
        return re.sub(r"\\(.)|\*", lambda found: found[1] or "", text)

    def diagram(self, text: str) -> Block:
        # Indented, since a name could close a fence.
        return Block([f"    {each}".rstrip() for each in _without_mentions(text).split("\n")])

    def grid(self, grid: TextGrid) -> Block:
        rule = [":--" if column in grid.words else "--:" for column in range(len(grid.headings))]
        head, *rows = (list(map(self.escaped, cells)) for cells in (grid.headings, *grid.rows))
        table = [f"| {' | '.join(cells)} |" for cells in (head, rule, *rows)]
        return Block(table[2:], opening=table[:2])


class Discord(Markdown):
    title, heading, item = "# {}", "## {}", "{}"

    def escaped(self, text: str) -> str:
        text = re.sub(r"[\\`*_<>&|~#]|\[(?!\d+\])|^[-+]|(?<=\d)\.(?= )", r"\\\g<0>", text)
        # A colon before anything but a space might begin an emoji's name or a link.
        return _without_mentions(re.sub(r":(?=\S)", f":{NO_WIDTH}", text))

    def diagram(self, text: str) -> Block:
        return Block(_without_mentions(text).replace("`", f"`{NO_WIDTH}").split("\n"), ["```"], ["```"])

    def grid(self, grid: TextGrid) -> Block:
        return self.lines([row_as_line(grid, row) for row in grid.rows])


class BBCode(Markup):
    title, heading, strong = "[b][u]{}[/u][/b]", "[u]{}[/u]", "[b]{}[/b]"
    subtitle = credit = "[i]{}[/i]"

    def escaped(self, text: str) -> str:
        # BBCode has no escape that every forum knows.
        return _without_mentions(re.sub(r"\[(?!\d+\])", f"[{NO_WIDTH}", text))

    def read(self, text: str) -> str:
        return re.sub(r"(?i)\[/?(?:[biu]|code|quote|spoiler)(?:[= ][^\]]{0,200})?\]", "", text)

    def diagram(self, text: str) -> Block:
        return Block(self.escaped(text).split("\n"), ["[code]"], ["[/code]"])


class Html(Markup):
    """HTML that needs no style sheet, as for a part of a post."""

    title, heading, strong, item = "<h1>{}</h1>", "<h2>{}</h2>", "<strong>{}</strong>", "<li>{}</li>"
    subtitle, credit = '<p class="quiet">{}</p>', '<footer class="quiet">{}</footer>'

    def escaped(self, text: str) -> str:
        return html.escape(text)

    def read(self, text: str) -> str:
        return html.unescape(re.sub(r"<[^<>]*>", "", text.replace("</td>", " ")))

    def span(self, span: Span) -> str:
        if isinstance(span, Name):
            return f'<strong class="side{span.side % 4}">{self.escaped(span.text)}</strong>'
        if isinstance(span, Faces):
            return " ".join(f"<kbd>{die.shown if die.kept else f'<s>{die.shown}</s>'}</kbd>" for die in span.dice)
        return super().span(span)

    def lines(self, lines: Sequence[Line]) -> Block:
        return Block(super().lines(lines).lines, ["<ul>"], ["</ul>"])

    def diagram(self, text: str) -> Block:
        return Block(self.escaped(text).split("\n"), ["<pre>"], ["</pre>"])

    def grid(self, grid: TextGrid) -> Block:
        def row(tag: str, cells: Sequence[str]) -> str:
            kinds = ("words" if column in grid.words else "figure" for column in range(len(cells)))
            marked = (f'<{tag} class="{k}">{self.escaped(cell)}</{tag}>' for k, cell in zip(kinds, cells, strict=True))
            return f"<tr>{''.join(marked)}</tr>"

        return Block([row("td", cells) for cells in grid.rows], ["<table>", row("th", grid.headings)], ["</table>"])


class StyledHtml(Html):
    """HTML for a whole page, whose style sheet draws the bracket."""

    def bracket(self, final: BracketNode) -> Block:
        def drawn(branch: BracketNode) -> str:
            feeders = f'<div class="feeders">{"".join(map(drawn, branch.feeders))}</div>' if branch.feeders else ""
            name = f"<span{' class=out' if branch.out else ''}>{self.escaped(branch.name)}</span>"
            return f'<div class="branch">{feeders}{name}</div>\n'

        return Block([f'<div class="bracket">{drawn(final)}</div>'])
