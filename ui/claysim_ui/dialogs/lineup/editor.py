"""Both sides of a battle and its options."""

from collections.abc import Awaitable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.engine.capabilities import Uncontested
from claysim.engine.ruleset import AnyRuleset, supports
from claysim.engine.wording import wording
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup, line_up
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.lineup.names import NamesEntry
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Label


async def known_names(context: AppContext, ruleset: AnyRuleset) -> list[str]:
    """The roster's names, and those of the samples."""
    entries = await context.call(lambda library: library.roster(ruleset.id).entries())
    sheets = (*ruleset.sample_sheets, *(entry.sheet for entry in entries))
    return list({name.casefold(): name for sheet in sheets for name in (*sheet.parties, sheet.name)}.values())


async def offer_own_options(options: OptionsEditor, lineup: Awaitable[Lineup]) -> None:
    """Let each opponent in a line-up be given options, once it can be read."""
    try:
        found = await lineup
    except Refused:
        return
    options.set_fighters([name for name, each in zip(found.names, found.entries, strict=True) if each.side])


class LineupEditor(QWidget):
    changed = Signal()

    def __init__(self, context: AppContext, ruleset: AnyRuleset, names: Sequence[str] = ()) -> None:
        """`names` are dealt to the sides as the ruleset would deal them."""
        super().__init__()
        self._context, self.ruleset = context, ruleset
        hints = (
            wording(ruleset).names_hint,
            "A name from the roster" + (f", or {ruleset.typed_example}" if ruleset.typed_example else ""),
        )
        self._prompts = wording(ruleset).side_prompts
        self.sides = [NamesEntry(prompt, hint) for prompt, hint in zip(self._prompts, hints, strict=False)]
        self.options = OptionsEditor(ruleset, context.settings.house_rules.get(ruleset.id))
        sides = ruleset.sides(len(names)) if names else []
        dealt = [(name, 0 if ruleset.seat_each else min(side, 1)) for name, side in zip(names, sides, strict=True)]
        layout = column(gap=4)
        for place, (prompt, entry) in enumerate(zip(self._prompts, self.sides, strict=True)):
            entry.setText("; ".join(name for name, side in dealt if side == place))
            entry.textChanged.connect(self._retyped)
            lister = Button(f"{prompt}: pick from the roster", "chevron-down", entry.list_all, bare=True)
            layout.addLayout(column(Label(prompt, "field"), row((entry, 1), lister), 4, gap=4))
        layout.addWidget(self.options)
        self.setLayout(layout)
        self.options.changed.connect(self.changed)
        self.setFocusProxy(next((entry for entry in self.sides if not entry.text()), self.sides[-1]))
        context.spawn(self.load_names(), owner=self)

    async def load_names(self) -> None:
        names = await known_names(self._context, self.ruleset)
        for entry in self.sides:
            entry.set_suggestions(names)
        await offer_own_options(self.options, self._lineup({}))

    async def lineup(self) -> Lineup:
        """Raises `Refused`, with what is wrong."""
        may_be_empty = supports(self.ruleset, Uncontested)
        for prompt, entry in zip(self._prompts, self.sides, strict=True):
            # With no second side, the ruleset deals the names to sides, as in a free-for-all.
            dealt = entry is not self.sides[0] and (self.ruleset.seat_each or len(self.sides[0].names) > 1)
            if not (entry.names or may_be_empty or dealt):
                raise Refused(f"{prompt}: type a name, or pick one from the roster.")
        return await self._lineup(self.options.options())

    def _lineup(self, options: dict[str, str]) -> Awaitable[Lineup]:
        ruleset, first = self.ruleset.id, self.sides[0].names
        second = [name for entry in self.sides[1:] for name in entry.names]
        return self._context.call(lambda library: line_up(library.roster(ruleset), first, second, options))

    def _retyped(self) -> None:
        self._context.spawn(offer_own_options(self.options, self._lineup({})), owner=self)
        self.changed.emit()
