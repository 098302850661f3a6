"""Tidies the rows of a roster file: tells a book's family from its headings, and keeps release 1's meanings."""

import re
from dataclasses import replace

from claysim.api import Draft, fold_label
from claysim.rulesets.gamebook.presets import Preset

_FAMILIES = {"combatskill": Preset.LONE_WOLF, "combat": Preset.FABLED_LANDS}
_NUMBERS = ("rank", "defence", "charisma", "sanctity", "scouting", "thievery")
_ENTRY = re.compile(r"""\s*((?:"(?:[^"]|"")+"|[^;\n])+)""")
_RELEASE_1_EFFECT = r"no effect|heals fully|restores skill|fortune|(?:heals|deals|damage|attack) [+-]?\d+"
_RELEASE_1_ENTRY = re.compile(rf"(?P<name>.*?)(?P<count> x\d+)?(?: \((?P<effect>{_RELEASE_1_EFFECT})\))?")


def tidied(row: Draft) -> Draft:
    cells, extras = dict(row.cells), dict(row.extras)
    if not cells.get("preset") and (family := _FAMILIES.get(fold_label(row.headings.get("skill", "")))):
        cells["preset"] = family
    if fold_label(cells.get("preset", "")) != fold_label(Preset.FABLED_LANDS):
        # In any other book, a rank such as "Captain" is only a note.
        for key in _NUMBERS:
            if not any(letter.isdigit() for letter in cells.get(key) or "0"):
                extras[row.headings.get(key, key)] = cells.pop(key)
    elif cells.get("spells", "").isdecimal():
        cells["magic_ability"] = cells.pop("spells")
    if {"initial_skill", "trail", "bookmarks"} <= row.headings.keys() and "codewords" not in row.headings:
        for key in cells.keys() & {"items", "spells"}:
            cells[key] = "; ".join(_as_release_1_meant(entry, key) for entry in _ENTRY.findall(cells[key]))
    return replace(row, cells=cells, extras=extras)


def _as_release_1_meant(entry: str, key: str) -> str:
    """Rewrite an exported spell or item, in which every bonus was used up and fewer endings had a meaning."""
    if entry.endswith(", once)"):  # a JSON object, which is never in doubt
        return entry
    found = _RELEASE_1_ENTRY.fullmatch(entry)
    assert found is not None
    name, count, effect = found["name"], found["count"] or "", found["effect"] or ""
    if key == "spells":
        name, count = name + count, ""
    if not name.startswith('"') and re.search(r"^\d|[\d)]$", name):
        name = '"' + name.replace('"', '""') + '"'
    if effect.startswith(("attack", "damage")):
        effect += ", once"
    return name + count + (f" ({effect})" if effect else "")
