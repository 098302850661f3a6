"""Setting up an experiment for one ruleset."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.analysis.forecast import SEED, forecast, forecast_events, known_unsolved
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.ranking import rank, study_named
from claysim.analysis.simulation import MOST_RUNS
from claysim.analysis.sweep import sweep, variables
from claysim.engine.capabilities import Uncontested
from claysim.engine.ruleset import AnyRuleset, supports
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup
from claysim.library.battles.views import title
from claysim.library.transfer.lab_csv import Finding
from claysim.sheets import Number
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.lineup.editor import LineupEditor
from claysim_ui.dialogs.lineup.options import describe_options
from claysim_ui.dialogs.prompts import labelled
from claysim_ui.kit.buttons import Choices
from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.text import Label, set_tip
from claysim_ui.pages.lab.axes import AxisEditor

ODDS, SWEEP = "odds", "sweep"  # any other question is the id of a study, after a colon

_RUNS = Number("Simulations", low=1, high=MOST_RUNS, blank="As needed")
_SEED = Number("Seed", high=999_999_999, blank=str(SEED))


@dataclass(frozen=True)
class Experiment:
    title: str
    setting: str  # the options that it is run under
    run: Callable[[ProcessPool, Progress], Finding]
    solved: bool = False
    warning: str = ""


class ExperimentEditor(QWidget):
    changed = Signal()

    def __init__(self, context: AppContext, ruleset: AnyRuleset) -> None:
        super().__init__()
        self.ruleset, self._context = ruleset, context
        self._contested = not supports(ruleset, Uncontested)
        questions = ({ODDS: "Odds", SWEEP: "Sweep"} if self._contested else {ODDS: "Forecast"}) | {
            f":{study.id}": study.id.capitalize() for study in ruleset.studies
        }
        self.question = Choices("What to find out", questions)
        self.question.set_value(ODDS)
        samples = ruleset.sample_sheets[: 2 if self._contested else ruleset.sample_size]
        self.fighters = LineupEditor(context, ruleset, [sheet.name for sheet in samples])
        self.axes = (AxisEditor("Across", 0), AxisEditor("Down", 1, optional=True))
        self.runs = LineEdit(_RUNS.label, "Only if needed", own_undo=True)
        self.seed = LineEdit(_SEED.label, _SEED.blank, own_undo=True)
        set_tip(self.runs, "How many battles to simulate, for each cell or pairing. A number forces a simulation.")
        set_tip(self.seed, "The same seed gives the same dice")
        self._axes, self._method = framed(column(*self.axes, gap=8)), Label("", "quiet", wrap=True)
        numbers = row((labelled(self.runs), 3), (labelled(self.seed), 2))
        self.setLayout(column(self.question, self._method, self.fighters, self._axes, numbers, STRETCH, gap=10))
        self.setFocusProxy(self.fighters)
        self._axes.hide()
        if len(questions) == 1:
            self.question.hide()
        self._method.hide()
        self.question.chosen.connect(self._show_question)
        self.fighters.changed.connect(self._retyped)

    async def experiment(self) -> Experiment:
        """Raises `Refused`, with what is wrong."""
        ruleset, question = self.ruleset, self.question.value
        runs, seed = _read(self.runs, _RUNS), _read(self.seed, _SEED)
        how: dict[str, Any] = {"runs": runs, "seed": SEED if seed is None else seed}
        if question not in (ODDS, SWEEP):
            study = study_named(ruleset, question.removeprefix(":"))
            return Experiment(study.title, study.method, partial(rank, ruleset, study, **how))
        lineup = await self.fighters.lineup()
        opening, setting = lineup.opening(SEED), describe_options(ruleset.options, lineup.options)
        if not self._contested:
            ahead = partial(forecast_events, ruleset, opening, **how)
            return Experiment(title(opening, ruleset), setting, ahead, solved=runs is None)
        unsolved = known_unsolved(ruleset, opening) if runs is None else None
        solved, warning = runs is None and not unsolved, f"{unsolved}, so it is simulated" if unsolved else ""
        if question == ODDS:
            return Experiment(title(opening), setting, partial(forecast, ruleset, opening, **how), solved, warning)
        self._offer_variables(lineup)
        axes = [axis for editor in self.axes if (axis := editor.axis()) is not None]
        return Experiment(title(opening), setting, partial(sweep, ruleset, opening, axes, **how), solved, warning)

    def _show_question(self, question: str) -> None:
        methods = {f":{study.id}": f"{study.title}. {study.method}" for study in self.ruleset.studies}
        self._method.setText(methods.get(question, ""))
        self._method.setVisible(question in methods)
        self.setFocusProxy(self.runs if question in methods else self.fighters)
        if question in methods and any(widget.hasFocus() for widget in self.fighters.findChildren(QWidget)):
            self.setFocus()
        self.fighters.setVisible(question not in methods)
        self._axes.setVisible(question == SWEEP)
        self._retyped()

    def _retyped(self) -> None:
        async def follow() -> None:
            with suppress(Refused):  # a name that is half typed
                self._offer_variables(await self.fighters.lineup())

        if self.question.value == SWEEP:
            self._context.spawn(follow())
        self.changed.emit()

    def _offer_variables(self, lineup: Lineup) -> None:
        found = variables(self.ruleset, lineup.opening(SEED))
        for editor in self.axes:
            editor.offer(found)


def _read(entry: LineEdit, field: Number) -> int | None:
    set_wrong(entry, False)
    try:
        return field.read(entry.text().replace(",", ""))
    except Refused as refusal:
        set_wrong(entry, True)
        raise Refused(f"{field.label}: {refusal}.") from None
