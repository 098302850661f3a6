import hashlib
import random
import re
from pathlib import Path

import pytest

from claysim.engine.steps import Rolled, Seat
from claysim.errors import Refused
from claysim.exchange.posts import PostFormat, parts, written
from claysim.library.battles.post import battle_post
from claysim.library.tournaments import Format, TournamentPlan, seal
from claysim.library.tournaments.post import Coverage, seal_warning, tournament_post
from claysim.library.verifying import verify
from tests.exchange.test_writing import AS_READ
from tests.fighters import boxer
from tests.library.tournaments.test_tournaments import ABILITIES, DUELLERS, MUD, begin

NAMES = ["Silt", "@everyone", "Zoë [the Damp]", '"*a_b*"; <i>|', "Word for the dice: x"]
REPLIES = ["#12 poster3", "Silt is going down lol", "Secret: I have none", "Final", "I once threw [6][6]?", "> wow", ""]


@pytest.fixture(autouse=True)
def known_secrets(monkeypatch):
    monkeypatch.setattr(seal.secrets, "token_hex", lambda size, luck=random.Random(1): luck.randbytes(size).hex())  # noqa: B008


def weekly(library, seed=0):
    """Run a league week by week, with a withdrawal and a late entrant. Return it, and each post as it was made."""

    def post(round):
        posts.append(tournament_post(league.view(), round, library.battles))

    sheets = [boxer(name, ABILITIES[at % 4]) for at, name in enumerate(NAMES)]
    plan = TournamentPlan(MUD, sheets, Format.ROUND_ROBIN, options={"hit_points": "40"}, sealed=True)
    league, posts = library.tournaments.start(plan), []
    post(0)
    league.give_word(" *Pickle*  [b]s ")
    while (round := league.view().current_round) is not None:
        league.settle_rounds(1)
        post(round)
        if round == 1:
            league.enter_late(boxer("Late; <b>", "defend"))
        if round == 3:
            league.withdraw(seed)
    return league, posts


def pasted(posts, format=PostFormat.TEXT):
    return "".join(written(post, format) for post in posts)


@pytest.mark.parametrize("format", PostFormat)
def test_the_weekly_posts_stand_whole_split_quoted_or_as_a_browser_shows_them(library, format):
    luck, (_, posts) = random.Random(2), weekly(library, list(PostFormat).index(format))
    whole = pasted(posts, format)
    split = [part for post in posts for part in parts(post, format, 600)]
    thread = "\r\n".join(f"{part}\n{luck.choice(REPLIES)}" for part in split)
    snipped = "\n".join(f"> {line}" for line in written(posts[2], format).splitlines()[:-25])
    for text in (whole, thread, f"{whole}\n{snipped}\nNo way!", f"[quote=ref]{whole}[/quote]", whole + whole):
        assert verify(text).problems == ()
    if format == PostFormat.BBCODE:
        assert verify(re.sub(r"\[/?[biu]\]|\[/?code\]", "", whole)).problems == ()
    assert all(name in AS_READ[format](whole) for name in NAMES)


def test_posts_may_be_in_any_order_and_mix_of_formats(library):
    _, posts = weekly(library)
    assert verify("".join(map(written, posts[::-1], [*PostFormat] * 2))).stands


def test_no_line_can_be_changed_or_dropped(library):
    league, _ = weekly(library)
    whole = pasted([tournament_post(league.view(), Coverage.EVERYTHING, library.battles)])
    lines = whole[whole.index("\nEntrants and rules") : whole.index("Notes for readers")].splitlines()
    luck = random.Random(3)
    claims = [at for at, line in enumerate(lines) if line.startswith(("  ", *"123456"))]
    for at in luck.sample(claims, 25):
        digits = [found.start() for found in re.finditer(r"\d", lines[at])]
        changed = []
        if digits and luck.random() < 0.7:
            place = luck.choice(digits)
            changed = [f"{lines[at][:place]}{(int(lines[at][place]) + 1) % 10}{lines[at][place + 1 :]}"]
        assert not verify("\n".join(lines[:at] + changed + lines[at + 1 :])).stands, lines[at]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (r"throws \[[1-5]\]", "throws [6]", "Round 1, bout 1: .* line .* should say"),
        ("ability: heal", "ability: rage", "entrants or the rules"),
        ("hit points: 40", "hit points: 41", "entrants or the rules"),
        ('"; ability: defend; check', '"; ability: heal; check', "Round 2: changes"),
        (r"(?m)^  .* is the champion", "  Nobody is the champion", "The title"),
        (r"(?m)^  (.*) beats (.*) \(", r"  \2 beats \1 (", "Round 1: results"),
        (r"(?m)^(  Status: .*\n)", r"\1\1", "Round 1, bout 1"),
        (r"Secret: (\w)", r"Secret: \1\1", "not the one that the first post sealed"),
        ("Secret: ", "", "no secret"),
        ("Seal ", "", "no seal"),
        ("dice: .Pickle", "dice: Onion", "word was changed: the draw has “Onion"),
        (r"(?s)(seal is opened.*)dice: .Pickle", r"\1dice: Onion", "word was changed: .* the last post “Onion"),
        (
            r"(Next: Round 2\n)  (.*) against .*\n  .* against (.*)",
            r"\1  \2 against \3",
            "Next: Round 2 .* not in the draw",
        ),
        (r"(Next: Round 3\n)  .*\n", r"\1", "Next: Round 3 .* the pairing .* is missing"),
        (r"(?s)Round 2, bout 1.*?(Round 3, bout 1)", r"\1", "Round 2, bout 1: .* not in the posts"),
    ],
)
def test_the_first_thing_that_does_not_stand_is_named(library, old, new, words):
    problems = verify(re.sub(old, new, pasted(weekly(library)[1]), count=1)).problems
    assert re.search(words, problems[0])


def test_the_secret_is_only_in_the_last_post(library):
    league, posts = weekly(library)
    random_half = league.file.head.seal.secret[:32]
    assert [random_half in pasted([post]) for post in posts] == [False] * (len(posts) - 1) + [True]
    league.take_back(league.view().rounds[5][-1].number)
    for what in (*Coverage, *range(league.view().reached + 1)):
        assert random_half not in pasted([tournament_post(league.view(), what, library.battles)])
    battle = library.battles.open(league.bouts()[0].fights[0].battle)
    assert random_half not in repr((battle.view(), battle.record.opening, battle_post(battle)))


@pytest.mark.parametrize("ruleset", DUELLERS, ids=lambda ruleset: ruleset.id)
def test_every_game_with_duels_can_be_sealed_and_verified(library, ruleset):
    sheets = [*ruleset.sample_sheets, *ruleset.sample_sheets][:3]
    cup = library.tournaments.start(TournamentPlan(ruleset, sheets, sealed=True))
    cup.give_word("mud")
    watched = library.battles.open(cup.play(1, Seat(own_dice=True)))
    watched.play_bots(3)
    cup.settle_all()
    post = tournament_post(cup.view(), Coverage.EVERYTHING, library.battles)
    for format in (PostFormat.DISCORD, PostFormat.HTML):
        assert verify(written(post, format)).problems == ()


@pytest.mark.parametrize("seed", range(8))
def test_whoever_comes_and_goes_an_honest_tournament_stands(app, seed):
    luck = random.Random(seed)
    held = begin(app, luck.randint(3, 6), list(Format)[seed % 3], options={"hit_points": "5"}, sealed=True)
    posts = [tournament_post(held.view(), 0, app.library.battles)]
    held.give_word("go")
    meanwhile = []
    for week in range(200):
        view = held.view()
        complete = view.reached if view.finished else view.current_round - 1
        posts += [tournament_post(view, round, app.library.battles) for round in range(len(posts), complete + 1)]
        if view.finished:
            break
        meanwhile.append(tournament_post(view, view.reached, app.library.battles))
        try:
            if (chance := luck.random()) < 0.2:
                held.withdraw(luck.randrange(len(view.entrants)))
            elif chance < 0.4 and week < 6:
                held.enter_late(boxer(f"Late {week}", "rage"))
            else:
                held.settle(luck.choice([bout.number for bout in view.bouts if bout.ready]), object())
        except Refused:
            assert held.view().entrants == view.entrants
    assert verify(pasted(posts)).problems == ()
    announced = (re.search(r"(?ms)^(Standings so far\n)|^Next: .*", pasted([post])) for post in meanwhile)
    assert verify(pasted(posts) + "".join(each.string[each.start() :] for each in announced if each)).problems == ()


@pytest.mark.parametrize("founders", [4, 6])
def test_no_pairing_of_a_knockout_with_a_late_entrant_can_be_changed_or_dropped(app, founders):
    cup = begin(app, founders, options={"hit_points": "5"}, sealed=True)
    cup.give_word("mud")
    posts = [tournament_post(cup.view(), 0, app.library.battles)]
    cup.enter_late(boxer("Late", "rage"))
    for round in (1, 2, 3):
        cup.settle_rounds(1)
        posts.append(tournament_post(cup.view(), round, app.library.battles))
    whole = pasted(posts)
    assert verify(whole).problems == ()
    sections = list(re.finditer(r"(?m)^(Next: .*)\n((?:  .*\n)+)", whole))
    assert len(sections) == 3
    for section in sections:
        for line in section[2].splitlines(keepends=True):
            for other in ("", "  Late against Late\n"):
                forged = whole[: section.start(2)] + section[2].replace(line, other) + whole[section.end(2) :]
                assert verify(forged).problems[0].startswith(f"{section[1]} does not stand")


def test_a_bout_with_a_typed_roll_does_not_stand_and_the_referee_is_told(app):
    cup = begin(app, 2, sealed=True)
    with pytest.raises(Refused, match="word first"):
        cup.settle_all()
    cup.give_word("mud")
    with pytest.raises(Refused, match="cannot be changed"):
        cup.give_word("clay")
    app.library.battles.open(cup.play(0, Seat())).enter("6")
    cup.settle_all()
    assert seal_warning(cup.view()).startswith("Final has 1 typed roll, so it will not verify")
    found = verify(pasted([tournament_post(cup.view(), Coverage.EVERYTHING, app.library.battles)]))
    assert [stands for _, stands in found.bouts] == [False]
    assert "(typed dice)" in found.problems[0]


def test_a_few_lines_cannot_ask_for_endless_play(app):
    harmless = {key: "0" for key in MUD.options.slots() if key.startswith(("damage", "mega", "rage_self"))}
    cup = begin(app, 32, Format.DOUBLE_ROUND_ROBIN, options=harmless | {"rage": "0"}, sealed=True)
    ending = f"The seal is opened\nWord for the dice: x\nSecret: {cup.file.head.seal.secret}"
    first = pasted([tournament_post(cup.view(), 0, app.library.battles)])
    assert "Most of the posts are missing" in verify(first + ending).problems[0]


def test_the_manuals_method_gives_the_draw_and_the_dice(library):
    def sha(text):
        return hashlib.sha256(text.encode()).hexdigest()

    league, posts = weekly(library)
    lines = [line.strip() for line in pasted(posts).splitlines()]
    said = dict(line.split(": ", 1) for line in lines if line.startswith(("Seal (", "Secret: ")))
    secret, word = said["Secret"], "*Pickle* [b]s"
    assert sha(secret) == said["Seal (SHA-256)"]
    assert (
        sha("\n".join(line for line in lines if re.match(r"(Game|Format|Rules|Entrant \d+):", line)))[:32]
        == secret[32:]
    )
    draw = sorted(range(1, 6), key=lambda number: sha(f"{secret}:{word}:draw:{number}"))
    assert [NAMES[number - 1] for number in draw] == list(league.view().names[:5])
    for bout in (bout for bout in league.bouts() if bout.fought):
        key = sha(f"{secret}:{word}:bout:{bout.round}:{bout.sides[0] + 1}:{bout.sides[1] + 1}:1")
        steps = library.battles.open(bout.fights[0].battle).record.steps
        for roll, throw in enumerate(step.answer.throw for step in steps if isinstance(step.answer, Rolled)):
            dice = range(1, len(throw.dice) + 1)
            assert list(throw.faces) == [int(sha(f"{key}:{roll}:{die}")[:12], 16) % 6 + 1 for die in dice]


def test_posts_that_were_published_before_still_stand():
    assert verify((Path(__file__).parent / "sealed-league.txt").read_text(encoding="utf-8")).problems == ()


def test_a_round_of_nothing_but_walkovers_need_not_be_posted(app):
    league = begin(app, 3, Format.ROUND_ROBIN, options={"hit_points": "5"}, sealed=True)
    league.give_word("mud")
    league.withdraw(2)
    league.settle_all()
    posts = [tournament_post(league.view(), round, app.library.battles) for round in (0, 3)]
    assert verify(pasted(posts)).problems == ()


def test_a_league_that_is_still_running_cannot_be_checked_yet(library):
    _, posts = weekly(library)
    assert (verify(pasted(posts[:3])).verdict, verify(pasted(posts[:3])).stands) == ("It cannot be checked yet", False)
    assert verify(pasted(posts).partition("The seal is opened")[0]).verdict == "It does not stand"


def test_the_verdict_lists_who_came_and_went(library):
    league, posts = weekly(library)
    changes = ("Late; <b> joined late, from round 2.", f"{league.view().names[0]} withdrew, from round 4.")
    assert verify(pasted(posts)).changes[:2] == changes


def test_a_word_that_is_changed_in_every_post_is_blamed(app):
    league = begin(app, 4, Format.ROUND_ROBIN, options={"hit_points": "40"}, sealed=True)
    league.give_word("pickle")
    league.settle_all()
    post = pasted([tournament_post(league.view(), Coverage.EVERYTHING, app.library.battles)])
    assert verify(post.replace("pickle", "onion")).problems[0].startswith("No bout follows from the word “onion”")


def test_the_posts_explain_themselves(library):
    _, posts = weekly(library)
    first, opening, later, last = (written(posts[at], PostFormat.DISCORD) for at in (0, 1, 4, -1))
    assert all(words in first for words in ("5 entrants play Mud Boxing", "one sits out", "House rule", "Verify posts"))
    assert all(words in opening for words in ("A win is 1 point", "Margin is", "in round 1, and sits it out"))
    assert ("Joined late" in opening, "Joined late" in later, "A walkover is" in later) == (False, True, True)
    assert ("after the last post" in later, "after the last post" in last) == (True, False)
    assert re.search(r"margin [+-]\d+, tie broken on margin\n", opening)
