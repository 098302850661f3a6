"""The panels that make an adventurer's sheet a character sheet, and the fields of optional rules."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from claysim.campaigns.dungeon import campaigns
from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.dungeon import figures, slots, tables
from claysim.rulesets.dungeon.between_fights import written_slots
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.sheets import BadFields, Form
from claysim_ui.core.context import AppContext
from claysim_ui.games.dungeon.stat_tiles import Stat, StatTiles
from claysim_ui.kit.layouts import Tiles, column
from claysim_ui.kit.paint import CENTRE, painting, rounded, write
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD, CAPITALS, MEDIUM, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS
from claysim_ui.widgets.forms.cells import ValueCell
from claysim_ui.widgets.forms.editor import FormEditor
from claysim_ui.widgets.sheet_panel import SheetPanel

_LINE, _MARGIN = 26, 10


class _ToHit(QWidget):
    """The d20 that each weapon needs against each armour class."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Mapping[str, Sequence[int]] = {}
        self.setAccessibleName("To hit armour classes 9 to 0")

    def show_rows(self, rows: Mapping[str, Sequence[int]]) -> None:
        self.rows = rows
        self.setAccessibleDescription("\n".join(f"{name}: {' '.join(map(str, needs))}" for name, needs in rows.items()))
        set_tip(self, self.accessibleDescription())
        self.setFixedHeight(look.px(_LINE * (len(rows) + 1) + 2 * _MARGIN))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        px, inside = look.px, QRectF(self.rect()).adjusted(look.px(16), look.px(_MARGIN), -look.px(8), 0)
        each = min(inside.width() * 0.07, px(44))
        names = inside.width() - each * len(figures.ARMOURS)
        with painting(self) as painter:
            rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("raised"))
            for line, (name, needs) in enumerate((("TO HIT AC", figures.ARMOURS), *self.rows.items())):
                top, ink = inside.y() + line * px(_LINE), look.colour("text" if line else "quiet")
                font = look.font(13, MEDIUM) if line else look.font(CAPITALS, SEMIBOLD)
                write(painter, QRectF(inside.x(), top, names, px(_LINE)), name, font, ink)
                for at, figure in enumerate(needs):
                    cell = QRectF(inside.x() + names + at * each, top, each, px(_LINE))
                    write(painter, cell, str(figure), look.font(13, BOLD if line else MEDIUM), ink, CENTRE)


class CharacterPanel(SheetPanel):
    """An adventurer's abilities, saving throws and rolls to hit."""

    owns = slots.ABILITIES

    def __init__(self) -> None:
        super().__init__()
        self.cells = {key: ValueCell(StatBlock.slots()[key]) for key in self.owns}
        self.saves, self.to_hit, scores = StatTiles("Saving throws"), _ToHit(), Tiles(104, gap=10, most=6)
        scores.set_widgets(self.cells.values())
        for cell in self.cells.values():
            cell.edited.connect(self.edited)
        self.setLayout(column(scores, self.saves, self.to_hit, gap=10))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        sheet: StatBlock = entry.sheet
        self.setHidden(sheet.is_monster)
        if sheet.is_monster:
            return
        for cell in self.cells.values():
            cell.show_form(sheet, afresh=afresh)
        saves = [
            Stat(str(needs), name, f"{tables.chance(needs):.0%}")
            for name, needs in figures.saving_throws(sheet).items()
        ]
        towards = "" if sheet.next_level is None else f" · {sheet.experience:,} of {sheet.next_level:,} XP"
        towards += f" · spells {written_slots(sheet)}" if sheet.spell_slots else ""
        self.saves.show_figures(
            "Saving throws", saves, f"{sheet.kind.capitalize()} {sheet.level} · THAC0 {sheet.base_thac0}{towards}"
        )
        self.to_hit.show_rows(figures.to_hit(sheet))

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        if key in self.cells:
            self.cells[key].show_problem("" if bad is None else "; ".join(bad.problems.values()))


class _OptionalFields(Form, frozen=True, kw_only=True):
    deck: Annotated[int | None, StatBlock.slots()["deck"].field] = None
    helm: Annotated[bool, StatBlock.slots()["helm"].field] = False


class OptionalRulesPanel(SheetPanel):
    """The home deck and the Helm of Vision, each shown only while some campaign plays with its rule."""

    owns, below = ("deck", "helm"), True

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._rules, self._sheet = context, set[str](), StatBlock(name="")
        self.form = FormEditor(_OptionalFields)
        self.form.edited.connect(self.edited)
        self.setLayout(column(self.form))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._sheet = entry.sheet
        self._show(afresh=afresh)

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        self.form.show_validation(key, bad)

    def showEvent(self, event: QShowEvent) -> None:
        self._context.spawn(self._load_rules(), owner=self)

    async def _load_rules(self) -> None:
        self._rules = await self._context.call(campaigns.rules_switched_on)
        self._show(afresh=False)

    def _show(self, *, afresh: bool) -> None:
        sheet = self._sheet
        applies = {
            "deck": "gravity" in self._rules,
            "helm": "helm" in self._rules and sheet.kind in tables.HELM_WEARERS,
        }
        shown = [key for key, on in applies.items() if on]
        self.form.show_form(_OptionalFields(deck=sheet.deck, helm=sheet.helm), afresh=afresh, only=shown)
