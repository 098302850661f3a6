"""Adding paragraphs and exits to a book's map. Whatever is on it stays where it is."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from claysim.campaigns.gamebook.book import Book, Paragraph

COMPASS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_SIDEWAYS = 1.5  # columns, so that a note fits between neighbours
_ROW_COST = 3  # how many half columns a paragraph is moved aside before it is moved down a row


class Exit(NamedTuple):
    to: str
    compass: str = ""


class MapEditor:
    """A working copy of a book's paragraphs. `book` returns the result."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._paragraphs = dict(book.by_number)
        self._taken: set[tuple[int, int]] | None = None

    @property
    def book(self) -> Book:
        return self._book.but(paragraphs=tuple(self._paragraphs.values()))

    def visit(self, number: str, came_from: str = "") -> None:
        """Mark a paragraph as seen, and draw the way to it."""
        if came_from in self._paragraphs:
            self.add_exits(came_from, [Exit(number)])
        self.change(number, seen=True)

    def change(self, number: str, **values: Any) -> None:
        if number not in self._paragraphs:
            self._add(number, max((each.x + 2 for each in self._paragraphs.values()), default=0), 0)
        self._paragraphs[number] = self._paragraphs[number].but(**values)

    def add_exits(self, number: str, exits: Sequence[Exit]) -> None:
        self.change(number)
        here = self._paragraphs[number]
        below = [each.to for each in exits if not each.compass and each.to not in self._paragraphs]
        for to, compass in exits:
            if to in self._paragraphs:
                continue
            if compass:
                across, down = COMPASS[compass]
                self._add(
                    to, here.x + across * (1 if down else _SIDEWAYS), here.y + down, -1 if down < 0 else 1, across
                )
            else:
                self._add(to, here.x + below.index(to) - (len(below) - 1) / 2, here.y + 1)
        ways = dict.fromkeys((*here.exits, *(each.to for each in exits if each.to != number)))
        self.change(number, exits=tuple(ways))

    def remove(self, number: str) -> None:
        self._paragraphs.pop(number, None)
        for other in list(self._paragraphs.values()):
            if number in other.exits:
                self.change(other.id, exits=tuple(to for to in other.exits if to != number))

    def note_death(self, number: str, attempt: int) -> None:
        self.change(number, seen=True)
        self.change(number, deaths=tuple(sorted({*self._paragraphs[number].deaths, attempt})))

    def _add(self, number: str, x: float, y: float, down: int = 1, across: int = 0) -> None:
        """Put a new paragraph at the free place nearest to a point, keeping to the side that it lies on."""
        if self._taken is None:
            self._taken = {(round(each.x * 2), round(each.y)) for each in self._paragraphs.values()}
        taken = self._taken
        places = ((round(x * 2) + aside, round(y) + rows * down) for aside, rows in _outwards() if aside * across >= 0)
        half, row = next(
            place for place in places if all((place[0] + near, place[1]) not in taken for near in (-1, 0, 1))
        )
        taken.add((half, row))
        self._paragraphs[number] = Paragraph(number, half / 2, row)


def _outwards() -> Iterator[tuple[int, int]]:
    """Yield every step aside and down, the shortest first."""
    for cost in count():
        for rows in range(cost // _ROW_COST + 1):
            aside = cost - rows * _ROW_COST
            yield from ((aside, rows), (-aside, rows))


def with_trail(book: Book, hero: str, trail: Sequence[str]) -> Book:
    """Return the book with any of a hero's trail that its map lacks, such as one made on the roster's sheet."""
    attempt = book.attempts[book.number_of(hero) - 1]
    if attempt.mapped == len(trail):
        return book
    editor = MapEditor(book)
    for at in range(attempt.mapped, len(trail)):
        editor.visit(trail[at], trail[at - 1] if at else "")
    return editor.book.with_attempt(attempt.but(mapped=len(trail)))
