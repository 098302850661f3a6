"""Policy iteration, which solves positions that play can return to, as it can with a healing spell."""

import numpy as np

from claysim.rulesets.gamebook.odds.columns import WinColumn

# Each lap loses a tiny chance, so that looping for ever is worth nothing and the equations have one solution.
_DISCOUNT = 1 - 1e-14
_MOST_TRIES = 200


def solve_cycle(component: list[WinColumn], full: int) -> None:
    first = {column: number * full for number, column in enumerate(component)}
    size, widest = len(component) * full, max(len(column.branches) for column in component)
    # For the nth move from each column and health: what it gains outside the component, and where it leads inside.
    gains, leads = np.zeros((widest, size)), np.zeros((widest, size, size))
    for column in component:
        healths = np.arange(column.floor + 1, full + 1)
        rows = first[column] + healths - 1
        for number, branch in enumerate(column.branches):
            for chance, change, other in branch.paths:
                after = np.minimum(healths + change, full)
                if other in first:
                    alive = after > 0
                    leads[number, rows[alive], first[other] + after[alive] - 1] += chance * _DISCOUNT
                else:
                    gains[number, rows] += chance * np.frombuffer(other.wins)[after]
    every, picks = np.arange(size), np.zeros(size, dtype=np.intp)
    for _ in range(_MOST_TRIES):
        wins = np.linalg.solve(np.eye(size) - leads[picks, every], gains[picks, every])
        worths = gains + leads @ wins
        better = worths.max(axis=0) > worths[picks, every] * (1 + 1e-13) + 1e-30
        if not better.any():
            break
        picks = np.where(better, worths.argmax(axis=0), picks)
    for column, start in first.items():
        np.frombuffer(column.wins)[1 : full + 1] = wins[start : start + full].clip(0, 1)
