"""Moves with details, the referee's acts, seats, cues and secrets, through a small game of tag."""

from typing import Annotated

import pytest
from msgspec import Struct

from claysim import dice
from claysim.engine.bots import play_unrecorded
from claysim.engine.cards import Card
from claysim.engine.lines import Caption, Cue, line, secret, who
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.requests import Choice, Decision, Kind, Move, Roll, Takes
from claysim.engine.ruleset import Outcome, Ruleset
from claysim.engine.spots import read_spot, spot_text
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import sample
from claysim.rulesets import RULESETS
from claysim.sheets import Form, Number, Sheet


class Runner(Struct):
    name: str
    side: int
    seat: int
    points: int = 0
    spot: tuple[float, float] = (0, 0)


class Yard(Struct):
    fighters: list[Runner]
    round: int = 1


class Prize(Form, frozen=True, kw_only=True):
    points: Annotated[int, Number("Points", high=50)] = 1


class Tag(Ruleset):
    id = name = "tag"
    sheet, options, state = Sheet, Form, Yard
    sample_sheets = tuple(Sheet(name=name) for name in ("Ann", "Bob", "Cy", "Spare"))
    sample_size, sample_bots, seat_each = 3, (1,), True

    def sides(self, entrants):
        return [0, 0, 1]

    def start(self, entrants, options):
        return Yard([Runner(entrant.name, entrant.side, seat) for seat, entrant in enumerate(entrants)])

    async def turn(self, state, table):
        runner = state.fighters[(state.round - 1) % 3]
        moves = [
            Move("run", "Run", takes=Takes(Kind.SPOT, "Where to?", "1, 1")),
            Move("bet", "Bet", takes=Takes(Kind.NUMBER, "How much?", low=1, high=6)),
        ]
        move, detail = await table.decide(moves, by=runner, prompt="Your move")
        if move == "run":
            runner.spot = read_spot(detail)
            if runner.spot[0] > 9:
                raise Refused("That is over the fence.")
            table.tell(line, who(runner), "runs", cues=(Cue("run", runner.seat, spots=(runner.spot,)),))
        else:
            table.tell(secret, line(f"bets {detail}"), line("bets"))
        await table.roll("1d6", by=runner, purpose="breath")
        throw = await table.roll("1d6", by=runner, purpose="points", routine=True, secret=True)
        runner.points += throw.total
        table.tell(secret, line("scores", captions=(Caption("scores"),), cues=(Cue("score"),)))
        state.round += 1

    def bot(self, state, choice, face):
        return Decision("run", "2, 3") if choice.seat == 1 else "run"

    def acts(self, state):
        return (
            RefereeAction("prize", "Give a prize", Prize(), (0, 1)),
            RefereeAction("luck", "Lucky dip"),
            RefereeAction("stop", "Stop", interrupts=True),
        )

    async def intervene(self, state, act, fighter, form, table):
        if act == "prize":
            state.fighters[fighter].points += form.points
        elif act == "luck":
            state.fighters[2].points += (await table.roll("1d4", by=state.fighters[2], purpose="dip")).total
        table.tell(line, f"Referee: {act}")

    def outcome(self, state):
        return next((Outcome(r.side, f"{r.name} wins") for r in state.fighters if r.points >= 20), None)

    def cards(self, state):
        def card(runner, health, **more):
            return Card(
                name=runner.name, side=runner.side, icon="", health_label="", health=health, full_health=20, **more
            )

        return tuple(card(r, r.points + 1, colour=f"#00000{r.seat}", public=card(r, 0)) for r in state.fighters)

    def dials(self, state):
        return ()


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setitem(RULESETS, "tag", Tag())
    with Library(tmp_path) as library:
        yield library


@pytest.fixture
def battle(library):
    return library.battles.start(sample(library.roster("tag")), seed=1)


def reopened(library, battle):
    return library.battles._load(battle.id)


def test_a_move_takes_its_detail_or_the_default(battle):
    assert battle.choose("run", "(3; 4.5)").scene.state.fighters[0].spot == (3, 4.5)
    battle.undo()
    assert battle.advance().scene.state.fighters[0].spot == (1, 1)


@pytest.mark.parametrize(
    ("move", "detail", "why"),
    [("run", "north", "not a spot"), ("run", "10, 0", "fence"), ("bet", "7", "from 1 to 6"), ("bet", "", "needs a")],
)
def test_a_bad_detail_changes_nothing(battle, move, detail, why):
    before = battle.view()
    with pytest.raises(Refused, match=why):
        battle.choose(move, detail)
    assert battle.view() == before
    assert battle.choose("bet", "6.0").log[0].line.spans == ("bets 6",)


@pytest.mark.parametrize("spot", [(0, 0), (-5.25, 3), (100, 0.01)])
def test_a_spot_reads_back(spot):
    assert read_spot(spot_text(spot)) == spot


def test_a_team_mate_can_be_a_bot(battle):
    view = battle.view()
    assert (view.seat_names, view.sides) == (("Ann", "Bob", "Cy"), ("Ann", "Cy"))
    assert view.seats == (Seat(), Seat(bot=True), Seat())
    assert not view.automatic
    assert battle.advance().automatic, "the roll for points is routine"
    view = battle.advance()
    assert (view.scene.asks.side, view.scene.asks.seat, view.automatic) == (0, 1, True)
    assert battle.advance().scene.state.fighters[1].spot == (2, 3)
    assert not battle.seat(1, Seat(bot=True, own_dice=True)).automatic


def test_simulated_bots_give_details():
    state = Yard([Runner("Ann", 0, 0), Runner("Bob", 0, 1), Runner("Cy", 1, 2)])
    play_unrecorded(Tag(), state, dice.seeded(1))
    assert [runner.spot for runner in state.fighters] == [(1, 1), (2, 3), (1, 1)]


def test_an_act_in_mid_turn_is_saved_and_undone(library, battle):
    asked = battle.advance().scene.asks
    view = battle.intervene("prize", 1, {"points": "5"})
    assert (view.scene.state.fighters[1].points, view.scene.asks) == (5, asked)
    battle = reopened(library, battle)
    assert battle.advance().scene.state.round == 2
    battle.undo()
    assert battle.undo().scene.state.fighters[1].points == 0


def test_an_act_may_ask_for_dice_before_the_turn_goes_on(library, battle):
    battle.seat(2, Seat(own_dice=True))
    asked = battle.advance().scene.asks
    assert battle.intervene("luck").scene.asks.purpose == "dip"
    scene = reopened(library, battle).enter("3").scene
    assert (scene.state.fighters[2].points, scene.asks) == (3, asked)


def test_an_act_rolls_the_apps_dice_at_once_and_then_asks_afresh(battle):
    scene = battle.intervene("luck").scene
    assert scene.state.fighters[2].points == scene.cast.dice[0][1].face
    assert isinstance(scene.asks, Choice)


def test_an_act_can_interrupt_the_turn_or_end_the_battle(battle):
    assert isinstance(battle.advance().scene.asks, Roll)
    assert isinstance(battle.intervene("stop").scene.asks, Choice)
    battle.advance()
    scene = battle.intervene("prize", 0, {"points": "20"}).scene
    assert (scene.outcome.text, scene.asks, scene.acts) == ("Ann wins", None, ())


@pytest.mark.parametrize(
    ("act", "fighter", "cells", "why"),
    [
        ("prize", 2, {}, "that fighter"),
        ("prize", None, {}, "cannot do"),
        ("prize", 0, {"points": "51"}, "from 0 to 50"),
        ("prize", 0, {"pints": "1"}, "no field"),
    ],
)
def test_a_wrong_act_is_refused(battle, act, fighter, cells, why):
    before = battle.view()
    with pytest.raises(Refused, match=why):
        battle.intervene(act, fighter, cells)
    assert battle.view() == before


def test_cues_come_only_when_play_goes_forward(battle):
    assert battle.advance().cues == (Cue("run", 0, spots=((1, 1),)),)
    assert battle.view().cues == battle.undo().cues == ()


def test_players_are_kept_from_secrets(library, battle):
    assert battle.choose("bet", "4").for_players().scene.asks is None
    view = battle.advance()
    assert (len(view.scene.cast.dice), len(view.cues), view.scene.colours) == (1, 1, {0: "#000000", 1: "#000002"})
    public = view.for_players()
    assert (public.scene.cast.dice, public.scene.cast.captions, public.cues, public.scene.acts) == ((), (), (), ())
    assert [card.health for card in public.scene.cards] == [0, 0, 0]
    assert [str(entry.line) for entry in reopened(library, battle).view().for_players().log] == ["bets"]
