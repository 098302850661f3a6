import json
import random
from collections import Counter
from itertools import permutations, product

import pytest

from claysim.analysis import tiebreaks
from claysim.analysis.duels import Duel
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.exchange.posts import PostFormat, written
from claysim.library.tournaments import Format
from claysim.library.tournaments.post import Coverage, tournament_post
from tests.fighters import boxer
from tests.library.tournaments.test_tournaments import begin, call, listed

QUICK = {"options": {"hit_points": "20"}}


def posted(app, league, what):
    return written(tournament_post(league.view(), what, app.library.battles), PostFormat.TEXT)


def beat(app, league, winner, loser, margin=0):
    bout = next(bout for bout in league.bouts() if set(bout.sides) == {winner, loser})
    battle = app.library.battles.open(league.play(bout.number, Seat()))
    battle.act(lambda battle: battle.correct(bout.sides.index(loser), "hit_points", 150 - margin))
    battle.act(lambda battle: battle.call(bout.sides.index(winner)))


def table(league):
    return [(each.place, each.name, each.note) for each in league.view().standings]


def test_a_rounds_post_has_its_bouts_the_standings_then_and_the_next_pairings(app):
    league = begin(app, 4, Format.ROUND_ROBIN, **QUICK)
    league.settle_rounds(1)
    post = posted(app, league, 1)
    assert (league.view().played, post.count(" beats "), post.count(" wins")) == (2, 2, 2)
    assert "Next: Round 2\n  B4 against B2\n  B3 against B1" in post
    with pytest.raises(Refused, match="The latest is round 1"):
        posted(app, league, 2)
    league.settle_all()
    assert posted(app, league, 1) == post


def test_a_tie_goes_to_the_bout_between_them_whatever_the_margin(app):
    league = begin(app, 4, Format.ROUND_ROBIN)
    for bout in ((1, 0, 1), (0, 2, 90), (0, 3, 90), (1, 2, 1), (3, 1, 1), (2, 3, 1)):
        beat(app, league, *bout)
    assert table(league)[:2] == [
        (1, "B2", "head to head (1)"),
        (2, "B1", "head to head (0)"),
    ]


def test_a_circle_of_wins_goes_to_margin_but_not_in_a_tournament_saved_before(app):
    league = begin(app, 3, Format.ROUND_ROBIN)
    for bout in ((0, 1, 10), (1, 2, 50), (2, 0, 20)):
        beat(app, league, *bout)
    assert table(league) == [(1, "B2", "on margin (+40)"), (2, "B1", "on margin (-10)"), (3, "B3", "on margin (-30)")]
    assert "tie broken on margin" in posted(app, league, Coverage.TABLE)
    file = app.path / "tournaments" / f"{league.id}.json"
    tables = json.loads(file.read_text())
    del tables["tournament"]["1"]["tiebreaks"]
    for fight in tables["fights"].values():
        del fight["result"]["by_hand"], fight["result"]["margin"]
    file.write_text(json.dumps(tables))
    app.restart()
    league = app.library.tournaments.open(league.id)
    assert sorted(league.view().champions) == ["B1", "B2", "B3"]
    assert posted(app, league, Coverage.RESULTS).count("(2 referee’s corrections)") == 3


@pytest.mark.parametrize("what", [*Coverage, 1, 2])
def test_every_post_marks_a_typed_roll(app, what):
    league = begin(app, 4, Format.ROUND_ROBIN, **QUICK)
    app.library.battles.open(league.play(0, Seat(own_dice=True))).enter("6")
    league.settle_all()
    assert "1 typed roll" in posted(app, league, what)


def test_a_withdrawal_leaves_walkovers_that_score_when_their_round_comes(app):
    league = begin(app, 6, Format.ROUND_ROBIN, **QUICK)
    league.settle_rounds(1)
    leader = league.view().standings[0]
    league.play(next(bout.number for bout in league.view().rounds[2] if leader.entrant in bout.sides), Seat())
    league.withdraw(leader.entrant)
    assert (sum(each.won for each in league.view().standings), listed(app)) == (3, 3)
    league.undo()
    assert (listed(app), any(bout.absent for bout in league.bouts())) == (4, False)
    league.redo()
    app.restart()
    league = app.library.tournaments.open(league.id)
    league.settle_all()
    view = league.view()
    assert (view.played, sum(each.won for each in view.standings)) == (11, 15)
    assert table(league)[-1] == (6, leader.name, "withdrawn")
    league.reinstate(leader.entrant)
    assert league.view().progress == "11 of 15 bouts fought"


def test_a_withdrawal_from_a_knockout_sends_the_opponent_through(app):
    cup = begin(app, 4, **QUICK)
    call(app, cup, 0, 0)
    cup.withdraw(0)
    with pytest.raises(Refused, match="B4 has no bouts left"):
        cup.withdraw(3)
    call(app, cup, 1, 1)
    assert cup.view().told(cup.bouts()[2]) == "B3 has a walkover against B1 (withdrawn)"
    assert cup.view().champions == ["B3"]


@pytest.mark.parametrize("count", [2, 5, 6])
@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.DOUBLE_ROUND_ROBIN])
def test_a_late_entrant_meets_everybody_and_moves_no_pairing(app, count, format):
    league = begin(app, count, format, **QUICK)
    league.play(0, Seat())
    before = league.bouts()
    league.enter_late(boxer("Late", "rage"))
    own = league.bouts()[len(before) :]
    assert league.bouts()[: len(before)] == before
    assert len({bout.sides for bout in own}) == count * (1 if format == Format.ROUND_ROBIN else 2)
    weeks = Counter(bout.round for bout in own)
    assert min(weeks) == 2
    assert max(weeks.values()) - min(weeks.values()) <= 1
    league.undo()
    assert league.bouts() == before


def test_a_knockout_takes_a_late_entrant_while_it_has_a_bye(app):
    cup = begin(app, 7, **QUICK)
    call(app, cup, 1, 0)
    with pytest.raises(Refused, match="already"):
        cup.enter_late(boxer("b1", "rage"))
    cup.enter_late(boxer("Late", "rage"))
    assert [cup.view().told(bout) for bout in cup.bouts()[:2]] == ["B1 against Late", "B4 beats B5"]
    with pytest.raises(Refused, match="no bye"):
        cup.enter_late(boxer("Later", "rage"))


def test_a_long_league_is_kept_in_chunks_and_an_early_bout_can_be_taken_back(app):
    league = begin(app, 7, Format.DOUBLE_ROUND_ROBIN, options={"hit_points": "1"})
    league.settle_all()
    league.take_back(3)
    before = league.bouts()
    assert len(list((app.path / "tournaments" / league.id).iterdir())) == 1
    assert len(json.loads((app.path / "tournaments" / f"{league.id}.json").read_text())["fights"]) == 10
    app.restart()
    assert app.library.tournaments.open(league.id).bouts() == before


@pytest.mark.parametrize("seed", range(4))
def test_title_chances_follow_the_bouts_between_those_tied(seed):
    luck = random.Random(seed)
    bouts = [
        (pair, Duel(first := luck.random() * 0.8, 0.8 - first)) for pair in luck.sample([*permutations(range(4), 2)], 5)
    ]
    expected = [0.0] * 4
    for gains in product((2, 1, 0), repeat=len(bouts)):
        taken, likely = Counter(), 1.0
        for ((first, second), duel), gain in zip(bouts, gains, strict=True):
            taken.update({(first, second): gain, (second, first): 2 - gain})
            likely *= (duel.second, duel.draw, duel.first)[gain]
        top = range(4)
        for _ in ("points", "among those tied"):
            scores = {each: sum(taken[each, other] for other in top) for each in top}
            top = [each for each in top if scores[each] == max(scores.values())]
        for each in top:
            expected[each] += likely / len(top)
    known = tiebreaks.Tiebreaks([[0] * 4] * 4, [None] * 4)
    assert tiebreaks.chances([0] * 4, known, bouts)[0] == pytest.approx(expected)
