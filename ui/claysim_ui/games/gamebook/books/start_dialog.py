"""The dialogs that start a book, and another attempt at one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from claysim.campaigns.gamebook.rules_files import FAMILIES, SERIES, built_in
from claysim.campaigns.gamebook.shelf import Shelf, ShelvedBook
from claysim.errors import Refused
from claysim.library import Library
from claysim.rulesets.gamebook import new_hero
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.sheets import fold_label
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.prompts import AskText, Attempt, labelled
from claysim_ui.games.gamebook.routes import AdventureRoute
from claysim_ui.kit.inputs import LineEdit, Picker
from claysim_ui.kit.layouts import framed
from claysim_ui.kit.text import Label

_UNNAMED = "Adventurer"
_FAMILY_NAMES = {"classic": "Classic: any Fighting Fantasy book"}


class StartDialog(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, shelf: Sequence[ShelvedBook], veteran: str = "") -> None:
        super().__init__(parent, context, "Start a book", yes="Roll the hero")
        self._on_shelf = {_title_key(each.book.title): each.id for each in shelf}
        # A book on the shelf stands in for the built-in one, since the reader may have changed its rules.
        self._offered = {
            id: rules
            for id, rules in built_in().items()
            if id in FAMILIES or _title_key(rules.title) not in self._on_shelf
        } | {each.id: each.book.rules for each in shelf}
        self.rules = Picker("Book or rules", {id: _FAMILY_NAMES.get(id, r.title) for id, r in self._offered.items()})
        self.title = LineEdit("Title", "The book's title", own_undo=True)
        self.name = LineEdit("Hero's name", _UNNAMED, own_undo=True)
        winners = {a.hero: f"{a.name}, who won {each.book.title}" for each in shelf for a in each.attempts if a.won}
        self.hero = Picker("Hero", {"": "A new hero"} | winners)
        self.hero.set_value(veteran)
        self._summary, self._name_row = Label("", "quiet", wrap=True), framed(labelled(self.name))
        hero_row = framed(labelled(self.hero))
        self.set_body(labelled(self.rules), self._summary, labelled(self.title), hero_row, self._name_row)
        hero_row.setVisible(bool(winners))
        self.rules.currentIndexChanged.connect(self._show_rules)
        self.hero.currentIndexChanged.connect(self._show_hero)
        self.title.textEdited.connect(self._recognise)
        self._suggested = ""
        self._show_rules()
        self._show_hero()
        self.title.setFocus()

    async def attempt(self) -> None:
        if not self.title.text().strip():
            self.title.setFocus()
            raise Refused("Type the book's title, or pick a book from the list.")
        rules = self._picked().edited("title", self.title.text())
        known, name, veteran = (
            self._on_shelf.get(_title_key(rules.title)),
            self.name.text().strip() or _UNNAMED,
            self.hero.value,
        )
        if known and self._offered[known].but(title=rules.title) != rules:
            raise Refused(f"{rules.title} is on the shelf already, with other rules. Give this one another title.")
        rules.blank_hero("").edited("name", name)

        def begin(library: Library) -> AdventureRoute:
            shelf = Shelf(library)
            book = known or shelf.add(rules)
            return AdventureRoute(book, shelf.begin(book, name, veteran))

        self.context.go(await self.context.call(begin))

    def _picked(self) -> BookRules:
        return self._offered[self.rules.value]

    def _show_rules(self) -> None:
        rules = self._picked()
        if self.title.text() == self._suggested:
            self._suggested = "" if self.rules.value in FAMILIES else rules.title
            self.title.setText(self._suggested)
        parts = [score.name + score.suffix() for score in new_hero.starting_scores(rules)]
        parts += [each.name for each in (*rules.companions, *rules.choices)]
        self._summary.setText(" · ".join(parts) + (f"\n{rules.credit}" if rules.credit else ""))

    def _show_hero(self) -> None:
        self._name_row.setVisible(not self.hero.value)
        self.yes.relabel("Go on" if self.hero.value else "Roll the hero")

    def _recognise(self, text: str) -> None:
        """Pick the rules of a book whose title has been typed."""
        self.problem.say("")
        titles = {_title_key(title): id for id, series in SERIES.items() for title in series}
        titles |= {_title_key(rules.title): id for id, rules in built_in().items()}
        if id := (titles | self._on_shelf).get(_title_key(text)):
            self.rules.set_value(id if id in self._offered else self._on_shelf[_title_key(built_in()[id].title)])


def _title_key(title: str) -> str:
    return fold_label(title.strip().casefold().removeprefix("the ")) or title


def ask_for_attempt(parent: QWidget, context: AppContext, book: str) -> None:
    async def begin(name: str) -> None:
        hero = await context.call(lambda library: Shelf(library).begin(book, name.strip() or _UNNAMED))
        context.go(AdventureRoute(book, hero))

    advice = "The map and your notes stay. The new hero has only what the book gives."
    AskText(parent, context, "The new hero's name", begin, yes="Roll the hero", advice=advice, hint=_UNNAMED).open()
