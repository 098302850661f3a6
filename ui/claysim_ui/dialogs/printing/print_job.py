"""A print job: which sheets, in which layout, on which paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Sheet
from claysim_ui.dialogs.printing import cards, lists, sheets
from claysim_ui.dialogs.printing.fields import filled, unfilled
from claysim_ui.dialogs.printing.paper import Page, Paper


class PrintLayout(StrEnum):
    SHEETS = "Sheets"
    CARDS = "Cards"
    LIST = "List"


@dataclass(frozen=True)
class PrintJob:
    """The sheets to print and how. With no entries it is one blank page, to fill in by hand."""

    ruleset: AnyRuleset
    entries: Sequence[AnyEntry] = ()
    layout: PrintLayout = PrintLayout.SHEETS
    paper: Paper = Paper.A4
    pattern: Sheet | None = None  # the kind of sheet that a blank one is for, if not a new one

    @property
    def title(self) -> str:
        if len(self.entries) == 1:
            return str(self.entries[0].sheet.name)
        return f"{self.ruleset.name} {'' if self.entries else 'blank '}{self.layout.lower()}"

    def pages(self) -> Iterator[Page]:
        """Return the pages, each laid out only when it is needed."""
        if self.layout == PrintLayout.LIST:
            return lists.table(self.ruleset, self.entries, self.paper)
        card = self.layout == PrintLayout.CARDS
        lay_out = cards.cards if card else sheets.sheets
        if self.entries:
            return lay_out(self.ruleset, (filled(self.ruleset, each, card=card) for each in self.entries), self.paper)
        blank = unfilled(self.ruleset, self.ruleset.blank_sheet if self.pattern is None else self.pattern)
        return lay_out(self.ruleset, [blank] * (cards.TO_A_PAGE if card else 1), self.paper)
