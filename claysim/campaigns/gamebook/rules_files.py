"""The built-in books, and reading a file of rules that a reader has passed on."""

from functools import cache
from pathlib import Path

import claysim_resources
from claysim.errors import Refused
from claysim.exchange.encoding import decoded
from claysim.rulesets.gamebook import rules_file
from claysim.rulesets.gamebook.book_rules import BookRules

FAMILIES = ("classic", "goose", "lone-wolf", "fabled-lands")  # rules for many books, each of which has its own title
# Titles that play by the rules of a series, by the id of those rules.
SERIES = {
    "lone-wolf": (
        "Flight from the Dark", "Fire on the Water", "The Caverns of Kalte", "The Chasm of Doom", "Shadow on the Sand",
        "The Kingdoms of Terror", "Castle Death", "The Jungle of Horrors", "The Cauldron of Fear",
        "The Dungeons of Torgar", "The Prisoners of Time", "The Masters of Darkness",
    ),
    "fabled-lands": (
        "The War-Torn Kingdom", "Cities of Gold and Glory", "Over the Blood-Dark Sea", "The Plains of Howling Darkness",
        "The Court of Hidden Faces", "Lords of the Rising Sun", "The Serpent King's Domain",
    ),
    "sorcery": (
        "The Shamutanti Hills", "Kharé: Cityport of Traps", "Khare: Cityport of Traps", "The Seven Serpents",
        "The Crown of Kings",
    ),
}  # fmt: skip
_MOST_BYTES = 4 * rules_file.LONGEST


@cache
def built_in() -> dict[str, BookRules]:
    """Return the rules that ship with Claysim by id: the families, and then single books by title."""
    ending = f".{rules_file.ENDING}"
    found = {
        name.removesuffix(ending): rules_file.read(claysim_resources.read("books", name).decode())
        for name in claysim_resources.names("books")
        if name.endswith(ending)
    }
    return {id: found[id] for id in (*FAMILIES, *sorted(found))}


def read_rules(path: Path) -> BookRules:
    """Read a file of rules, or raise `Refused` with the file's name, the line and the cause."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise Refused("It is too large to be a book's rules.")
        return rules_file.read(decoded(content)[0])
    except OSError as error:
        raise Refused(f"{path.name} could not be read ({error.strerror}).") from None
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None
