"""The reader's books: listing, adding and saving them, and starting attempts."""

from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2s
from typing import Self

from claysim.campaigns.gamebook.book import NOTES, AttemptPhase, Book, BookAttempt
from claysim.campaigns.gamebook.mapping import MapEditor, with_trail
from claysim.campaigns.gamebook.rules_files import built_in
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.campaign_files import CampaignFiles
from claysim.library.changes import campaign_topic
from claysim.library.rosters.edits import AnyEntry, Entry
from claysim.library.rosters.roster import free_name, name_key, new_id
from claysim.library.undo import Edit
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.rulesets.gamebook.sheet import Adventurer

GAMEBOOK = "gamebook"
SHELF = campaign_topic(GAMEBOOK)
UNTITLED = "Untitled book"
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class ShelvedAttempt:
    number: int
    hero: str  # the sheet's id
    name: str
    standing: str  # as in "dead at 92"
    playing: bool
    won: bool
    played: datetime


@dataclass(frozen=True)
class ShelvedBook:
    id: str
    book: Book
    attempts: tuple[ShelvedAttempt, ...]  # those whose heroes are still in the roster

    @property
    def latest(self) -> ShelvedAttempt:
        return max(reversed(self.attempts), key=lambda attempt: attempt.played)

    @property
    def played(self) -> datetime:
        return max([self.book.added, *(attempt.played for attempt in self.attempts)])


@dataclass(frozen=True)
class BookChange:
    """The undo command for an edit of a book. It restores only the parts that the edit changed."""

    files: CampaignFiles[Book]
    id: str
    before: Book
    after: Book

    def undo(self) -> None:
        self._move(self.after, self.before)

    def redo(self) -> None:
        self._move(self.before, self.after)

    def merged(self, later: Self) -> "BookChange":
        return BookChange(self.files, self.id, self.before, later.after)

    def _move(self, old: Book, new: Book) -> None:
        book = self.files.get(self.id) or old
        changed = {
            key: getattr(new, key) for key in ("rules", "notes", "deleted") if getattr(old, key) != getattr(new, key)
        }
        for key in ("paragraphs", "attempts"):
            was, becomes, now = ({each.id: each for each in getattr(version, key)} for version in (old, new, book))
            now |= {id: each for id, each in becomes.items() if was.get(id) != each}
            changed[key] = tuple(each for id, each in now.items() if id in becomes or id not in was)
        self.files.put(self.id, book.but(**changed))


class Shelf:
    def __init__(self, library: Library) -> None:
        self.library, self.roster = library, library.roster(GAMEBOOK)
        self._files = library.campaign_files(GAMEBOOK, "book", Book)

    def books(self) -> dict[str, Book]:
        """Return the books by id. A hero with a title or a trail and no book is put under one, in memory only."""
        books = self._files.all()
        claimed = {attempt.id for book in books.values() for attempt in book.attempts}
        by_title = {name_key(book.title): id for id, book in sorted(books.items()) if not book.deleted}
        for entry in self.roster.entries():
            if entry.id not in claimed and (entry.sheet.book or entry.sheet.trail):
                title = entry.sheet.book or UNTITLED
                id = by_title.setdefault(name_key(title), _id_for(title, books))
                book = books.get(id) or Book(_rules_for(title, entry.sheet), _LONG_AGO)
                book = book.but(notes="\n\n".join(filter(None, (book.notes, entry.sheet.notes)))[: NOTES.most])
                books[id] = with_trail(book.with_attempt(BookAttempt(entry.id)), entry.id, entry.sheet.trail)
        return {id: book for id, book in books.items() if not book.deleted}

    def book(self, id: str) -> Book:
        if (book := self.books().get(id)) is None:
            raise Refused("That book is no longer on the shelf.")
        return book

    def book_of(self, hero: str) -> str | None:
        return next((id for id, book in self.books().items() if any(each.id == hero for each in book.attempts)), None)

    def listed(self) -> list[ShelvedBook]:
        """Return the books with their attempts, the last played first."""
        entries = {entry.id: entry for entry in self.roster.entries()}
        shelved = []
        for id, book in self.books().items():
            heroes = [
                (number, each, entries[each.id]) for number, each in enumerate(book.attempts, 1) if each.id in entries
            ]
            last = max([book.added, *(entry.journal[-1].when for *_, entry in heroes if entry.journal)])
            shelved.append(ShelvedBook(id, book, tuple(_shelved(*hero, last) for hero in heroes)))
        return sorted(shelved, key=lambda each: each.played, reverse=True)

    def add(self, rules: BookRules) -> str:
        """Put a book on the shelf and return its id. A title that is taken gets a number."""
        title = free_name(rules.title, {name_key(book.title) for book in self.books().values()})
        book, id = Book(rules.checked().but(title=title), datetime.now(UTC)), new_id()
        self.change(f"Add {title}", id, book.but(deleted=True), book, SHELF)
        return id

    def delete(self, id: str) -> Edit:
        book = self.book(id)
        return self.change(f"Delete {book.title}", id, book, book.but(deleted=True), SHELF)

    def change(self, label: str, id: str, before: Book, after: Book, topic: str, merge_key: object = None) -> Edit:
        self._files.put(id, after)
        return self.library.undo.push(topic, label, BookChange(self._files, id, before, after), merge_key)

    def begin(self, id: str, name: str, veteran: str = "") -> str:
        """Start an attempt, and return its hero's id. A `veteran` is the id of a hero who won another book."""
        before = book = self.book(id)
        entries = self.roster.by_name()
        for entry in entries.values():
            if entry.sheet.killed_by and entry.sheet.paragraph and any(each.id == entry.id for each in book.attempts):
                editor = MapEditor(book)
                editor.note_death(entry.sheet.paragraph, book.number_of(entry.id))
                book = editor.book
        with self.library.folder.together(), self.library.undo.group(book_topic(id), "Begin a new attempt"):
            if veteran:
                sheet = self._retired(self.roster.entry(veteran)).but(paragraph="", trail=(), bookmarks=())
            else:
                sheet = book.rules.blank_hero(free_name(Adventurer.slots()["name"].read(name), entries))
            hero = Entry(new_id(), sheet.but(book=book.title, preset=book.rules.system))
            self.roster.set_apart(hero.id)
            self.roster.put("", [hero])
            self.change(
                "",
                id,
                before,
                book.with_attempt(BookAttempt(hero.id, AttemptPhase.ROLLING, veteran=bool(veteran))),
                SHELF,
            )
        return hero.id

    def _retired(self, entry: AnyEntry) -> Adventurer:
        """Return a hero's sheet for the next book. The sheet that stays with the last one is named after it."""
        sheet: Adventurer = entry.sheet
        name = free_name(f"{sheet.name[:56]} ({(sheet.book or UNTITLED)[:56]})", self.roster.by_name())
        self.roster.put("", [entry.but(sheet=sheet.but(name=name))])
        return sheet


def book_topic(id: str) -> str:
    """Return the undo topic of one book's adventure."""
    return f"{SHELF}/{id}"


def _shelved(number: int, attempt: BookAttempt, entry: AnyEntry, last_played: datetime) -> ShelvedAttempt:
    sheet, won = entry.sheet, attempt.stage == AttemptPhase.WON
    state = "won" if won else "dead" if sheet.killed_by else "" if sheet.paragraph else "setting out"
    standing = f"{state} at {sheet.paragraph}".strip() if sheet.paragraph else state
    unplayed = last_played if attempt.stage == AttemptPhase.ROLLING else _LONG_AGO
    played = entry.journal[-1].when if entry.journal else unplayed
    return ShelvedAttempt(number, entry.id, sheet.name, standing, not won and not sheet.killed_by, won, played)


def _id_for(title: str, taken: dict[str, Book]) -> str:
    """Return an id that follows from the title, so that two computers make the same book of the same heroes."""
    id = name_key(title)
    while (id := blake2s(id.encode(), digest_size=5).hexdigest()) in taken:
        pass
    return id


def _rules_for(title: str, hero: Adventurer) -> BookRules:
    known = (rules for rules in built_in().values() if name_key(rules.title) == name_key(title))
    return next(
        (rules for rules in known if rules.system == hero.preset),
        built_in()[hero.preset].but(title=title, paragraphs=None),
    )
