import hashlib
import re
from pathlib import Path

import pytest

from tests.cli.test_commands import cli as cli


@pytest.fixture
def names(cli):
    Path("boxers.csv").write_text("name,ability\nAnn,heal\nBob,rage\nCy,defend\n@everyone,heal\nEd,rage\n")
    assert cli("import", "boxers.csv").code == 0
    return "Ann", "Bob", "Cy", "@everyone", "--option", "hp=30"


def test_a_sealed_league_is_run_posted_and_verified_without_a_library(cli, names):
    made = cli("tournament", "new", *names, "--format", "round-robin", "--sealed", "--json").json
    id = made["tournament"]
    assert made["seal"] in cli("tournament", "post", id).out
    assert "--word" in cli("tournament", "settle", id).problems[0]
    first = cli("tournament", "settle", id[:5], "--rounds", "1", "--word", "mud", "--json").json
    assert first == {"finished": False, "winners": [], "played": 2}
    assert cli("tournament", "withdraw", id, "bob").out.startswith("Bob is withdrawn from round 2.")
    assert cli("tournament", "add", id, "Ed").out.startswith("Ed joins from round 2.")
    end = cli("tournament", "settle", id, "--json").json
    assert (end["finished"], end["played"]) == (True, 7)
    post = cli("tournament", "post", id, "--format", "discord", "--split", "2000").out
    assert hashlib.sha256(re.search(r"Secret:\*\* (\w+)", post)[1].encode()).hexdigest() == made["seal"]
    Path("posts.txt").write_text(post, encoding="utf-16")
    ran = cli("--data", "empty", "verify", "posts.txt", "--json")
    assert (ran.code, ran.json, Path("empty").exists()) == (0, {"stands": True, "problems": []}, False)
    Path("posts.txt").write_text(post.replace("ability: rage", "ability: heal", 1), encoding="utf-8")
    ran = cli("verify", "posts.txt", "--json")
    assert (ran.code, ran.json["stands"]) == (1, False)


def test_the_same_seed_gives_the_same_tournament(cli, names):
    posts = set()
    for _ in range(2):
        made = cli("tournament", "new", *names, "--seed", "7", "--name", "Cup", "--json").json
        assert made["seal"] is None
        assert cli("tournament", "settle", made["tournament"], "--json").json["played"] == 3
        posts.add(cli("tournament", "post", made["tournament"]).out)
    assert len(posts) == 1
    assert [each["finished"] for each in cli("tournament", "list", "--json").json] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("settle", "--word", "mud"), "not sealed"),
        (("post", "--round", "2"), "Round 2 has no results"),
        (("post", "--split", "5"), "at least"),
        (("withdraw", "Nobody"), "Nobody in this tournament"),
        (("add", "Ann"), "already"),
    ],
)
def test_a_bad_request_is_refused(cli, names, arguments, words):
    id = cli("tournament", "new", *names, "--json").json["tournament"]
    ran = cli("tournament", arguments[0], id, *arguments[1:])
    assert (ran.code, words in ran.problems[0]) == (1, True)


@pytest.mark.parametrize(
    ("content", "words"), [(b"", "no seal"), (b"\x89PNG\x00\x01" * 9, "not a text"), (None, "read")]
)
def test_a_file_that_is_no_post_does_not_stand(cli, content, words):
    if content is not None:
        Path("posts.txt").write_bytes(content)
    ran = cli("verify", "posts.txt", "--json")
    assert (ran.code, words in ran.json["problems"][0]) == (1, True)
