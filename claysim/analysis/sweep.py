"""The first side's chance, as one or two numbers are varied."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Self

import msgspec

from claysim.analysis import simulation
from claysim.analysis.forecast import SEED
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.engine import lineup
from claysim.engine.odds import Solution
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import solution_of
from claysim.engine.steps import Opening
from claysim.errors import Refused, quoted
from claysim.sheets import Form, Number, fold_label
from claysim.text import counted

MOST_VALUES = 40  # along one axis

_RANGE = re.compile(r"([+-]?\d{1,9}) ?(?:\.\.|–|-|to) ?([+-]?\d{1,9})(?: ?(?:/|by|step) ?(\d{1,9}))?")


@dataclass(frozen=True)
class Variable:
    """A number on one fighter's sheet, an option for one fighter, or an option of the whole battle."""

    label: str
    fighter: int | None
    key: str
    on_sheet: bool
    field: Number
    now: int | None

    def suggested_range(self) -> str:
        """Return a range around its current value, as text."""
        low = max(self.field.low, 1) if self.now else self.field.low
        now = max(low, 0) if self.now is None else self.now
        step = max(now // 10, 1)
        first = now - min(4, (now - low) // step) * step
        last = first + min(8, (self.field.high - first) // step) * step
        return f"{first}..{last}" + (f" by {step}" if step > 1 else "")


@dataclass(frozen=True)
class Axis:
    variable: Variable
    values: tuple[int, ...]

    @classmethod
    def read(cls, variable: Variable, text: str) -> Self:
        """Parse `7..12`, `10..30 by 5`, or a list such as `6, 8, 12`."""
        text = " ".join(text.replace("−", "-").casefold().split())
        values: Sequence[int]
        if found := _RANGE.fullmatch(text):
            first, last = sorted((int(found[1]), int(found[2])))
            values = range(first, last + 1, max(int(found[3] or 1), 1))
        elif re.fullmatch(r"[+-]?\d{1,9}(?:[,; ]+[+-]?\d{1,9})*", text):
            values = sorted({int(value) for value in re.split(r"[,; ]+", text)})
        else:
            raise Refused(f"{variable.label}: {quoted(text)} is not a range such as 7..12, or 10..30 by 5.")
        if len(values) > MOST_VALUES:
            raise Refused(f"{variable.label}: {len(values):,} values are more than {MOST_VALUES}. Take longer steps.")
        if values[0] < variable.field.low or values[-1] > variable.field.high:
            raise Refused(f"{variable.label} goes from {variable.field.low:,} to {variable.field.high:,}.")
        return cls(variable, tuple(values))


@dataclass(frozen=True)
class SweepCell:
    chance: float | None  # None where the rules refuse the battle
    runs: int = 0
    refusal: str = ""


@dataclass(frozen=True)
class Sweep:
    side: str
    axes: tuple[Axis, ...]
    cells: dict[tuple[int, ...], SweepCell]  # by a value of each axis

    @property
    def method(self) -> str:
        runs = [cell.runs for cell in self.cells.values() if cell.chance is not None]
        if not (simulated := sorted(filter(None, runs))):
            return "Exact, under best play"
        fewest = f"{simulated[0]:,} to " if simulated[0] != simulated[-1] else ""
        each = f"{fewest}{counted(simulated[-1], 'battle')} a cell"
        return f"Simulated: {each}" if all(runs) else f"Exact, but simulated where marked ≈: {each}"


def variables(ruleset: AnyRuleset, opening: Opening) -> list[Variable]:
    """Return the numbers of a battle that can be varied, with those on sheets first."""
    entrants = [lineup.load_entrant(ruleset, stored) for stored in opening.entrants]
    found = [v for place, e in enumerate(entrants) for v in _numbers(e.sheet, e.name, place, on_sheet=True)]
    found += _numbers(msgspec.convert(opening.options, ruleset.options), "", None, on_sheet=False)
    for place, entrant in enumerate(entrants if len(entrants) > 2 else ()):
        found += (v for v in _numbers(entrant.options, entrant.name, place, on_sheet=False) if v.field.each)
    return found


def _numbers(form: Form, name: str, fighter: int | None, *, on_sheet: bool) -> Iterator[Variable]:
    for key, slot in form.slots().items():
        if isinstance(slot.field, Number) and form.shows(key):
            label = f"{name}: {form.label(key)}" if name else form.label(key)
            yield Variable(label, fighter, key, on_sheet, slot.field, getattr(form, key))


def variable_named(ruleset: AnyRuleset, opening: Opening, text: str) -> Variable:
    """Find a variable by name: `Florence.skill` for one fighter, or `poison` for the whole battle."""
    name, _, label = text.rpartition(".")
    names = [fold_label(stored.name) for stored in opening.entrants]
    if name and fold_label(name) not in names:
        raise Refused(f"A sweep names {quoted(name)}, who is not in this battle.")
    fighter = names.index(fold_label(name)) if name else None
    keys = ((ruleset.sheet.key_for(label), True), (ruleset.options.key_for(label), False))
    known = [variable for variable in variables(ruleset, opening) if variable.fighter == fighter]
    for variable in known:
        if (variable.key, variable.on_sheet) in keys:
            return variable
    offered = ", ".join(variable.key for variable in known) or "none"
    hint = "" if name else f" For a number on a sheet, write {opening.entrants[0].name}.{label}."
    raise Refused(f"{quoted(text)} is not a number that can be swept. There are: {offered}.{hint}")


def sweep(
    ruleset: AnyRuleset,
    opening: Opening,
    axes: Sequence[Axis],
    pool: ProcessPool,
    progress: Progress | None = None,
    *,
    runs: int | None = None,
    seed: int = SEED,
) -> Sweep:
    progress = progress or Progress()
    simulation.check_runs(runs)
    if not 1 <= len(axes) <= 2:
        raise Refused("A sweep varies one number or two.")
    if len({axis.variable.label for axis in axes}) < len(axes):
        raise Refused(f"Both axes vary {axes[0].variable.label}. Pick two different numbers.")
    points = list(product(*(axis.values for axis in axes)))
    varied = [axis.variable for axis in axes]
    tasks = (partial(_cell, ruleset, opening, varied, point, runs, seed) for point in points)
    cells = {}
    for number, cell in pool.run_each(tasks, progress):
        cells[points[number]] = cell
        progress.report(len(cells) / len(points))
    if all(cell.chance is None for cell in cells.values()):
        raise Refused(cells[points[0]].refusal)
    return Sweep(opening.sides[0], tuple(axes), {point: cells[point] for point in points})


def _cell(
    ruleset: AnyRuleset, opening: Opening, varied: list[Variable], point: tuple[int, ...], runs: int | None, seed: int
) -> SweepCell:
    try:
        opening = _varied(ruleset, opening, varied, point)
    except Refused as refusal:
        return SweepCell(None, refusal=str(refusal))
    state = msgspec.convert(opening.state, ruleset.state)
    if runs is None and isinstance(solution := solution_of(ruleset, state), Solution):
        return SweepCell(solution.chance(state))
    # Every cell has the same dice, so that neighbours differ by their numbers more than by their luck.
    runs = runs or simulation.affordable_runs(ruleset, opening, seed, max(ruleset.simulated_runs_of(state) // 10, 1))
    return SweepCell(simulation.play_runs(ruleset, opening.state, seed, range(runs)).wins[0] / runs, runs)


def _varied(ruleset: AnyRuleset, opening: Opening, varied: list[Variable], point: tuple[int, ...]) -> Opening:
    entrants = [lineup.load_entrant(ruleset, stored) for stored in opening.entrants]
    options = msgspec.convert(opening.options, ruleset.options)
    # The narrower is set last: one fighter's option after the battle's, and a current score after its initial one.
    pairs = sorted(zip(varied, point, strict=True), key=lambda p: (p[0].fighter is not None, bool(p[0].field.ceiling)))
    for variable, value in pairs:
        if variable.fighter is None:
            options = options.edited(variable.key, str(value))
        for place, entrant in enumerate(entrants):
            if variable.on_sheet and variable.fighter == place:
                entrants[place] = replace(entrant, sheet=_set(entrant.sheet, variable.key, value, varied, place))
            elif not variable.on_sheet and variable.fighter in (place, None):
                entrants[place] = replace(entrant, options=entrant.options.edited(variable.key, str(value)))
    stored = [lineup.store_entrant(entrant.sheet, entrant.side, entrant.options) for entrant in entrants]
    return lineup.opening(ruleset, stored, options, opening.seed)


def _set(sheet: Form, key: str, value: int, varied: list[Variable], place: int) -> Form:
    """Set a score. Its initial value, unless also swept, follows if the score was full and else only rises."""
    initial = sheet.ceilings().get(key)
    if initial is None or any((other.fighter, other.key) == (place, initial) for other in varied):
        return sheet.edited(key, str(value))
    full = getattr(sheet, key) == getattr(sheet, initial)
    return sheet.but(**{key: value, initial: value if full else max(value, getattr(sheet, initial))})
