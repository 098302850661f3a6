"""Advice, as the action bar shows it."""

from dataclasses import replace

from claysim.analysis.coach import Advice
from claysim.analysis.forecast import percent
from claysim.analysis.side_odds import clearly_apart, margin
from claysim.engine.requests import Choice
from claysim_ui.widgets.action_bar.bar import Question

_SAME = 0.0005


def with_odds(question: Question, advice: Advice, asks: Choice) -> Question:
    """The best move becomes the one that Space takes, unless it spends something that would outlast the battle."""
    if advice.shares:
        return _with_simulated(question, advice, asks)
    moves = [offer.move for offer in question.offers]
    if not advice.best or advice.best not in moves:
        return question
    chances = {move: 1 - chance if asks.side else chance for move, chance in advice.moves.items()}
    rivals = [chances[o.move] for o in question.offers if o.move in chances and o.move != advice.best and not o.minor]
    best, usual = chances[advice.best], moves[question.default or 0]
    spends = any(move.spends for move in asks.moves if move.id == advice.best)
    taken = usual if spends else advice.best
    mark = "Best, barely" if spends and advice.as_good(usual) else "Best move"
    # A tenth of a point is shown where nothing else would say why one move is the best.
    close = not advice.runs and any(percent(rival) == percent(best) and best - rival > _SAME for rival in rivals)
    offers = [
        replace(
            offer,
            figure=percent(chances[offer.move], int(close), rough=advice.runs > 0),
            detail=mark if rivals and offer.move == advice.best else offer.detail,
        )
        if offer.move in chances
        else offer
        for offer in question.offers
    ]
    note = question.note or f"{'Simulated chance' if advice.runs else 'Chance'} to win after each move"
    return replace(question, offers=offers, default=moves.index(taken), note=note)


def _with_simulated(question: Question, advice: Advice, asks: Choice) -> Question:
    """Add figures with their margin, and say when that hides every difference. The default is left alone."""
    # A move that the stage has relabelled is not the one weighed.
    weighed = {(move.id, move.label): advice.moves[move.id] for move in asks.moves if move.id in advice.moves}
    chances = {offer.move: weighed[key] for offer in question.offers if (key := (offer.move, offer.label)) in weighed}
    if not chances:
        return question
    points = f"±{margin(advice.move_runs) * 100:.0f}"
    offers = [
        replace(offer, figure=f"{chances[offer.move] * 100:.0f}{points}%") if offer.move in chances else offer
        for offer in question.offers
    ]
    close = not clearly_apart(max(weighed.values()), min(weighed.values()), advice.move_runs)
    note = "Too close to call" if close else ""
    return replace(question, offers=offers, note=" · ".join(filter(None, (question.note, note))))
