"""Sheet actions on the reader's place in the book: turning to a paragraph, and bookmarks."""

import msgspec

from claysim.api import COMMON_FIELDS, Refused, Table, quoted, to_plain
from claysim.rulesets.gamebook import log
from claysim.rulesets.gamebook.sheet import Adventurer, Bookmark

# These belong to the reader rather than to the hero, so going back to a bookmark leaves them as they are.
_NOT_BOOKMARKED = ("name", "book", "notes", "trail", "bookmarks", *COMMON_FIELDS)


def turn_to(sheet: Adventurer, paragraph: str, table: Table) -> Adventurer:
    sheet = sheet.edited("paragraph", paragraph)
    if not sheet.paragraph:
        raise Refused("Type the paragraph to turn to.")
    table.tell(log.note, "Turns back to" if sheet.paragraph in sheet.trail else "Turns to", sheet.paragraph)
    return sheet.but(trail=(*sheet.trail, sheet.paragraph))


def bookmark(sheet: Adventurer, table: Table) -> Adventurer:
    kept = {key: value for key, value in to_plain(sheet).items() if key not in _NOT_BOOKMARKED}
    table.tell(log.note, "Bookmark at" if sheet.paragraph else "Bookmark", sheet.paragraph)
    return sheet.but(bookmarks=(*sheet.bookmarks, Bookmark(sheet.paragraph, kept)))


def bookmarked(sheet: Adventurer, place: int) -> Adventurer:
    """Return the sheet as one of its bookmarks holds it."""
    own = {key: to_plain(getattr(sheet, key)) for key in _NOT_BOOKMARKED}
    try:
        return msgspec.convert(sheet.bookmarks[place].sheet | own, Adventurer)
    except msgspec.ValidationError as error:
        raise Refused(f"That bookmark cannot be read ({error}).") from None


def return_to(sheet: Adventurer, place: str, table: Table) -> Adventurer:
    then = bookmarked(sheet, _index(sheet, place))
    table.tell(log.note, "Returns to the bookmark" + (" at" if then.paragraph else ""), then.paragraph)
    return then.but(trail=(*then.trail, then.paragraph)) if then.paragraph else then


def forget(sheet: Adventurer, place: str, table: Table) -> Adventurer:
    at = _index(sheet, place)
    paragraph = sheet.bookmarks[at].paragraph
    table.tell(log.note, "Takes out the bookmark" + (" at" if paragraph else ""), paragraph)
    return sheet.but(bookmarks=sheet.bookmarks[:at] + sheet.bookmarks[at + 1 :])


def _index(sheet: Adventurer, place: str) -> int:
    if not place.isdecimal() or int(place) >= len(sheet.bookmarks):
        raise Refused(f"There is no bookmark {quoted(place)} on this sheet.")
    return int(place)
