"""The routes to the shelf and to an adventure."""

from dataclasses import dataclass
from pathlib import Path

from claysim_ui.core.routes import Route


@dataclass(frozen=True)
class BooksRoute(Route):
    page = "books"
    select: str = ""  # a book's id
    start: bool = False  # offer to start a book
    veteran: str = ""  # with this hero, who has won another
    file: Path | None = None  # rules to put on the shelf


@dataclass(frozen=True)
class AdventureRoute(Route):
    page = "adventure"
    book: str = ""  # by default the hero's, or else the one last played
    hero: str = ""  # a sheet's id; by default the book's latest
