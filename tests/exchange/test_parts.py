import random
import re

import pytest
from markdown_it import MarkdownIt

from claysim.engine.lines import Name, line
from claysim.errors import Refused
from claysim.exchange.drawings import BracketNode, TextGrid
from claysim.exchange.posts import Post, PostFormat, length, parts, readings, written
from tests.exchange.test_writing import AS_READ

NAMES = ["@everyone", "<@123>", "[b]A|l[/b]", "```", "||spoiler||", "- dash", "1. first", ":smile:", "🥊 Zoë", "a\\*"]
PAIRS = {
    PostFormat.BBCODE: [("[code]", "[/code]"), ("[b]", "[/b]"), ("[u]", "[/u]")],
    PostFormat.HTML: [("<ul>", "</ul>"), ("<table>", "</table>"), ("<pre>", "</pre>"), ("<li>", "</li>")],
}


def post_of(names):
    grid = TextGrid(("#", "Name", "Won"), [(str(at), name, "3") for at, name in enumerate(names)], (1,))
    bracket = BracketNode(names[0], (BracketNode(names[0]), BracketNode(names[3])))
    lines = [line(Name(name, 0), f"scores {at}") for at, name in enumerate(names)]
    return Post("Cup", "Mud", [("Table", grid), ("Bracket", bracket), ("Bouts", lines)], "Credit")


@pytest.mark.parametrize("format", PostFormat)
def test_parts_fit_lose_no_line_and_close_their_tags(format):
    luck, post = random.Random(1), post_of(NAMES * 8)
    for most in (luck.randrange(300, 2500) for _ in range(12)):
        split = parts(post, format, most)
        assert max(map(length, split)) <= most
        assert re.findall(r"scores (\d+)", "\n".join(split)) == list(map(str, range(80)))
        for at, part in enumerate(split, 1):
            assert len(split) == 1 or f"{at}/{len(split)}" in readings(part.splitlines()[0])
            assert all(part.count(start) == part.count(end) for start, end in PAIRS.get(format, ()))
            assert format != PostFormat.DISCORD or part.count("```") % 2 == 0
            assert "Bouts" not in part.splitlines()[-1]


def test_each_part_of_a_markdown_table_is_a_table():
    split = parts(post_of(NAMES * 8), PostFormat.MARKDOWN, 400)
    assert sum(MarkdownIt().enable("table").render(part).count("<td") for part in split) == 80 * 3


def test_a_limit_shorter_than_a_line_is_refused_with_one_that_works():
    with pytest.raises(Refused, match="at least") as refusal:
        parts(post_of(NAMES), PostFormat.BBCODE, 10)
    least = int(re.search(r"\d+", str(refusal.value))[0])
    assert max(map(length, parts(post_of(NAMES), PostFormat.BBCODE, least))) <= least


@pytest.mark.parametrize("format", PostFormat)
def test_names_stay_text_and_are_read_back(format):
    post = written(post_of(NAMES), format)
    said = {reading for each in post.splitlines() for reading in readings(each)}
    for at, name in enumerate(NAMES):
        assert f"{name} scores {at}" in said
        assert f"{name} scores {at}" in AS_READ[format](post)
    assert format in (PostFormat.TEXT, PostFormat.HTML) or "@everyone" not in post


def test_discord_has_no_table_mention_spoiler_or_emoji():
    post = written(post_of(NAMES), PostFormat.DISCORD)
    assert "**0 @\u200beveryone:** won 3" in post
    assert not re.search(r"(?m)^\||\|\||<@\d|:smile:", post)
