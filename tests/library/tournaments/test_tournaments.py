import json
import random
from itertools import combinations

import pytest

from claysim.analysis.fixtures import MOST_FIGHTS
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.exchange.posts import PostFormat, written
from claysim.library import Library
from claysim.library.tournaments import Format, Seeding, TournamentPlan
from claysim.library.tournaments.post import Coverage, tournament_post
from claysim.rulesets import RULESETS
from claysim.store import folder
from tests.exchange.test_writing import AS_READ
from tests.fighters import boxer, hero

MUD = RULESETS["mud"]
ABILITIES = ("heal", "rage", "mega punch", "defend")
DUELLERS = [ruleset for ruleset in RULESETS.values() if ruleset.duels]


def boxers(count):
    return [boxer(f"B{number + 1}", ABILITIES[number % 4]) for number in range(count)]


def begin(app, count, format=Format.KNOCKOUT, seed=1, **plan):
    return app.library.tournaments.start(TournamentPlan(MUD, boxers(count), format, **plan), seed)


def call(app, tournament, number, side):
    """End a bout's battle as the referee, with that side the winner."""
    battle = app.library.battles.open(tournament.play(number, Seat()))
    battle.act(lambda battle: battle.call(side))
    return battle


def winners(tournament):
    return [bout.winner for bout in tournament.view().bouts]


def listed(app):
    return len(app.library.listed_battles())


def test_thirteen_fight_a_knockout_with_byes_for_the_top_seeds(app):
    cup = begin(app, 13)
    assert sorted(bout.winner for bout in cup.view().bouts if bout.bye) == [0, 1, 2]
    assert cup.view().progress == "0 of 12 bouts fought"
    cup.settle_all()
    view = cup.view()
    assert [each.place for each in view.standings] == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9, 9, 9]
    assert listed(app) == 12
    for bout in (bout for bout in view.bouts if not bout.bye):
        battle = app.library.battles.open(bout.fights[-1].battle)
        assert battle.record.outcome.text == f"{view.names[bout.winner]} wins"
    app.restart()
    assert app.library.tournaments.open(cup.id).view().bouts == view.bouts


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("ruleset", DUELLERS, ids=lambda ruleset: ruleset.id)
def test_every_ruleset_with_duels_has_tournaments(app, ruleset, format):
    sheets = [*ruleset.sample_sheets, *ruleset.sample_sheets][:3]
    roster = app.library.roster(ruleset.id)
    before = [roster.add(sheet) for sheet in sheets]
    cup = app.library.tournaments.start(TournamentPlan(ruleset, [entry.sheet for entry in before], format), 1)
    cup.settle_all()
    assert cup.view().champions
    assert roster.entries() == before


def test_a_round_robin_counts_draws_and_shares_a_title(app):
    league = begin(app, 3, Format.ROUND_ROBIN)
    assert {frozenset(bout.sides) for bout in league.bouts()} == set(map(frozenset, combinations(range(3), 2)))
    for bout in league.bouts():
        call(app, league, bout.number, 1 - bout.sides.index(2) if 2 in bout.sides else None)
    view = league.view()
    assert [(each.place, each.points) for each in view.standings] == [(1, "1½"), (1, "1½"), (3, "0")]
    assert sorted(view.champions) == ["B1", "B2"]
    assert sum(each.rating for each in view.standings) == pytest.approx(4500)


def test_a_drawn_knockout_bout_is_fought_again_but_not_for_ever(app):
    cup = begin(app, 2)
    first = call(app, cup, 0, None)
    assert cup.bouts()[0].ready
    second = call(app, cup, 0, 1)
    assert (winners(cup), cup.bouts()[0].draws) == ([1], 1)
    assert first.record.opening.seed != second.record.opening.seed
    cup.take_back(0)
    for _ in range(MOST_FIGHTS):
        call(app, cup, 0, None)
    assert cup.view().told(cup.bouts()[0]) == "B1 goes through as the higher seed against B2 (after 5 draws)"


def test_entrants_are_rested_copies(app):
    entry = app.heroes.add(hero(health=2, initial_health=14))
    cup = app.library.tournaments.start(TournamentPlan(RULESETS["gamebook"], [entry.sheet, hero("Gus")]))
    app.heroes.edit(entry.id, "initial_health", "99")
    battle = app.library.battles.open(cup.play(0, Seat()))
    assert [(card.health, card.full_health) for card in battle.view().scene.cards] == [(14, 14), (14, 14)]


def test_undo_in_a_battle_takes_back_what_followed_and_redo_returns_it(app):
    cup = begin(app, 8)
    cup.settle_all()
    before = winners(cup)
    app.library.battles.open(cup.bouts()[0].fights[0].battle).undo()
    assert listed(app) == 5
    app.restart()
    cup = app.library.tournaments.open(cup.id)
    assert winners(cup) == [None, *before[1:4], None, before[5], None]
    app.library.battles.open(cup.bouts()[0].fights[0].battle).redo()
    assert (winners(cup), listed(app)) == (before, 7)


def test_another_ending_with_the_same_winner_does_not_bring_later_bouts_back(app):
    cup = begin(app, 3)
    first = call(app, cup, 1, 0)
    call(app, cup, 2, 0)
    first.undo()
    first.advance()
    first.act(lambda battle: battle.call(0))
    assert winners(cup) == [0, 1, None]


def test_taking_back_is_undone_and_is_no_reroll(app):
    cup = begin(app, 8)
    cup.settle_all()
    before = winners(cup)
    assert cup.take_back(0) == 2
    cup.undo()
    assert winners(cup) == before
    cup.redo()
    assert winners(cup).count(None) == 3
    cup.settle_all()
    assert winners(cup) == before


def test_undoing_a_settlement_leaves_a_half_played_bout_as_it_was(app):
    cup = begin(app, 4)
    battle = app.library.battles.open(cup.play(0, Seat()))
    position = battle.play_out(3).scene.position
    cup.settle_all()
    before = winners(cup)
    cup.undo()
    assert (winners(cup), battle.record.position, listed(app)) == ([None] * 3, position, 1)
    cup.redo()
    assert winners(cup) == before


def test_after_a_restart_undo_takes_back_the_latest_fight(app):
    cup = begin(app, 4)
    cup.settle_all()
    app.restart()
    cup = app.library.tournaments.open(cup.id)
    cup.undo()
    assert cup.view().progress == "2 of 3 bouts fought"


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_done_each_result_is_its_battles_own(app, seed):
    luck, cup = random.Random(seed), begin(app, 6, seed=seed, options={"hit_points": "40"})
    for _ in range(40):
        bout = luck.choice(cup.bouts())
        deeds = [cup.undo, cup.redo, lambda: cup.take_back(bout.number)]  # noqa: B023
        if bout.ready:
            deeds += [lambda: cup.settle(bout.number, object())] * 6  # noqa: B023
        if bout.fights:
            battle = app.library.battles.open(luck.choice(bout.fights).battle)
            deeds += [battle.undo, battle.redo]
        luck.choice(deeds)()
        view = cup.view()
        for each in (each for each in view.bouts if each.fights):
            record = app.library.battles.open(each.fights[-1].battle).record
            assert record.opening.sides == tuple(view.names[entrant] for entrant in each.sides)
            assert each.winner == (None if record.outcome is None else each.sides[record.outcome.winner])
        assert listed(app) == sum(len(each.fights) for each in view.bouts)


def test_ratings_run_on_from_one_tournament_to_the_next_and_seed_it(app):
    first = begin(app, 2)
    call(app, first, 0, 1)
    assert [(each.name, each.rating) for each in first.view().standings] == [("B2", 1516), ("B1", 1484)]
    second = begin(app, 3, seeding=Seeding.RATED)
    assert (second.view().names, second.view().first_ratings) == (("B2", "B3", "B1"), (1516, 1500, 1484))
    assert second.view().head.name == "Mud Boxing knockout 2"
    app.library.tournaments.set_deleted(first.id, True)
    assert app.library.tournaments.names() == {second.id: "Mud Boxing knockout 2"}
    assert (second.view().first_ratings, listed(app)) == ((1500,) * 3, 0)


@pytest.mark.parametrize(
    ("count", "plan", "words"),
    [
        (1, {}, "from 2 to 128 entrants, not 1"),
        (33, {"format": Format.ROUND_ROBIN}, "from 2 to 32"),
        (2, {"options": {"hit_points": "0"}}, "hit_points"),
        (2, {"options": {"luck": "1"}}, "no option called luck"),
        (2, {"name": "x" * 81}, "longer than 80"),
    ],
)
def test_a_bad_plan_is_refused_and_saves_nothing(app, count, plan, words):
    with pytest.raises(Refused, match=words):
        begin(app, count, **plan)
    assert app.library.tournaments.views() == []


@pytest.mark.parametrize("harm", ["cut", "newer", "no entrants"])
def test_a_bad_file_never_hides_the_rest(app, harm):
    good, bad = begin(app, 2), begin(app, 2)
    file = app.path / "tournaments" / f"{bad.id}.json"
    tables = json.loads(file.read_text())
    harmed = {"newer": tables | {"claysim": {"1": {"format": 99}}}, "no entrants": tables | {"entrants": {}}}
    content = json.dumps(harmed[harm]) if harm in harmed else file.read_text()[:90]
    file.write_text(content)
    app.restart()
    assert [view.id for view in app.library.tournaments.views()] == [good.id]
    assert bad.id in str(app.library.folder.problems[0])
    assert [kept.read_text() for kept in app.path.rglob(f"*{bad.id}.json")] == [content]


def test_a_result_outlives_its_battles_file(app):
    cup = begin(app, 4)
    cup.settle_all()
    before = cup.bouts()
    (app.path / "battles" / f"{before[0].fights[0].battle}.json").write_text("{")
    app.restart()
    view = app.library.tournaments.open(cup.id).view()
    assert view.bouts == before
    assert "cannot be read" in written(tournament_post(view, Coverage.EVERYTHING, app.library.battles), PostFormat.TEXT)


class Killed(BaseException):
    pass


def test_a_kill_at_any_write_leaves_it_whole(tmp_path, monkeypatch):
    def run(path, writes):
        def write(file, content):
            if not left:
                raise Killed
            left.pop()
            real(file, content)

        left = [None] * writes
        with monkeypatch.context() as patch:
            library = Library(path)
            cup = library.tournaments.start(TournamentPlan(MUD, boxers(3)), 1)
            patch.setattr(folder, "write_atomically", write)
            try:
                cup.settle_all()
            except Killed:
                library.folder._pending.clear()
            library.folder.close()
        with Library(path) as library:
            cup = library.tournaments.open(cup.id)
            cup.settle_all()
            assert library.folder.problems == []
            return winners(cup), len(left)

    real = folder.write_atomically
    whole, spare = run(tmp_path / "whole", 100)
    assert 100 - spare >= 8
    for writes in range(100 - spare):
        assert run(tmp_path / str(writes), writes)[0] == whole


@pytest.mark.parametrize("format", PostFormat)
@pytest.mark.parametrize("coverage", Coverage)
def test_a_post_shows_names_as_typed_and_gives_credit(app, coverage, format):
    names = ["<b>Bob</b>", "鹅 & Zoë", "[b]A|l[/b]", "*a_b* `c`"]
    cup = app.library.tournaments.start(
        TournamentPlan(MUD, [boxer(name, "rage") for name in names], name="<i>Cup</i>"), 1
    )
    cup.settle_all()
    shown = AS_READ[format](written(tournament_post(cup.view(), coverage, app.library.battles), format))
    for words in (*names, "<i>Cup</i>", "is the champion", "paramite5", "Cool Paramite"):
        assert words in shown
    assert ("Status:" in shown) == (coverage == Coverage.EVERYTHING)


def test_bouts_count_for_a_sheets_record_until_they_are_taken_back(app):
    entries = [app.library.roster("mud").add(sheet) for sheet in boxers(2)]
    cup = begin(app, 2, sheet_ids=[entry.id for entry in entries])
    call(app, cup, 0, 1)
    assert [app.library.win_loss(entry.id).tally for entry in entries] == ["1 lost", "1 won"]
    cup.take_back(0)
    assert app.library.win_loss(entries[1].id).tally == ""
