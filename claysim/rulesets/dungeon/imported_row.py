"""One row of a bestiary while it is tidied: its cells, and the flags and notes that it gathers."""

import html
import re
from collections.abc import Callable, Mapping

from claysim.api import Draft, Refused, Slot, fold_label, quoted
from claysim.rulesets.dungeon.notation.numbers import NOTHING

_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_HTML = re.compile(rf"{_BREAK.pattern}|</?(?:[biu]|em|strong|su[bp])>|&#?\w{{2,8}};", re.IGNORECASE)
_SPANNING = re.compile(r"[–—-] (.+) [–—-]")  # a value that a book prints across the columns of several kinds
_OWN_WORDS = ("name", "notes", "tags")  # which stay as they were typed, but for a line break


class ImportedRow:
    def __init__(self, draft: Draft, slots: Mapping[str, Slot]) -> None:
        self.draft, self.slots = draft, slots
        self.cells = {key: text.strip() for key, text in draft.cells.items()}
        self.extras = dict(draft.extras)
        self.flags: list[str] = []
        self.doubts, self.remarks = dict(draft.doubts), list(draft.remarks)
        self.implied: list[str] = []  # specials that other columns tell of

    def remove_markup(self) -> None:
        """Turn into plain text the cells of a published table: its HTML, and the dashes around a spanning value."""
        for texts in (self.cells, self.extras):
            for key, text in texts.items():
                texts[key] = (_BREAK if key in _OWN_WORDS else _HTML).sub(_as_text, text)
        for key, text in self.cells.items():
            if key not in _OWN_WORDS and (spanning := _SPANNING.fullmatch(text)):
                self.cells[key] = spanning[1]

    def extra(self, heading: re.Pattern[str], *, take: bool = True) -> str:
        """Return the cell of a column that has no field, if the row has one with such a heading."""
        own = next((each for each in self.extras if heading.fullmatch(fold_label(each))), None)
        return "" if own is None else self.extras.pop(own) if take else self.extras[own]

    def read(self, key: str, read: Callable[[str, list[str]], str]) -> None:
        text, doubts = self.cells[key], list[str]()
        try:
            self.cells[key] = read(text, doubts)
        except Refused as refusal:
            why = str(refusal).rstrip(".")
            self.doubts[key] = why if quoted(text) in why else f"{quoted(text)} is not understood: {why}"
            doubts = [self.doubts[key]]
            self.note(key)
        for doubt in dict.fromkeys(doubts):
            self.flag(key, doubt)

    def fits(self, key: str) -> bool:
        try:
            self.slots[key].field.read(self.cells.get(key, ""))
        except Refused:
            return False
        return True

    def flag(self, key: str, why: str) -> None:
        self.flags.append(f"{self.slots[key].field.label}: {why}.")

    def note(self, key: str) -> None:
        """Move a cell into the notes, as it was written."""
        text, self.cells[key] = self.cells[key], ""
        if not NOTHING.fullmatch(text.casefold()):
            self.add_note(f"{self.slots[key].field.label}: {text[:2_000]}")

    def add_note(self, note: str) -> None:
        if note:
            self.cells["notes"] = f"{self.cells.get('notes', '')}\n{note}".strip()


def _as_text(markup: re.Match[str]) -> str:
    if markup[0].startswith("&"):
        return html.unescape(markup[0])
    return " " if markup[0].casefold().startswith("<br") else ""
