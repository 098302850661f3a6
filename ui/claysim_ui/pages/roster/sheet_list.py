"""The list of one ruleset's sheets: search, filters, order and selection."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtWidgets import QAbstractItemView, QFrame, QMenu

from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.query import Query, QueryResult
from claysim.library.rosters.search import FLAGGED, FLAGS, term_for
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import set_tip
from claysim_ui.pages.roster.sheet_model import SheetModel
from claysim_ui.pages.roster.sheet_views import SheetCards, SheetTable

_HOW = 'Words, or filters such as hd>4, #tag, party=Red and -word to leave out. Put "quotes" round a phrase.'
_Flag = QItemSelectionModel.SelectionFlag


class SheetList(QFrame):
    """A searchable list of sheets. It emits `queried`, and is then given the result to show."""

    queried = Signal()
    selected = Signal()
    entered = Signal()

    def __init__(self, context: AppContext, ruleset: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.query = Query(ruleset)
        self._context, self._filling = context, False
        self.search, self.model = SearchBox("Search the roster"), SheetModel()
        self.table, self.cards = SheetTable(self.model), SheetCards(self.model)
        self._picks = self.table.selectionModel()
        self.cards.setSelectionModel(self._picks)
        self._none_found = EmptyState("search")
        self.filters = menu_button(Button("Filter and sort", "list-filter", role="flat", bare=True), self._fill_filters)
        self.shape = Button("", "layout-grid", self._toggle_cards, role="flat", bare=True)
        set_tip(self.search, _HOW)
        self.search.textChanged.connect(lambda text: self.ask(search=text))
        self.search.left.connect(self.take_focus)
        self.search.returnPressed.connect(self.take_focus)
        self.table.horizontalHeader().sectionClicked.connect(lambda place: self._sort(self.model.columns[place].key))
        self._picks.selectionChanged.connect(self._selected)
        for view in (self.table, self.cards):
            view.entered_row.connect(self.entered)
        top = row((self.search, 1), self.filters, self.shape, gap=4)
        self.setLayout(column(top, (self.table, 1), (self.cards, 1), (self._none_found, 1), gap=4, margin=10))

    @property
    def view(self) -> QAbstractItemView:
        return self.cards if self._context.settings.cards else self.table

    @property
    def selection(self) -> list[AnyEntry]:
        """The selected sheets, in the order they were picked."""
        picked = (at for span in self._picks.selection().toList() for at in range(span.top(), span.bottom() + 1))
        return [self.model.rows[at].entry for at in dict.fromkeys(picked)]

    def ask(self, **changes: Any) -> None:
        if not self._filling:
            self.query = replace(self.query, **changes)
            self.queried.emit()

    def show_result(self, result: QueryResult) -> None:
        self._filling, self.query = True, result.query
        if self.search.text() != result.query.search:
            self.search.setText(result.query.search)
        column, scrolled = max(self._picks.currentIndex().column(), 0), self.view.verticalScrollBar().value()
        self.model.show_result(result)
        wanted = set(result.select)
        found = islice((at for at, each in enumerate(result.rows) if each.id in wanted), len(wanted))
        if places := list(found) or ([0] if result.rows else []):
            first = self.model.index(
                places[0], 0 if self.view is self.cards else min(column, len(self.model.columns) - 1)
            )
            self._picks.setCurrentIndex(first, _Flag.NoUpdate)
            self._picks.select(self._spans(places), _Flag.Select)
            self.view.verticalScrollBar().setValue(scrolled)
            self.view.scrollTo(first)
        self._filling = False
        self.search.setPlaceholderText("Search the bin" if result.query.bin else "Search")
        self.search.set_count(f"{len(result.rows):,} of {result.total:,}" if result.query.search else "")
        if result.total:
            self._none_found.say("Nobody found", result.problem or "Try fewer words.")
        else:
            self._none_found.say("No sheets", "Those that you deleted are in the bin, under the filter button.")
        self._show_view()

    def take_focus(self) -> None:
        (self.view if self.model.rows else self.search).setFocus()

    def neighbour(self) -> list[str]:
        """Return the sheet to select once the selected ones are deleted."""
        picked, rows = {entry.id for entry in self.selection}, self.model.rows
        at = max(self._picks.currentIndex().row(), 0)
        return [each.id for each in (*rows[at:], *reversed(rows[:at])) if each.id not in picked][:1]

    def _show_view(self) -> None:
        for view in (self.table, self.cards):
            view.setVisible(view is self.view and bool(self.model.rows))
        self._none_found.setHidden(bool(self.model.rows))
        self.shape.relabel(*("Show a table", "table-2") if self.view is self.cards else ("Show cards", "layout-grid"))

    def _toggle_cards(self) -> None:
        self._context.change_settings(cards=not self._context.settings.cards)
        self._picks.setCurrentIndex(self._picks.currentIndex().siblingAtColumn(0), _Flag.NoUpdate)
        self._show_view()
        self.take_focus()

    def _sort(self, key: str) -> None:
        self.ask(sort=key, descending=bool(key) and key == self.query.sort and not self.query.descending)

    def _fill_filters(self, menu: QMenu) -> None:
        result, order = self.model.result, menu.addMenu("Sort by")
        for key, label in {"": "When added", **{each.key: each.label for each in self.model.columns}}.items():
            add_action(order, label, partial(self._sort, key), checked=key == self.query.sort)
        for key, counts in result.labels.items():
            labelled = menu.addMenu(key.capitalize())
            labelled.setEnabled(bool(counts))
            for name, count in counts.items():
                add_action(labelled, f"{name}\t{count:,}", partial(self.search.setText, term_for(key, name)))
        if FLAGS in self.model.ruleset.sheet.slots():
            add_action(menu, "Those to check", partial(self.search.setText, FLAGGED))
        toggle = partial(self.ask, bin=not self.query.bin, search="")
        add_action(menu, f"The bin\t{result.binned:,}", toggle, checked=self.query.bin, enabled=result.binned > 0)

    def _spans(self, places: list[int]) -> QItemSelection:
        """Select rows as ranges, since Qt is slow with thousands of single ones."""
        spans, picked = QItemSelection(), set(places)
        firsts, lasts = ([place for place in places if place + step not in picked] for step in (-1, 1))
        for first, last in zip(firsts, lasts, strict=True):
            spans.select(self.model.index(first, 0), self.model.index(last, len(self.model.columns) - 1))
        return spans

    def _selected(self) -> None:
        if not self._filling:
            self.selected.emit()
