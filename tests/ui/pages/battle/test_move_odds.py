import pytest

from claysim.analysis.coach import Advice
from claysim.engine.requests import Choice, Move
from claysim_ui.pages.battle.move_odds import with_odds
from claysim_ui.widgets.action_bar.bar import Question
from claysim_ui.widgets.action_bar.offers import Offer


@pytest.mark.parametrize(
    ("runs", "figures", "note"),
    [(50, ["70±14%", "45±14%"], "Too close to call"), (400, ["70±5%", "45±5%"], "")],
)
def test_simulated_moves_show_their_margin_and_whether_it_parts_them(runs, figures, note):
    moves = (Move("hit", "Hit"), Move("run", "Run"))
    question = Question("Go", [Offer(move.label, print, move=move.id) for move in moves], 1)
    advice = Advice(0.5, runs=runs, shares=(0.5, 0.5), moves={"hit": 0.7, "run": 0.45}, move_runs=runs)
    shown = with_odds(question, advice, Choice(prompt="Go", moves=moves, default="run", side=0, name="Gloop"))
    assert ([offer.figure for offer in shown.offers], shown.note, shown.default) == (figures, note, 1)
