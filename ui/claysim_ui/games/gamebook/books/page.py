"""The shelf: each book with its progress, and the attempts at the one that is picked."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu

from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.rules_files import built_in, read_rules
from claysim.campaigns.gamebook.shelf import GAMEBOOK, SHELF, Shelf, ShelvedAttempt, ShelvedBook
from claysim.library import Library
from claysim.library.changes import roster_topic
from claysim.library.rosters.roster import name_key
from claysim.rulesets.gamebook import rules_file
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.text import counted
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.games.gamebook.books.rules_dialog import RulesDialog, export_rules
from claysim_ui.games.gamebook.books.start_dialog import StartDialog, ask_for_attempt
from claysim_ui.games.gamebook.routes import AdventureRoute, BooksRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Message, add_action, ask_to_open, menu_button
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.lists import PaintedList, paint_lines
from claysim_ui.kit.paint import rounded
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Elided, Label
from claysim_ui.theme.look import look


def _about(shelved: ShelvedBook) -> str:
    return f"{shelved.book.progress} · {counted(len(shelved.book.attempts), 'attempt')}"


def _paint_book(painter: QPainter, rect: QRectF, shelved: ShelvedBook) -> None:
    book, inside = shelved.book, rect.adjusted(14, 8, -14, -look.px(18))
    won = any(attempt.won for attempt in shelved.attempts)
    paint_lines(painter, inside, book.title, _about(shelved), "Won" if won else "", "good")
    if book.rules.paragraphs:
        bar = QRectF(inside.left(), inside.bottom() + look.px(4), inside.width(), look.px(4))
        rounded(painter, bar, 2, look.colour("line"))
        bar.setWidth(bar.width() * min(book.seen / book.rules.paragraphs, 1))
        rounded(painter, bar, 2, look.colour("accent"))


def _paint_attempt(painter: QPainter, rect: QRectF, attempt: ShelvedAttempt) -> None:
    chip, token = ("Won", "good") if attempt.won else ("Under way", "focus") if attempt.playing else ("Dead", "bad")
    paint_lines(
        painter,
        rect.adjusted(12, 6, -12, -6),
        attempt.name,
        f"Attempt {attempt.number} · {attempt.standing}",
        chip,
        token,
    )


class BooksPage(Page[BooksRoute]):
    topics = (SHELF, roster_topic(GAMEBOOK))
    undo_topic = SHELF
    fits_beside = True

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Books")
        self.books = PaintedList[ShelvedBook](
            "Books", 72, lambda each: f"{each.book.title}, {_about(each)}", _paint_book
        )
        self.attempts = PaintedList[ShelvedAttempt](
            "Attempts", 54, lambda each: f"Attempt {each.number}: {each.name}, {each.standing}", _paint_attempt
        )
        self.start = Button("Start a book", "plus", self._start, role="accent")
        self.more = menu_button(Button("More", "ellipsis", bare=True), self._fill_more)
        self.play, self.again = Button("Continue", "play", self._play), Button("New attempt", "dices", self._again)
        self.rules = menu_button(Button("This book", "sliders-horizontal", bare=True), self._fill_book)
        self._title, self._none = Elided("", "heading"), Label("No hero has set out yet.", "quiet")
        details = column(
            self._title, row(self.play, self.again, STRETCH, self.rules), self._none, (self.attempts, 1), margin=12
        )
        self._halves = row((framed(column(self.books, margin=6), "card"), 1), (framed(details, "card"), 1), gap=12)
        self._shelf = framed(self._halves)
        self._empty = EmptyState("book-open")
        self._empty.say(
            "No books yet", "Start a book: name it, roll your hero, and Claysim keeps the sheet and draws the map."
        )
        self.lay_out(row(Label("Books", "title"), STRETCH, self.start, self.more), (self._shelf, 1), (self._empty, 1))
        self.books.selectionModel().currentRowChanged.connect(self._show_book)
        self.books.entered_row.connect(self._play)
        self.attempts.entered_row.connect(self._play)

    @property
    def ruleset(self) -> str:
        return GAMEBOOK

    async def enter(self, route: BooksRoute) -> None:
        await (self._load(route.select) if route.file is None else self._import(route.file))

    def arrive(self, route: BooksRoute) -> None:
        (self.books if self.books.rows else self.start).setFocus()
        if route.start:
            self._start(route.veteran)

    async def refresh(self) -> None:
        await self._load(self.books.current.id if self.books.current else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete(event) and self.books.hasFocus() and self.books.current:
            self._delete(self.books.current)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        upright = self.fit_margins() or self.width() < look.px(700)
        self._halves.setDirection(QBoxLayout.Direction.TopToBottom if upright else QBoxLayout.Direction.LeftToRight)

    async def _load(self, select: str) -> None:
        listed, labels = await self.context.call(lambda library: (Shelf(library).listed(), library.undo.labels(SHELF)))
        self.books.show_rows(listed, next((at for at, each in enumerate(listed) if each.id == select), 0))
        self._shelf.setVisible(bool(listed))
        self._empty.setHidden(bool(listed))
        self._show_book()
        self.show_undo(labels)

    def _show_book(self) -> None:
        if (shelved := self.books.current) is not None:
            attempts = shelved.attempts[::-1]
            self._title.setText(shelved.book.title)
            self.attempts.show_rows(attempts, attempts.index(shelved.latest) if attempts else 0)
            self._none.setHidden(bool(attempts))
            self.play.setEnabled(bool(attempts))

    def _start(self, veteran: str = "") -> None:
        StartDialog(self, self.context, self.books.rows, veteran).open()

    def _play(self) -> None:
        if self.books.current and self.attempts.current:
            self.context.go(AdventureRoute(self.books.current.id, self.attempts.current.hero))
        else:
            self._again()

    def _again(self) -> None:
        if self.books.current:
            ask_for_attempt(self, self.context, self.books.current.id)

    def _fill_more(self, menu: QMenu) -> None:
        blank = built_in()["classic"].but(title="", credit="", paragraphs=None, choices=())
        add_action(menu, "Make rules for a book…", lambda: RulesDialog(self, self.context, blank, self._add).open())
        kinds = f"A book's rules (*.{rules_file.ENDING})"
        add_action(
            menu,
            "Import a book's rules…",
            lambda: ask_to_open(self, "Import rules", kinds, lambda path: self.context.spawn(self._import(path))),
        )

    def _fill_book(self, menu: QMenu) -> None:
        if (shelved := self.books.current) is not None:
            rules, change = shelved.book.rules, partial(self._change_rules, shelved)
            add_action(menu, "Change the rules…", lambda: RulesDialog(self, self.context, rules, change).open())
            add_action(menu, "Export the rules…", partial(export_rules, self, self.context, rules))
            add_action(menu, "Delete the book", partial(self._delete, shelved))

    async def _import(self, path: Path) -> None:
        rules = await asyncio.to_thread(read_rules, path)
        listed = await self.context.call(lambda library: Shelf(library).listed())
        same = next((each for each in listed if name_key(each.book.title) == name_key(rules.title)), None)
        if same is None:
            await self._add(rules)
            return
        await self._load(same.id)
        if same.book.rules == rules:
            self.context.toast(f"{rules.title} is on the shelf already, with these rules.")
        else:
            self._ask_to_replace(same, rules)

    def _ask_to_replace(self, shelved: ShelvedBook, rules: BookRules) -> None:
        def add() -> None:
            asking.reject()
            self.context.spawn(self._add(rules))

        async def replace() -> None:
            await self._change_rules(shelved, rules)
            self.context.toast(f"{rules.title} now has the file's rules.")

        words = (
            f"{rules.title} is on the shelf, with other rules. If they are replaced, its map, notes and heroes stay."
        )
        asking = Message(self, "Replace the book's rules?", words, yes="Replace", no="Cancel")
        asking.footer.insertWidget(0, Button("Keep both", does=add))
        asking.accepted.connect(lambda: self.context.spawn(replace()))
        asking.yes.setFocus()
        asking.open()

    async def _add(self, rules: BookRules) -> None:
        await self._load(await self.context.call(lambda library: Shelf(library).add(rules), displayed=True))

    async def _change_rules(self, shelved: ShelvedBook, rules: BookRules) -> None:
        def change(library: Library) -> None:
            if shelved.attempts:
                Adventure(library, shelved.id, shelved.latest.hero).change_rules(rules, SHELF)
            else:
                book = (shelf := Shelf(library)).book(shelved.id)
                shelf.change("Change the rules", shelved.id, book, book.but(rules=rules), SHELF)

        await self.context.call(change)

    def _delete(self, shelved: ShelvedBook) -> None:
        async def delete() -> None:
            edit = await self.context.call(lambda library: Shelf(library).delete(shelved.id))
            self.context.offer_undo(f"Deleted {shelved.book.title}. Its heroes stay in the roster.", edit)

        self.context.spawn(delete())
