"""Setting up a tournament."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.tournaments import Format, Seeding, TournamentPlan
from claysim.library.tournaments.bouts import fixtures_of
from claysim.library.tournaments.entry import sheets_named
from claysim.text import counted
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import TournamentRoute
from claysim_ui.dialogs.lineup.entrants import MOST_PROBLEMS, EntrantsDialog
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.dialogs.prompts import labelled
from claysim_ui.kit.buttons import Button, Toggle
from claysim_ui.kit.inputs import LineEdit, Picker
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.text import Label

_FORMATS = {
    Format.KNOCKOUT: "Knockout",
    Format.ROUND_ROBIN: "Round robin",
    Format.DOUBLE_ROUND_ROBIN: "Round robin, once from each side",
}
_SEEDINGS = {Seeding.DRAWN: "Drawn at random", Seeding.LISTED: "As listed", Seeding.RATED: "By Elo rating"}
_ABOUT_SEALS = "Readers can check the draw and every die at the end."


def ask_for_tournament(
    parent: QWidget, context: AppContext, ruleset: AnyRuleset, names: Sequence[str] = ()
) -> "NewTournament":
    dialog = NewTournament(parent, context, ruleset, names)
    dialog.open()
    return dialog


class NewTournament(EntrantsDialog):
    def __init__(self, parent: QWidget, context: AppContext, ruleset: AnyRuleset, names: Sequence[str]) -> None:
        super().__init__(parent, context, ruleset, f"{ruleset.name}: new tournament", yes="Start", width=760)
        self.name = LineEdit("Name", "Optional", own_undo=True)
        self.format, self.seeding = Picker("Format", _FORMATS), Picker("Seeding", _SEEDINGS)
        self.sealed = Toggle("Sealed dice")
        self.options = OptionsEditor(ruleset, context.settings.house_rules.get(ruleset.id))
        self.count = Label("", "quiet")
        self.footer.insertWidget(0, self.count)
        whole = Button("Add the whole roster", does=lambda: context.spawn(self._add_everyone(), self), role="link")
        who = column(row(Label("Entrants", "field"), STRETCH, whole), (self.entrants, 1), gap=6)
        seeding = framed(labelled(self.seeding))
        seal = row(
            (column(Label("Sealed dice", "field"), Label(_ABOUT_SEALS, "quiet", wrap=True), gap=2), 1), self.sealed
        )
        boxes = (labelled(self.name), labelled(self.format), seal, seeding)
        how = scrolled(framed(column(*boxes, self.options, STRETCH, gap=10, margin=(0, 12, 4, 0))))
        self.set_body((row((who, 1), (how, 1), gap=20), 1))
        self.resize(self.minimumWidth(), min(parent.window().height() - 60, self.sizeHint().height() + 200))
        self.field.textChanged.connect(self._describe)
        self.format.chosen.connect(self._describe)
        self.sealed.toggled.connect(seeding.setHidden)
        self.field.add(names)
        self.field.setFocus()
        self._describe()

    async def attempt(self) -> None:
        def start(library: Library) -> str:
            sheets, ids = sheets_named(library.roster(ruleset.id), names)
            plan = TournamentPlan(ruleset, sheets, format, seeding, name, options, ids, sealed)
            return library.tournaments.start(plan).id

        ruleset, names, name, options = self.ruleset, self.names(), self.name.text(), self.options.options()
        format, seeding, sealed = self.format.value, self.seeding.value, self.sealed.isChecked()
        try:
            started = await self.context.call(start)
        except Refused as refusal:
            raise Refused("\n".join(str(refusal).splitlines()[:MOST_PROBLEMS])) from None
        self.context.go(TournamentRoute(started))

    async def _add_everyone(self) -> None:
        ruleset = self.ruleset
        entries = await self.context.call(lambda library: library.roster(ruleset.id).entries())
        self.field.add([sheet.name for sheet in [entry.sheet for entry in entries] or ruleset.sample_sheets])

    def _describe(self) -> None:
        entrants, format = len(self.field.names), self.format.value
        parts = [counted(entrants, "entrant")]
        if entrants > format.most_entrants:
            parts.append(f"the most is {format.most_entrants}")
        elif entrants > 1:
            fixtures = fixtures_of(format, entrants)
            byes = sum(not fixture.feeders and None in fixture.pair for fixture in fixtures)
            parts.append(counted(len(fixtures) - byes, "bout"))
            if byes:
                parts.append(counted(byes, "bye"))
        self.count.setText(" · ".join(parts))
        self.problem.say("")
