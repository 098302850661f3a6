"""Gives distinct names to monsters that share one but differ, such as ten sizes of worm."""

from collections.abc import Sequence
from dataclasses import replace

from claysim.api import Draft, fold_label, quoted

_KINDS = ("variant", "size", "age", "type", "subtype", "form")  # headings of columns that may tell them apart
_FIGURES = {"hd": "HD ", "ac": "AC ", "damage": ""}
_LONGEST = 24


def told_apart(rows: list[Draft]) -> list[Draft]:
    """Add to each shared name the first thing in which its monsters all differ, or else a number."""
    namesakes: dict[str, dict[object, list[int]]] = {}
    for at, row in enumerate(rows):
        if (name := row.cells.get("name", "")) and row.cells.get("hd") and not row.problems:
            content = (*sorted(row.cells.items()), *sorted(row.extras.items()))
            namesakes.setdefault(" ".join(name.casefold().split()), {}).setdefault(content, []).append(at)
    renamed = list(rows)
    for kinds in (list(each.values()) for each in namesakes.values() if len(each) > 1):
        for places, mark in zip(kinds, _marks([rows[places[0]] for places in kinds]), strict=True):
            for at in places:
                name = rows[at].cells["name"]
                remark = f"{len(kinds)} different monsters are called {quoted(name)}. Each is told apart in brackets."
                cells = {**rows[at].cells, "name": f"{name} ({mark})"}
                renamed[at] = replace(rows[at], cells=cells, remarks=(*rows[at].remarks, remark))
    return renamed


def _marks(rows: Sequence[Draft]) -> list[str]:
    headings = [heading for heading in rows[0].extras if fold_label(heading) in _KINDS]
    choices = [[row.extras.get(heading, "") for row in rows] for heading in headings]
    choices += (
        [label + row.cells[key] if row.cells.get(key) else "" for row in rows] for key, label in _FIGURES.items()
    )
    for marks in choices:
        if len({mark.casefold() for mark in marks if 0 < len(mark) <= _LONGEST}) == len(rows):
            return marks
    return [str(number) for number in range(1, len(rows) + 1)]
