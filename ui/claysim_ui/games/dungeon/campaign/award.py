"""The summary of a fight or a find, which the referee can correct before it is awarded."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from claysim.campaigns.dungeon import awards
from claysim.campaigns.dungeon.awards import FightSummary, Portion
from claysim.campaigns.dungeon.campaign import Share
from claysim.errors import Refused
from claysim.rulesets.dungeon import slots
from claysim.rulesets.dungeon.between_fights import is_due_a_level
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import CharacterClass
from claysim.sheets import Number, Text
from claysim_ui.dialogs.prompts import Attempt, labelled
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.kit.inputs import LineEdit, Picker
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.text import Elided, Label
from claysim_ui.theme.look import look

_TWO_PRIMES = (CharacterClass.ELF, CharacterClass.HALFLING)  # the referee types their bonus
_PORTIONS = {Portion.FULL: "Full", Portion.HALF: "Half", Portion.NONE: "None"}


def open_award(parent: QWidget, model: NotebookModel, entry: str = "") -> None:
    """Open the summary of an entry in the campaign's log or, with no id, of new treasure."""

    async def load() -> None:
        summary = await model.context.call(partial(awards.summary, campaign=model.campaign, entry_id=entry))
        AwardDialog(parent, model, summary).open()

    model.context.spawn(load(), owner=parent)


def _box(name: str, text: object = "") -> LineEdit:
    box = LineEdit(name, own_undo=True)
    box.setText(str(text))
    return box


def _number(box: LineEdit, field: Number = slots.EXPERIENCE) -> int:
    try:
        return field.read(box.text().strip() or "0") or 0
    except Refused as refusal:
        raise Refused(f"{box.accessibleName()}: {refusal}") from None


class _ShareRow:
    def __init__(self, id: str, sheet: StatBlock, portion: Portion) -> None:
        self.id, self.sheet, self.note = id, sheet, Elided("", "quiet")
        self.portion = Picker(f"Share: {sheet.name}", _PORTIONS)
        self.portion.set_value(portion)
        self.experience, self.gold = _box(f"Experience: {sheet.name}"), _box(f"Gold: {sheet.name}")
        self.widgets = (Elided(sheet.name, "strong"), self.portion, self.experience, self.gold, self.note)

    def show(self, share: Share) -> None:
        self.experience.setText(str(share.experience))
        self.gold.setText(str(share.gold))
        sheet, bonus = self.sheet.but(experience=self.sheet.experience + share.experience), self.sheet.experience_bonus
        untyped = "no bonus on its sheet" if sheet.xp_bonus is None and sheet.kind in _TWO_PRIMES else ""
        notes = (f"{bonus:+}%" if bonus else untyped, f"gains level {sheet.level + 1}" if is_due_a_level(sheet) else "")
        self.note.setText(" · ".join(filter(None, notes)) if sheet.hp else "down")

    def share(self) -> Share:
        return Share(self.id, self.sheet.name, _number(self.experience), _number(self.gold))


class AwardDialog(Attempt):
    def __init__(self, parent: QWidget, model: NotebookModel, summary: FightSummary) -> None:
        entry = summary.entry
        super().__init__(parent, model.context, entry.title, yes="Correct it" if entry.shares else "Award", width=640)
        self._summary = summary
        self.no.relabel("Not now")
        self.experience = _box("For monsters" if entry.fought else "Other experience", summary.experience)
        self.gold, self.treasure = _box("Gold pieces", entry.gold), _box("Other treasure", entry.treasure)
        self.rows = [_ShareRow(id, sheet, summary.portions[id]) for id, sheet in summary.sheets.items()]
        grid = QGridLayout()
        grid.setSpacing(6)
        for at, (heading, share) in enumerate((("Who", 4), ("Share", 3), ("Experience", 3), ("Gold", 3), ("", 5))):
            grid.addWidget(Elided(heading, "field"), 0, at)
            grid.setColumnStretch(at, share)
        for line, each in enumerate(self.rows, 1):
            for at, widget in enumerate(each.widgets):
                grid.addWidget(widget, line, at)
            each.portion.chosen.connect(self._divide)
        area = scrolled(framed(column(grid, STRETCH)))
        area.setMinimumHeight(min(look.px(110), 130))
        beaten = f"Beaten: {summary.beaten or 'nobody'}. " if entry.fought else ""
        advice = Label(
            f"{beaten}Each gold piece is also 1 experience, and coins can be mixed: 500 gp, 2000 sp.",
            "quiet",
            wrap=True,
        )
        totals = row((labelled(self.experience), 1), (labelled(self.gold), 1), (labelled(self.treasure), 2))
        self.set_body(advice, totals, (area, 1))
        self._divide()
        given = {share.id: share for share in entry.shares}
        for each in self.rows if given else ():
            each.show(given.get(each.id) or Share(each.id, "", 0, 0))
        for box in (self.experience, self.gold):
            box.textEdited.connect(self._divide)
        self.gold.setFocus()
        self.gold.selectAll()
        self.grow_for(area)

    def _divide(self) -> None:
        try:
            totals = _number(self.experience), _number(self.gold, slots.HOARD)
        except Refused as refusal:
            self.problem.say(str(refusal))
            return
        self.problem.say("")
        shares = self._summary.shares(*totals, {each.id: each.portion.value for each in self.rows})
        for each, share in zip(self.rows, shares, strict=True):
            each.show(share)

    async def attempt(self) -> None:
        entry = replace(
            self._summary.entry,
            experience=_number(self.experience),
            gold=_number(self.gold, slots.HOARD),
            treasure=Text("", most=400).read(self.treasure.text()),
            shares=tuple(each.share() for each in self.rows),
        )
        edit = await self.context.call(partial(awards.award, entry=entry))
        self.context.offer_undo(f"Awarded {sum(share.experience for share in entry.shares):,} experience", edit)
