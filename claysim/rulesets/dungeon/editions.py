"""Reading a row's edition, and the figures that one edition or the other writes inside other cells."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from claysim.api import Draft, Refused, Slot
from claysim.rulesets.dungeon import melee
from claysim.rulesets.dungeon.notation import specials
from claysim.rulesets.dungeon.tables import BASIC_ONLY, Edition


def stars_in(hit_dice: str) -> int:
    """Count the first run of asterisks, as in `6+3**`."""
    found = re.search(r"\*{1,12}", hit_dice)
    return 0 if found is None else len(found[0])


def with_monster_figures(row: Draft) -> Draft:
    """Count the stars of a monster's hit dice, and take its experience for what it is worth."""
    row = replace(row, cells=with_melee_notation(row.cells))
    cells = dict(row.cells)
    if not cells.get("hd", "").strip() or cells.get("level", "").strip().isdecimal():
        return row
    if (stars := stars_in(cells["hd"])) and not cells.get("stars"):
        cells["stars"] = str(stars)
    if cells.get("experience", "") not in ("", "0") and not cells.get("xp_value"):
        cells["xp_value"] = cells.pop("experience")
    return replace(row, cells=cells)


def with_melee_notation(cells: Mapping[str, str]) -> Mapping[str, str]:
    """Rewrite Turnbull's melee notation as damage and specials. What cannot be read is left for its field to refuse."""
    for key in ("damage", "attacks"):
        with suppress(Refused):
            if (found := melee.read(cells.get(key, ""))) is not None:
                powers = specials.joined(cells.get("specials", ""), found[1])
                return {**cells, "attacks": "", "damage": found[0], "specials": powers}
    return cells


def with_edition(cells: Mapping[str, str], slots: Mapping[str, Slot]) -> Mapping[str, str]:
    """Mark a row as Basic/Expert if it names no edition, and has a THAC0, five saves or one of that game's classes."""
    try:
        its_class = slots["kind"].read(cells["kind"]) in BASIC_ONLY if cells.get("kind") else False
    except Refused:
        its_class = False
    its_figures = any(cells.get(key, "").strip() for key in ("thac0", "saves"))
    if its_class or (its_figures and not cells.get("edition", "").strip()):
        return {**cells, "edition": Edition.BASIC}
    return cells
