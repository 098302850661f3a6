"""Playing one attempt at a book. Each step changes the hero's sheet and the book's map as one edit."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from zlib import crc32

from claysim.campaigns.gamebook import fights
from claysim.campaigns.gamebook.book import NOTE, NOTES, AttemptPhase, Book, BookAttempt, KnownFight
from claysim.campaigns.gamebook.intents import DoAction, DoActions, Intent, StartFight, TurnTo, WinBook
from claysim.campaigns.gamebook.mapping import Exit, MapEditor, with_trail
from claysim.campaigns.gamebook.shelf import Shelf, book_topic
from claysim.engine.requests import Roll
from claysim.engine.steps import Seat
from claysim.engine.table import Table
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.battles import Summary
from claysim.library.battles.lineup import Lineup
from claysim.library.battles.taking_back import BattleBegun, last_battle
from claysim.library.rosters import sheet_actions
from claysim.library.rosters.edits import AnyEntry, Note, sheets_of
from claysim.library.rosters.sheet_actions import Done, SheetRules
from claysim.library.undo import Edit, UndoLabels
from claysim.rulesets.gamebook import actions, log, new_hero
from claysim.rulesets.gamebook.actions import numbers
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.rulesets.gamebook.gear import Effect
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.sheets.difference import Append

_RECENT = 12  # journal entries, after which a stopped fight is no longer offered

Typed = Sequence[str] | None  # the real dice typed so far, or None for the app's


def arrival(note: Note) -> str | None:
    """Return the paragraph that a journal entry takes the hero to, if it does."""
    steps = (change.entries[-1] for change in note.changes if isinstance(change, Append) and change.key == "trail")
    return next(steps, None)


def _since_arriving(entry: AnyEntry) -> list[Note]:
    """Return what the journal holds since the hero came to this paragraph, the latest first."""
    return list(takewhile(lambda note: arrival(note) is None, reversed(entry.journal)))


async def _do_all(several: Sequence[DoAction], sheet: Adventurer, table: Table) -> Adventurer:
    for each in several:
        sheet = await actions.do(sheet, each.action, each.detail, table)
    return sheet


@dataclass(frozen=True)
class AdventureView:
    id: str  # the book's
    book: Book
    attempt: BookAttempt
    entry: AnyEntry
    under_way: Summary | None
    stopped: Summary | None  # a fight that can be carried on
    undo_labels: UndoLabels

    @property
    def hero(self) -> Adventurer:
        sheet: Adventurer = self.entry.sheet
        return sheet

    @property
    def since_arriving(self) -> list[Note]:
        return _since_arriving(self.entry)

    @property
    def number(self) -> int:
        return self.book.number_of(self.attempt.id)


class Adventure:
    def __init__(self, library: Library, book: str, hero: str = "") -> None:
        """Open a hero's attempt, or else the book's latest."""
        self._shelf = Shelf(library)
        self._library, self._roster, self._topic = library, self._shelf.roster, book_topic(book)
        self.id = book
        self._load(hero)

    def view(self) -> AdventureView:
        entry, latest = self._roster.entry(self.hero), self._latest_edit()
        fought = [each for each in reversed(self._library.battles.summaries()) if self.hero in each.sheets]
        under_way = next((each for each in reversed(fought) if not each.finished), None)
        stopped = None
        if fought and not under_way and any(note.battle == fought[-1].id for note in entry.journal[-_RECENT:]):
            opened = self._library.battles.open(fought[-1].id)
            stopped = fought[-1] if fights.can_carry_on(opened.look(opened.record.position).state) else None
        labels = UndoLabels(None if latest is None else latest.label, self._library.undo.labels(self._topic).redo)
        return AdventureView(self.id, self._book, self._attempt, entry, under_way, stopped, labels)

    def perform(self, intent: Intent, typed: Typed = None) -> Done | Roll | str | None:
        """Do what a line asks for. If that is a fight, return the battle's id."""
        match intent:
            case DoAction():
                return self.do(intent.action, intent.detail, typed)
            case DoActions():
                self._check_begun()
                return self._play(partial(_do_all, intent.actions), typed)
            case StartFight():
                return self.fight(intent.fight, own_dice=typed is not None)
            case TurnTo():
                self.turn_to(intent.paragraph, intent.note, intent.exits, intent.fight)
            case WinBook():
                self.win()
        return None

    def do(self, action: str, detail: str = "", typed: Typed = None) -> Done | Roll:
        """Do a sheet action. With real dice, return the next roll that `typed` lacks."""
        self._check_begun()
        died_at = self._sheet.paragraph if self._sheet.killed_by else ""

        def mapped(editor: MapEditor) -> None:
            if died_at and action in ("return", "retry"):
                editor.note_death(died_at, self._book.number_of(self.hero))

        return self._play(lambda sheet, table: actions.do(sheet, action, detail, table), typed, mapped)

    def turn_to(self, number: str, note: str = "", exits: Sequence[Exit] = (), fight: KnownFight | None = None) -> None:
        """Turn to a paragraph, and note what is there. At the present paragraph it only notes."""
        self._check_begun()
        came_from, note = self._sheet.paragraph, NOTE.read(note)

        def mapped(editor: MapEditor) -> None:
            editor.visit(number, "" if came_from == number else came_from)
            editor.add_exits(number, exits)
            editor.change(number, **{key: value for key, value in (("note", note), ("fight", fight)) if value})

        async def turned(sheet: Adventurer, table: Table) -> Adventurer:
            fought = any(each.battle for each in _since_arriving(self._roster.entry(self.hero)))
            rested = came_from not in ("", number) and not fought
            sheet = await actions.do(sheet, "turn", number, table)
            return numbers.heal(sheet, sheet.bonus(Effect.RECOVERS) if rested else 0, table)

        if number == came_from and (note or exits or fight):
            self.edit_map(f"Notes on {number}", mapped)
        else:
            self._play(turned, None, mapped)

    def roll_hero(self, typed: Typed = None) -> Done | Roll:
        rules, attempt = self._book.rules, self._attempt
        if attempt.stage != AttemptPhase.ROLLING:
            raise Refused(f"{self._sheet.name} has been rolled already. A new attempt has a new hero.")
        choosing = rules.choices and not (attempt.veteran and not rules.system.has_luck)
        then = attempt.but(stage=AttemptPhase.CHOOSING if choosing else AttemptPhase.PLAYING)
        return self._play(partial(new_hero.roll, rules, veteran=attempt.veteran), typed, attempt=then)

    def choose(self, picks: new_hero.Picks, typed: Typed = None) -> Done | Roll:
        if self._attempt.stage != AttemptPhase.CHOOSING:
            raise Refused("There is nothing left to choose.")
        then = self._attempt.but(stage=AttemptPhase.PLAYING)
        return self._play(partial(new_hero.choose, self._book.rules, picks), typed, attempt=then)

    def win(self) -> None:
        async def told(sheet: Adventurer, table: Table) -> Adventurer:
            table.tell(log.note, "Wins", self._book.title)
            return sheet

        if self._sheet.killed_by or self._attempt.stage != AttemptPhase.PLAYING:
            raise Refused(f"{self._sheet.name} cannot win now.")
        self._play(told, None, attempt=self._attempt.but(stage=AttemptPhase.WON, won_at=self._sheet.paragraph))

    def edit_map(self, label: str, change: Callable[[MapEditor], object]) -> None:
        change(editor := MapEditor(self._book))
        self._save(label, editor.book)

    def write_notes(self, text: str, merge_key: object = None) -> None:
        NOTES.read(text)
        self._save("Typing in the notes", self._book.but(notes=text), merge_key)

    def change_rules(self, rules: BookRules, topic: str = "") -> None:
        """Change the book's rules. A hero in mid-adventure follows them; fights keep the rules that they began with."""
        old = self._book.rules
        with self._library.undo.group(topic or self._topic, "Change the rules"):
            self._save("", self._book.but(rules=rules.checked()))
            if (old.system, old.scores) != (rules.system, rules.scores) and self._attempt.stage != AttemptPhase.WON:
                sheet_actions.play(self._roster, self.hero, partial(new_hero.follow, rules))
            if old.title != rules.title:
                heroes = [each for each in self._roster.entries() if each.id in {one.id for one in self._book.attempts}]
                self._roster.put("", [each.but(sheet=each.sheet.but(book=rules.title)) for each in heroes])

    def fight(self, fight: KnownFight, *, own_dice: bool = False) -> str:
        """Start a fight, which this paragraph then remembers. Return the battle's id."""
        self._check_begun()
        return self._start(fights.lineup(self._book.rules, self._sheet, fight, self.hero), own_dice, fight)

    def carry_on(self, battle: str, *, own_dice: bool = False) -> str:
        return self._start(fights.carried_on(self._library, battle), own_dice, None)

    def undo(self) -> str | None:
        """Take back the latest thing in the adventure, wherever it was done, and return its name."""
        if (edit := self._latest_edit()) is not None:
            edit.topics.add(self._topic)
            self._library.undo.reverse(edit)
            self._reload()
        return None if edit is None else edit.label

    def redo(self) -> str | None:
        edit = self._library.undo.redo(self._topic)
        self._reload()
        return None if edit is None else edit.label

    @property
    def _sheet(self) -> Adventurer:
        sheet: Adventurer = self._roster.entry(self.hero).sheet
        return sheet

    @property
    def _attempt(self) -> BookAttempt:
        return self._book.attempts[self._book.number_of(self.hero) - 1]

    def _load(self, hero: str) -> None:
        stored, listed = self._shelf.book(self.id), {entry.id for entry in self._roster.entries()}
        self._heroes = [attempt.id for attempt in stored.attempts if attempt.id in listed]
        if not self._heroes:
            raise Refused(f"{stored.title} has no hero yet.")
        self.hero = hero if hero in self._heroes else self._heroes[-1]
        self._book = with_trail(stored, self.hero, self._sheet.trail)

    def _reload(self) -> None:
        """Read the book again after an undo or a redo. If that ended or began an attempt, follow the latest."""
        same = len(self._shelf.book(self.id).attempts) == len(self._book.attempts)
        self._load(self.hero if same else "")

    def _check_begun(self) -> None:
        if self._attempt.stage == AttemptPhase.ROLLING:
            raise Refused("Roll the hero first.")

    def _play(
        self,
        rules: SheetRules,
        typed: Typed,
        mapped: Callable[[MapEditor], None] | None = None,
        attempt: BookAttempt | None = None,
    ) -> Done | Roll:
        # A map that a crash left a step behind the trail catches up by itself, so only a new stage needs a transaction.
        with (
            self._library.folder.together() if attempt else nullcontext(),
            self._library.undo.group(self._topic, "") as edit,
        ):
            done = sheet_actions.play(self._roster, self.hero, rules, typed)
            if isinstance(done, Done):
                edit.label = str(done.entry.journal[-1].lines[0])
                editor = MapEditor(self._book)
                if mapped is not None:
                    mapped(editor)
                self._save("", editor.book.with_attempt((attempt or self._attempt).but(mapped=len(self._sheet.trail))))
        return done

    def _save(self, label: str, book: Book, merge_key: object = None) -> None:
        if book != self._book:
            self._shelf.change(label, self.id, self._book, book, self._topic, merge_key)
            self._book = book

    def _start(self, lineup: Lineup, own_dice: bool, remembered: KnownFight | None) -> str:
        if (under_way := self.view().under_way) is not None:
            raise Refused(f"The fight of {under_way.title} is still under way. Resume it, or leave it.")
        # As with any roll, undoing a fight and starting it again does not change its dice.
        seed = crc32(f"{self.hero}/{len(self._roster.entry(self.hero).journal)}".encode())
        with self._library.undo.group(self._topic, "") as edit:
            opened = self._library.battles.start(lineup, seed, (Seat(own_dice=own_dice),) * 2)
            edit.label = f"The fight of {opened.title}"
            self._library.undo.push(self._roster.topic, "", BattleBegun(self._library.battles, opened.id))
            if remembered is not None and self._sheet.paragraph:
                self.edit_map("", lambda editor: editor.change(self._sheet.paragraph, seen=True, fight=remembered))
        return opened.id

    def _latest_edit(self) -> Edit | None:
        if self._attempt.stage == AttemptPhase.ROLLING and len(self._heroes) == 1:
            return None  # the page would be left with no hero
        undo, entry = self._library.undo, self._roster.entry(self.hero)
        on_the_sheet = undo.undoable(self._roster.topic)
        edits = [undo.undoable(self._topic), on_the_sheet if self.hero in sheets_of(on_the_sheet) else None]
        edits.append(last_battle(self._library.battles, undo, entry, self._topic))
        # After a restart, undo goes on through the journal, as far back as the first paragraph.
        if entry.sheet.trail and self._attempt.stage == AttemptPhase.PLAYING:
            edits.append(self._roster.last_note(self.hero))
        return max(filter(None, edits), key=lambda edit: edit.made, default=None)


def adventure_for(library: Library, book: str = "", hero: str = "") -> Adventure:
    """Open a book's adventure, or else a hero's, or else the one that was played last."""
    shelf = Shelf(library)
    if hero and not book:
        book = shelf.book_of(hero) or ""
    elif not book:
        book, hero = next(((each.id, each.latest.hero) for each in shelf.listed() if each.attempts), ("", ""))
    if not book:
        raise Refused("There is no adventure to open. Start one under Books.")
    return Adventure(library, book, hero)
