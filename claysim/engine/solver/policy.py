"""Best play on a battle's graph. The first side makes its chance to win as large as it can, and the second as small."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import mul

from claysim.engine.solver.budget import WorkBudget
from claysim.engine.solver.graph import Edges, Node

# The default move is kept unless another is better by this share, which is far above any error of rounding.
_BETTER = 1e-10


def components(size: int, successors: Callable[[int], Iterable[int]]) -> Iterator[list[int]]:
    """Yield the strongly connected components that node 0 reaches, each after all that it leads to (Tarjan)."""
    low, stack = [0] * size, [0]
    low[0] = 1
    path = [(0, 1, iter(successors(0)))]
    while path:
        node, height, rest = path[-1]
        for other in rest:
            if not low[other]:
                stack.append(other)
                low[other] = len(stack)
                path.append((other, len(stack), iter(successors(other))))
                break
            if low[other] < low[node]:
                low[node] = low[other]
        else:
            path.pop()
            if low[node] < height:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])
                continue
            component = stack[height - 1 :]
            del stack[height - 1 :]
            for member in component:
                low[member] = size + 1
            yield component


class Policy:
    """The best option at each node, and each node's worth. A battle that never ends is worth 0."""

    def __init__(self, nodes: Sequence[Node], final_worth: Callable[[int], float], budget: WorkBudget) -> None:
        self.worths = [0.0] * len(nodes)
        self.picks = [0] * len(nodes)
        self._nodes, self._budget = nodes, budget
        for component in components(len(nodes), lambda n: chain(*[edges.targets for edges in nodes[n].options])):
            if len(component) > 1:
                self._solve_loop(component)
            elif nodes[component[0]].options:
                self._solve_node(component[0])
            else:
                self.worths[component[0]] = final_worth(component[0])

    def worth(self, edges: Edges) -> float:
        total: float = sum(map(mul, edges.spread.chances, map(self.worths.__getitem__, edges.targets)))
        return total

    def taken(self, node: int) -> Edges:
        return self._nodes[node].options[self.picks[node]]

    def _solve_node(self, node: int) -> None:
        worths = []
        for edges in self._nodes[node].options:
            worth = self.worth(edges)
            if worth and node in edges.targets:
                pairs = zip(edges.spread.chances, edges.targets, strict=True)
                worth /= sum([chance for chance, target in pairs if target != node])
            worths.append(worth)
        self._improve(node, worths)
        self.worths[node] = worths[self.picks[node]]

    def _improve(self, node: int, worths: list[float]) -> bool:
        best = min(worths) if self._nodes[node].side else max(worths)
        if better := abs(best - worths[self.picks[node]]) > best * _BETTER:
            self.picks[node] = worths.index(best)
        return better

    def _solve_loop(self, members: list[int]) -> None:
        """Improve the first side's picks, each time against the second side's best reply (Hoffman and Karp)."""
        choosing = [node for node in members if len(self._nodes[node].options) > 1]

        def improved(side: int) -> bool:
            changed = False
            for node in choosing:
                if self._nodes[node].side == side:
                    self._budget.spend(sum(len(edges.targets) for edges in self._nodes[node].options))
                    changed |= self._improve(node, list(map(self.worth, self._nodes[node].options)))
            return changed

        while True:
            if any(self._nodes[node].side for node in choosing):
                self._stall(members)
            self._evaluate(members)
            while improved(1):
                self._evaluate(members)
            if not improved(0):
                return

    def _stall(self, members: list[int]) -> None:
        """Make the second side stay in a loop wherever it can do so for ever. No one step would show that to gain."""
        inside, size = set(members), 0
        while size != len(inside):
            size = len(inside)
            self._budget.spend(size)
            picks = {}
            for node in list(inside):
                side, options = self._nodes[node]
                open_to = range(len(options)) if side else (self.picks[node],)
                picks[node] = next((pick for pick in open_to if inside.issuperset(options[pick].targets)), -1)
                if picks[node] < 0:
                    inside.remove(node)
        for node in inside:
            self.picks[node] = picks[node]

    def _evaluate(self, members: list[int]) -> None:
        """Solve a loop's worths under the present picks, by taking its nodes out one at a time."""
        rows: dict[int, dict[int, float]] = {node: defaultdict(float) for node in members}
        sources: dict[int, set[int]] = {node: set() for node in members}
        gains, leaves = dict.fromkeys(members, 0.0), dict.fromkeys(members, 0.0)
        for node in members:
            spread, targets = self.taken(node)
            for chance, target in zip(spread.chances, targets, strict=True):
                if target in rows:
                    rows[node][target] += chance
                    sources[target].add(node)
                else:
                    gains[node] += chance * self.worths[target]
                    leaves[node] += chance
        order = sorted(members, key=lambda node: (len(sources[node]) * len(rows[node]), -node))
        for node in order:
            row = rows[node]
            row.pop(node, None)
            sources[node].discard(node)
            # Adding up what leaves, where one might subtract what stays, loses no precision.
            total = leaves[node] + sum(row.values())
            gains[node], leaves[node] = (gains[node] / total, leaves[node] / total) if total else (0.0, 1.0)
            self._budget.spend(1 + len(sources[node]) * len(row) // 8)
            for target in row:
                row[target] /= total or 1.0
                sources[target].discard(node)
                sources[target] |= sources[node]
            for source in sources[node]:
                theirs = rows[source]
                share = theirs.pop(node)
                gains[source] += share * gains[node]
                leaves[source] += share * leaves[node]
                for target, chance in row.items():
                    theirs[target] += share * chance
        for node in reversed(order):
            self.worths[node] = gains[node] + sum(chance * self.worths[to] for to, chance in rows[node].items())
