"""Reads monsters as bestiaries and adventures print them, in Markdown or plain text.

`page_breaks` and `fixed_width` undo what printing did to the text, and `layout` turns it into lines. `labels` and
`grids` find the labelled values on them, `grouping` gathers those into blocks, `columns` parts those that hold several
kinds, and `titles` finds each block's name.
"""

import re

from claysim.api import Draft

_ARMOUR = re.compile(r"\bA\.?C(?![a-z])|armou?r", re.IGNORECASE)


def read(text: str) -> list[Draft]:
    """Return a draft of each monster, or none unless one has an armour class and hit dice or hit points.

    >>> read("3 Orcs (AC 6, HD 1, D 1-8)")[0].cells
    {'name': 'Orcs', 'appearing': '3', 'ac': '6', 'hd': '1', 'damage': '1-8'}
    """
    if not _ARMOUR.search(text):
        return []
    # Imported late because the Markdown parser would slow every start of the app.
    from claysim.rulesets.dungeon.notation.blocks import monsters

    return monsters.drafts(text)
