"""What any sheet can carry, whatever its game: tags, parties and a photo."""

import re
from dataclasses import dataclass

from claysim.errors import Refused, quoted
from claysim.sheets.fields import Field, Text

# Small enough for a spreadsheet's cell, and for a roster file of them to be saved as one types.
LONGEST_PHOTO = 12_000
PHOTO_PREFIX = "data:image/jpeg;base64,"

_MOST_TAGS = 50
_ONE_TAG = Text("Tag", most=40)


@dataclass(frozen=True, eq=False)
class Tags(Field):
    """A field of short names, without repeats in any letter case."""

    def read(self, text: str) -> tuple[str, ...]:
        tags: dict[str, str] = {}
        for part in re.split(r"[;,\n]", text):
            if tag := _ONE_TAG.read(part).lstrip("# "):
                tags.setdefault(tag.casefold(), tag)
            if len(tags) > _MOST_TAGS:
                raise Refused(f"has more than {_MOST_TAGS} entries")
        return tuple(tags.values())

    def write(self, value: tuple[str, ...]) -> str:
        return "; ".join(value)


@dataclass(frozen=True, eq=False)
class Photo(Field):
    def read(self, text: str) -> str:
        text = "".join(text.split())
        if len(text) > LONGEST_PHOTO:
            raise Refused(
                f"is too large: {len(text):,} characters, and the most is {LONGEST_PHOTO:,}. "
                "Leave it out, and add the picture on the sheet, which shrinks it"
            )
        if text and not re.fullmatch(rf"{PHOTO_PREFIX}[A-Za-z0-9+/]+=*", text):
            raise Refused(f"{quoted(text)} is not a photo as Claysim exported it")
        return text
