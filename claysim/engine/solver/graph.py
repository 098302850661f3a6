"""The graph of a battle: a node for each state that can be reached, and for each choice in mid-turn."""

from typing import Any, NamedTuple

from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import keys
from claysim.engine.solver.budget import NODE, WorkBudget
from claysim.engine.solver.replay import MergeAgain, ReplayAgain, Replayer, Shape
from claysim.engine.solver.turns import Options, Spread, TurnSpreads


class Edges(NamedTuple):
    """Where one option leads: a node for each effect of its spread."""

    spread: Spread
    targets: list[int]


class Node(NamedTuple):
    side: int  # that chooses, if there is more than one option
    options: list[Edges]  # none once the battle is over


class Graph:
    """Every node that can follow from a state between turns, which is node 0. Building it may raise `Declined`."""

    def __init__(self, ruleset: AnyRuleset, start: Any, budget: WorkBudget) -> None:
        self._replayer = Replayer(ruleset, start, budget)
        self._budget = budget
        self.layout = self._replayer.layout
        self.turns = TurnSpreads(self._replayer, budget)
        while True:
            try:
                self._explore(start)
                return
            except ReplayAgain:
                self._replayer.numbers.clear()
                self.turns = TurnSpreads(self._replayer, budget)
            except MergeAgain:
                pass

    def shape(self, node: int) -> Shape:
        return self._replayer.shapes[keys.shape_of(self.keys[node])]

    def values(self, node: int) -> list[int]:
        return keys.values_of(self.keys[node], self.layout.variables)

    def find(self, state: Any) -> int | None:
        """Return the node of a state between turns in a battle that goes on, or None if it cannot be reached."""
        encoded, values = self.layout.split(state)
        shape = self._replayer.numbers.get(Shape(encoded))
        return None if shape is None else self._index.get(self._merged_key(shape, values))

    def targets(self, node: int, spread: Spread) -> list[int]:
        """Return the node that each effect leads to, and add those that are new."""
        key, index, mask, counts = self.keys[node], self._index, self._mask, self._counts
        found = [((key & effect[0]) + effect[1]) & mask | counts for effect in spread.effects]
        return [index[each] if each in index else self._add(each) for each in found]

    def choice_node(self, node: int, spread: Spread) -> int:
        """Return the node of the one choice that a spread in this node's turn comes to. That may be the node itself."""
        [effect] = spread.effects
        return self._index.get((self.keys[node] & effect.keeps) + effect.adds, node)

    def _explore(self, start: Any) -> None:
        variables = self.layout.variables
        self.keys: list[int] = []
        self.nodes: list[Node] = []
        self.merged = {place for place, each in enumerate(variables) if each.is_count}  # variables that lost a value
        self._index: dict[int, int] = {}
        self._mask, self._counts = keys.without_counts(variables)
        self._capped = [(n, each) for n, each in enumerate(variables) if each.is_capped]
        self._replayer.merges_changed = False
        encoded, values = self.layout.split(start)
        self.merged |= {place for place, each in self._capped if each.merged(values[place] or 0) != values[place]}
        self._add(self._merged_key(self._replayer.number(Shape(encoded)), values))
        while len(self.nodes) < len(self.keys):
            self.nodes.append(self._node(len(self.nodes)))

    def _node(self, node: int) -> Node:
        key = self.keys[node]
        if choice := keys.choice_of(key):
            options = self.turns.choices[choice]
        elif self.shape(node).over:
            options = Options(0, ())
        else:
            spread = self.turns.spread(keys.shape_of(key), self.values(node))
            if self._replayer.merges_changed:
                raise MergeAgain
            # A turn that comes straight to a choice needs no second node for it.
            choice = keys.choice_at(spread.effects[0]) if len(spread.effects) == 1 else 0
            options = self.turns.choices[choice] if choice else Options(0, (spread,))
        self._budget.spend(NODE + sum(len(spread.effects) for spread in options.spreads))
        return Node(options.side, [Edges(spread, self.targets(node, spread)) for spread in options.spreads])

    def _merged_key(self, shape: int, values: list[Any]) -> int:
        pairs = zip(self.layout.variables, values, strict=True)
        return keys.key_of(shape, [variable.merged(value or 0) for variable, value in pairs])

    def _add(self, key: int) -> int:
        same = key
        if self._capped and not keys.choice_of(key) and not self._replayer.shapes[keys.shape_of(key)].over:
            values = keys.values_of(key, self.layout.variables)
            if lost := [place for place, each in self._capped if each.merged(values[place]) != values[place]]:
                self.merged.update(lost)
                same = self._merged_key(keys.shape_of(key), values)
        if same not in self._index:
            self._index[same] = len(self.keys)
            self.keys.append(same)
        self._index[key] = self._index[same]
        return self._index[key]
