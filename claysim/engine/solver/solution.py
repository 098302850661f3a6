"""The general solver's `Solution`: the chances, best moves and endings that are read from a solved graph."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from claysim.engine.odds import Endings, Solution
from claysim.engine.requests import Decision
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import keys
from claysim.engine.solver.budget import WorkBudget
from claysim.engine.solver.graph import Edges, Graph
from claysim.engine.solver.policy import Policy, components
from claysim.engine.solver.questions import Reply
from claysim.engine.solver.turns import Spread

_DRAW = 1e-12  # its worth, so that a side that cannot win plays not to lose
_NOTHING = 1e-14
_MOST_STEPS = 3_000_000  # along edges, in following the endings
_FAR_OFF = 1_000


class TurnOdds(NamedTuple):
    """The first side's chance at a point in a turn, and after each move if a choice is asked there."""

    chance: float
    moves: dict[str, float]
    best: str | Decision | None


class GeneralSolution(Solution[Any]):
    """A battle solved from its ruleset's `turn`. Making one does all the work, and may raise `Declined`."""

    def __init__(self, ruleset: AnyRuleset, start: Any, effort: float = 1) -> None:
        budget = WorkBudget(effort)
        self._ruleset, self._graph = ruleset, Graph(ruleset, start, budget)
        self._policy = Policy(self._graph.nodes, self._final_worth, budget)

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self._graph.nodes)

    @cached_property
    def decisive(self) -> bool:  # type: ignore[override]
        """Whether best play from any node ends with a winner."""
        nodes, taken = self._graph.nodes, self._policy.taken

        def successors(node: int) -> Sequence[int]:
            return range(self.size) if node == 0 else taken(node).targets if nodes[node].options else ()

        return all(self._can_end(component) for component in components(self.size, successors))

    def node_of(self, state: Any) -> int | None:
        """Return the node of a state between turns, or None if it does not follow from the one that was solved."""
        return self._graph.find(state)

    def chance(self, state: Any) -> float:
        if (outcome := self._ruleset.outcome(state)) is not None:
            return float(outcome.winner == 0)
        return _won(self._policy.worths[self._node(state)])

    def in_turn(self, node: int | None, replies: Sequence[Reply]) -> TurnOdds | None:
        """Return the odds after some replies to a node's turn, or None if one was not tried, as a ruling may be."""
        graph = self._graph
        if node is None:
            return None
        if (found := graph.turns.midturn(keys.shape_of(graph.keys[node]), graph.values(node), replies)) is None:
            return None
        chances = {reply: self._chance_of(node, spread) for reply, spread in found.moves.items()}
        if not chances:
            return TurnOdds(self._chance_of(node, found.spread), {}, None)
        best = list(chances)[self._pick(node, found.spread) if len(chances) > 1 else 0]
        assert isinstance(best, str | Decision)
        # A move that takes a number gets the figure of its best number, which is the nearest to the best of all.
        ranked = sorted(chances, key=lambda reply: -abs(chances[reply] - chances[best]))
        moves = {reply.move if isinstance(reply, Decision) else str(reply): chances[reply] for reply in ranked}
        return TurnOdds(chances[best], moves, best)

    def endings(self, state: Any) -> Endings | None:
        if (ends := self._ends(self._node(state), state.round)) is None:
            return None
        rounds: dict[int, float] = defaultdict(float)
        shares: dict[int, float] = defaultdict(float)
        for (node, round), share in ends.items():
            rounds[round] += share
            shares[node] += share
        health: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
        losses, draws = [0.0, 0.0], 0.0
        for node, share in shares.items():
            if (cards := self._cards(node, 0)) != self._cards(node, _FAR_OFF):
                return None  # a card shows a number that was merged
            if (winner := self._graph.shape(node).winner) is None:
                draws += share
            else:
                health[winner][sum(left for side, left, out in cards if side == winner and not out)] += share
            for side, _, out in cards:
                losses[side] += share * out
        won = self.chance(state)
        wins = won, max(1 - won - draws, 0.0) if health[1] else 0.0
        sides = 1 + any(fighter.side for fighter in state.fighters)  # a game of patience has one
        left = tuple(map(dict, health))
        return Endings(wins[:sides], draws, dict(sorted(rounds.items())), left[:sides], tuple(losses[:sides]))

    def _ends(self, start: int, first_round: int) -> dict[tuple[int, int], float] | None:
        """Return the chance to end at each node in each round, or None if battles run too long to follow."""
        ends: dict[tuple[int, int], float] = defaultdict(float)
        moving, steps = {(start, first_round): 1.0}, 0
        while moving:
            moved: dict[tuple[int, int], float] = defaultdict(float)
            for (node, round), share in moving.items():
                if not self._graph.nodes[node].options:
                    ends[node, round] += share
                elif share > _NOTHING:
                    spread, targets = self._policy.taken(node)
                    steps += len(targets) + 10
                    for effect, chance, target in zip(*spread, targets, strict=True):
                        moved[target, (round & effect.keeps_round) + effect.adds_rounds] += share * chance
            if steps > _MOST_STEPS:
                return None
            moving = moved
        return ends

    def _cards(self, node: int, shift: int) -> list[tuple[int, int, bool]]:
        graph = self._graph
        values = [value + shift * (place in graph.merged) for place, value in enumerate(graph.values(node))]
        state = graph.layout.join(graph.shape(node).encoded, values)
        return [(card.side, card.health, card.out) for card in self._ruleset.cards(state)]

    def _can_end(self, component: list[int]) -> bool:
        if not self._graph.nodes[component[0]].options:
            return self._graph.shape(component[0]).winner is not None
        inside = set(component)
        return not all(inside.issuperset(self._policy.taken(node).targets) for node in component)

    def _pick(self, node: int, spread: Spread) -> int:
        return self._policy.picks[self._graph.choice_node(node, spread)]

    def _chance_of(self, node: int, spread: Spread) -> float:
        if len(spread.effects) == 1 and keys.choice_at(spread.effects[0]):
            return _won(self._policy.worths[self._graph.choice_node(node, spread)])
        return _won(self._policy.worth(Edges(spread, self._graph.targets(node, spread))))

    def _node(self, state: Any) -> int:
        if (node := self._graph.find(state)) is None:
            raise LookupError("This state does not follow from the one that was solved.")
        return node

    def _final_worth(self, node: int) -> float:
        winner = self._graph.shape(node).winner
        return _DRAW if winner is None else float(winner == 0)


def _won(worth: float) -> float:
    return 0.0 if worth <= _DRAW * 1.001 else 1.0 if worth > 1 - 1e-14 else worth
