"""The encounter builder: a party, monsters by count, and the odds."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from msgspec.structs import asdict, replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QWidget

from claysim import dice
from claysim.analysis.forecast import percent
from claysim.campaigns.dungeon import bestiary, encounters
from claysim.campaigns.dungeon.groups import WhichMonster, read_group
from claysim.campaigns.dungeon.notebook import Group
from claysim.errors import Refused
from claysim.rulesets import ruleset_named
from claysim.rulesets.dungeon import slots, starters
from claysim.sheets import Form, Text
from claysim_ui.core.background import in_processes
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.dialogs.lineup.names import NamesEntry
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.games.dungeon.campaign.rules import changes, terms_of
from claysim_ui.games.dungeon.danger_panel import DangerPanel
from claysim_ui.games.dungeon.focus import holds_focus
from claysim_ui.games.dungeon.groups import GroupLine
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.party import Party
from claysim_ui.kit.buttons import Button, Toggle
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import STRETCH, Flow, clear, column, row
from claysim_ui.kit.pinned import Pinned
from claysim_ui.kit.text import Label, ProblemLabel
from claysim_ui.widgets.forms.editor import DraftEditor
from claysim_ui.widgets.forms.inputs import Input

_NAME = Text("The encounter's name")
_STARTERS = {sheet.name: sheet for sheet in starters.BESTIARY}
_MOST_OFFERED = 16  # monsters that a name could mean


class _Details(Form, frozen=True, kw_only=True):
    gold: Annotated[int, slots.HOARD] = 0
    treasure: Annotated[str, Text("Other treasure", most=400)] = ""
    notes: Annotated[str, Text("Notes", lines=True, most=20_000)] = ""


class _Adder(NamesEntry):
    def event(self, event: QEvent) -> bool:
        # With nothing typed, undo is the page's.
        if event.type() == QEvent.Type.ShortcutOverride and not self.text():
            event.ignore()
            return False
        return super().event(event)


class Builder(QWidget):
    options: OptionsEditor

    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._context = model, model.context
        self._balancing = JobSlot(model.context, self)
        self.name, self.verdict = Input(_NAME, role="name"), DangerPanel(model)
        self.party = Party(model)
        self.lines: list[GroupLine] = []
        self._lines, self._options = column(), column()
        self.adder = _Adder("Add monsters", "Add monsters: 6 orcs, 2d4 kobolds, or a whole stat line")
        self.problem, self.answer = ProblemLabel(), Label("", "quiet", wrap=True)
        self.autopilot = Toggle("A bot plays the monsters")
        self.details, self._which = DraftEditor(_Details(), narrowest=170), Flow()
        body = column(
            *(self.party, 8),
            *(Label("Monsters", "capitals"), self._lines, self.answer, self.adder, self.problem, self._which),
            *(self.details, 4),
            row(self.autopilot, Label(self.autopilot.accessibleName()), STRETCH),
            *(self._options, STRETCH),
            margin=(0, 0, 6, 0),
        )
        self._sheet = sheet = Pinned([self.verdict], body)
        self.setLayout(column(self.name.widget, (sheet, 1), gap=12, margin=16))
        self.setFocusProxy(self.adder)
        self.name.typed.connect(self._rename)
        self.adder.returnPressed.connect(lambda: self._context.spawn(self._add(), owner=self))
        self.adder.textEdited.connect(lambda: self._ask_which(""))
        self.details.changed.connect(self._save_details)
        self.autopilot.clicked.connect(lambda on: model.edit("Autopilot", replace(model.encounter, autopilot=on)))
        model.changed.connect(self._show)

    def balance(self, monster: str = "") -> None:
        """Find a fair number of the monster named, or focused, or last. Asking again stops the search."""
        if self._balancing.running:
            self._balancing.cancel()
        elif self.lines:
            line = next((line for line in self.lines if holds_focus(line)), self.lines[-1])
            self._balancing.start(self._balance(monster or line.group.name))

    async def _balance(self, monster: str) -> None:
        model, encounter = self._model, self._model.encounter
        self._answer(f"Trying numbers of {monster}… Ask again to stop.")
        try:
            lineup = await self._context.call(
                partial(encounters.line_up, encounter=encounters.in_campaign(model.campaign, encounter))
            )
            fair = await in_processes(partial(encounters.fair_count, lineup, monster))
        finally:
            self._answer("")
        if model.encounter == encounter:
            model.edit("Make a fair fight", encounter.having(monster, fair.count))
            self._show_groups(afresh=True)
            verdict = "comes nearest to a fair fight" if fair.near else "is the nearest, but no number makes it fair"
            self._answer(f"{monster} × {fair.count} {verdict}: the party wins about {percent(fair.chance)}.")

    def _answer(self, words: str) -> None:
        self.answer.setText(words)
        self.answer.setVisible(bool(words))

    def _show(self, afresh: bool) -> None:
        encounter = self._model.encounter
        self._answer("")
        self.name.show(encounter.name, afresh=afresh)
        assert isinstance(self.name.widget, LineEdit)
        self.name.widget.setPlaceholderText(replace(encounter, name="").title)
        self.autopilot.setChecked(encounter.autopilot)
        if afresh:
            self._start_afresh()
        self._show_groups(afresh=afresh)

    def _start_afresh(self) -> None:
        model = self._model
        encounter = model.encounter
        self._ask_which("")
        self.details.start_from(_Details(gold=encounter.gold, treasure=encounter.treasure, notes=encounter.notes))
        self.adder.set_suggestions(list(model.monsters | _STARTERS))
        clear(self._options)
        self.options = OptionsEditor(ruleset_named("dungeon"), model.campaign.options_of(encounter), ("edition",))
        self.options.changed.connect(self._save_options)
        self._options.addWidget(self.options)

    def _show_groups(self, *, afresh: bool) -> None:
        groups = self._model.encounter.monsters
        while len(self.lines) > len(groups):
            line = self.lines.pop()
            if holds_focus(line):
                self.adder.setFocus()
            line.hide()
            line.deleteLater()
        while len(self.lines) < len(groups):
            line = GroupLine()
            line.recounted.connect(self._recount)
            line.balance_wanted.connect(self.balance)
            self.lines.append(line)
            self._lines.addWidget(line)
        for line, group in zip(self.lines, groups, strict=True):
            sheet = self._model.monsters.get(group.name) or _STARTERS.get(group.name)
            line.show_group(group, sheet, self._model.campaign.edition, afresh=afresh)

    def _rename(self, text: str, merge_key: object) -> None:
        self._model.edit("Rename", replace(self._model.encounter, name=" ".join(text.split())[: _NAME.most]), merge_key)

    def _recount(self, monster: str, count: int, merge_key: object = None) -> None:
        self._model.edit(f"Change {monster}", self._model.encounter.having(monster, count), merge_key)

    def _save_options(self) -> None:
        with suppress(Refused):  # the field says what is wrong
            cells, usual = terms_of(self.options.options()).cells(), terms_of(self._model.campaign.rules)
            encounter = replace(self._model.encounter, options=changes(usual, cells))
            self._model.edit("Change the rules", encounter, self.options)

    async def _add(self) -> None:
        model, text = self._model, self.adder.text().strip()
        if not text:
            return
        self.adder.clear()
        parts, face = [part for part in text.split(";") if part.strip()], dice.seeded(dice.new_seed())
        try:
            adding = partial(bestiary.add_typed, text=text, edition=model.campaign.edition, face=face)
            if typed := await self._context.call(adding, displayed=True):
                await model.load()
                parts = []
            for group in typed:
                self._add_group(group)
            while parts:
                self._add_group(read_group(parts[0], list(model.monsters), face, list(_STARTERS)))
                del parts[0]
        except WhichMonster as which:
            self.adder.setText(";".join(parts[1:]).strip())
            self._ask_which(str(which), which.groups)
        except Refused as refusal:
            self.adder.setText(";".join(parts).strip())
            self.adder.selectAll()
            self._ask_which(str(refusal))

    def _ask_which(self, question: str, groups: Sequence[Group] = ()) -> None:
        """Show a problem with the typed name, and a button for each monster that it could mean."""
        buttons = [Button(group.name, "plus", partial(self._add_group, group)) for group in groups[:_MOST_OFFERED]]
        more = f" There are {len(groups)}, so type more of it if it is not here." if len(groups) > len(buttons) else ""
        self.problem.say(question + more)
        self._which.refill(buttons)
        for button in buttons:
            button.show()
        if buttons:
            buttons[0].setFocus(Qt.FocusReason.TabFocusReason)
        lowest = buttons[0] if buttons else self.problem if question else self.adder
        if lowest is not self.adder or self.adder.hasFocus():
            QTimer.singleShot(50, lowest, partial(self._sheet.area.ensureWidgetVisible, lowest))  # once it is laid out

    def _add_group(self, group: Group) -> None:
        self.adder.setFocus()
        self._ask_which("")
        self._model.edit(f"Add {group.name}", self._model.encounter.joined_by(group))

    def _save_details(self) -> None:
        encounter = replace(self._model.encounter, **asdict(self.details.form))
        self._model.edit("Change the notes or treasure", encounter, self.details.focusWidget())
