"""The solver's table: the chance to win from each position that a fight can reach, at every health of the hero."""

from array import array
from collections.abc import Iterator

from claysim.rulesets.gamebook.odds.columns import Branch, WinColumn, column_bytes
from claysim.rulesets.gamebook.odds.positions import FightSetup, Position
from claysim.rulesets.gamebook.odds.turns import Turns


class WinTable:
    """The solved columns of one fight setup. It solves more as it is asked about new positions."""

    def __init__(self, setup: FightSetup) -> None:
        self.turns = Turns(setup)
        self.full = setup.full_health
        self._columns: dict[Position, WinColumn] = {}
        self._blank = array("d", [0]) * (3 * self.full + 1)

    @property
    def bytes(self) -> int:
        return len(self._columns) * column_bytes(self.full)

    def __contains__(self, pos: Position) -> bool:
        return pos in self._columns

    def column(self, pos: Position) -> WinColumn:
        column = self._columns.get(pos)
        if column is None:
            column = self._columns[pos] = WinColumn(pos, self._blank[:])
            try:
                for component in self._components(column):
                    self._solve(component)
            except BaseException:
                self._columns = {}  # half a table would give wrong answers
                raise
        return column

    def _components(self, root: WinColumn) -> Iterator[list[WinColumn]]:
        """Yield the strongly connected components, each after all that it leads to, by a path-based search."""
        unsolved: list[WinColumn] = []
        starts: list[int] = []
        trail = [(root, iter([root]))]
        while trail:
            for column in trail[-1][1]:
                if column.order is None:
                    column.order = len(unsolved)
                    starts.append(column.order)
                    unsolved.append(column)
                    trail.append((column, iter(self._expand(column))))
                    break
                while 0 <= column.order < starts[-1]:
                    starts.pop()
            else:
                if starts and trail[-1][0].order == starts[-1]:
                    start = starts.pop()
                    component, unsolved[start:] = unsolved[start:], []
                    yield component
                    for column in component:
                        column.order = -1
                trail.pop()

    def _expand(self, column: WinColumn) -> list[WinColumn]:
        """List a column's moves, and return the unsolved columns that they lead to."""
        turns, pos, full, columns = self.turns, column.pos, self.full, self._columns
        facing = turns.facing(pos)
        column.floor = floor = min(turns.floor(pos, facing), full)
        if (worth := turns.worth(pos, facing)) is not None:
            column.wins[floor + 1 : full + 1] = array("d", [worth]) * (full - floor)
            return []
        onward = []
        for option in turns.options(pos, facing) if floor < full else ():
            paths, stays = [], 0.0
            for chance, change, there in option.paths:
                if (other := columns.get(there)) is None:
                    other = columns[there] = WinColumn(there, self._blank[:])
                if other is column and not change:
                    stays += chance
                    continue
                paths.append((chance, -full if change < -full else full if change > full else change, other))
                if other.order != -1:
                    onward.append(other)
            if stays:
                paths = [(chance / (1 - stays), change, other) for chance, change, other in paths]
            column.branches.append(Branch(option.move, paths, stays, option.preference, option.takes_round))
        return onward

    def _solve(self, component: list[WinColumn]) -> None:
        full = self.full
        if component[0].branches:
            if (ordered := _in_order(component)) is not None:
                _fill_upwards(ordered, full)
            else:
                from claysim.rulesets.gamebook.odds.cycles import solve_cycle  # numpy is slow to import

                solve_cycle(component, full)
        for column in component:
            column.wins[full + 1 : 2 * full + 1] = column.wins[full : full + 1] * full


def _in_order(component: list[WinColumn]) -> list[WinColumn] | None:
    """Sort columns so that each needs only earlier ones or lower healths. Return None if play can loop."""
    needs: dict[WinColumn, set[WinColumn]] = {column: set() for column in component}
    for column in component:
        for branch in column.branches:
            for _, change, other in branch.paths:
                if change >= 0 and other.order != -1:
                    if change:
                        return None
                    needs[column].add(other)
    if len(component) == 1:
        return component
    ordered: list[WinColumn] = []
    while ready := [column for column, needed in needs.items() if needed.isdisjoint(needs)]:
        ordered += ready
        for column in ready:
            del needs[column]
    return None if needs else ordered


def _fill_upwards(component: list[WinColumn], full: int) -> None:
    """Fill in the columns from the lowest health up. Solving spends most of its time here."""
    plans = [
        (
            c.floor,
            c.wins,
            [[(chance, change, other.wins) for chance, change, other in branch.paths] for branch in c.branches],
        )
        for c in component
    ]
    for health in range(1, full + 1):
        for floor, wins, branches in plans:
            if health > floor:
                best = 0.0
                for paths in branches:
                    worth = 0.0
                    for chance, change, onward in paths:
                        worth += chance * onward[health + change]
                    if worth > best:
                        best = worth
                wins[health] = best
