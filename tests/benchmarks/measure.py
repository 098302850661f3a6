"""Timing two things side by side."""

import gc
import importlib
import sys
import time
from dataclasses import dataclass

MEGABYTES = "MB"  # for a figure given in bytes


@dataclass(frozen=True)
class Figure:
    """Seconds for ours and for theirs, with a target of so many times `faster`, or `within` so many times as long."""

    what: str
    against: str
    ours: float
    theirs: float
    faster: float | None = None
    within: float | None = None
    unit: str = "s"

    @property
    def met(self):
        if self.faster is not None:
            return self.theirs / self.ours >= self.faster
        return self.within is None or self.ours / self.theirs <= self.within

    def __str__(self):
        if self.faster is not None:
            ratio, target = f"{_round(self.theirs / self.ours)}× as fast", f"at least {self.faster:g}×"
        else:
            ratio = f"{_round(self.ours / self.theirs)}× as {'long' if self.unit == 's' else 'much'}"
            target = "none" if self.within is None else f"at most {self.within:g}×"
        cells = (
            self.what,
            self.against,
            *map(_time if self.unit == "s" else _size, (self.ours, self.theirs)),
            ratio,
            target,
        )
        return f"| {' | '.join(cells)}{'' if self.met else ', **missed**'} |"


def side_by_side(*works, tries=5, before=lambda: None, clock=time.perf_counter):
    """The best time of each. They take turns, so that a busy spell of the machine falls on all alike."""
    times = [[] for _ in works]
    for _ in range(tries):
        for work, taken in zip(works, times, strict=True):
            gc.collect()
            before()
            began = clock()
            work()
            taken.append(clock() - began)
    return [min(taken) for taken in times]


def _round(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _size(size):
    return f"{_round(size / 2**20)} MB"


def _time(seconds):
    return f"{_round(seconds)} s" if seconds >= 1 else f"{_round(seconds * 1000)} ms"


def print_group(group):
    """Print one module's rows, and exit with 1 if any misses its target."""
    missed = False
    for figure in importlib.import_module(f"tests.benchmarks.{group}").figures():
        print(figure, flush=True)
        missed |= not figure.met
    sys.exit(missed)
