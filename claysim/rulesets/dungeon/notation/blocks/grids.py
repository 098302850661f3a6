"""Reads tables of stats: labels down the side with a column for each monster, or along the top with a row for each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from claysim.api import quoted
from claysim.rulesets.dungeon.notation.blocks.labels import FIGURES, UNKNOWN, key_of, labelled
from claysim.rulesets.dungeon.notation.blocks.lines import LabelledValue, PageLine, unmarked

_MOST_COLUMNS = 60


def read(rows: Sequence[PageLine]) -> Iterator[PageLine]:
    """Yield the lines, with their pairs, that a run of table rows comes to."""
    grid = [[unmarked(cell) for cell in row.cells[:_MOST_COLUMNS]] for row in rows]
    keys = [key_of(cell) for cell in grid[0]]
    if len(grid) > 1 and len(FIGURES.intersection(keys)) > 1 and any(map(all, pairwise(keys))):
        yield from _across(grid, keys)
    elif any(key_of(cells[0]) in FIGURES for cells in grid):
        yield from _down(grid)
    else:
        for row, cells in zip(rows, grid, strict=True):
            if len(cells) == 2 and all(cells) and not any(line.pairs[1:] for line in labelled(row)):
                yield PageLine(row.text, pairs=(_pair(*cells),))
            else:
                yield from (line if line.pairs else PageLine(f"| {line.plain}") for line in labelled(row))


def _pair(label: str, value: str) -> LabelledValue:
    return LabelledValue(label.rstrip(": "), value.strip("–—- ") if _spans(value) else value, key_of(label) or UNKNOWN)


def _spans(value: str) -> bool:
    """Return whether a value is printed between dashes, as one that holds for every column is."""
    return len(value) > 4 and value[0] in "–—-" and value[-1] in "–—-"


def _across(grid: list[list[str]], keys: list[str]) -> Iterator[PageLine]:
    header = grid[0]
    named = keys.index("name") if "name" in keys else 0 if keys[0] in ("", UNKNOWN) else None
    for cells in grid[1:]:
        given = [(at, *each) for at, each in enumerate(zip(header, cells, strict=False)) if each[1]]
        pairs = tuple(_pair(label, value) for at, label, value in given if at != named)
        title = cells[named] if named is not None and named < len(cells) else ""
        whole_name = "name" in keys or not header[0]
        kind = f"{header[0]} {title}" if title[:1].isdigit() else title
        yield PageLine(
            "; ".join(cells), pairs=pairs, name=title if whole_name else "", variant="" if whole_name else kind
        )


def _down(grid: list[list[str]]) -> Iterator[PageLine]:
    # Markdown has no merged cells, so a table of one monster is often padded with empty columns.
    used = max(at for cells in grid for at, cell in enumerate(cells) if cell)
    grid = _unwrapped([cells[: max(used, 1) + 1] for cells in grid])
    width = max(len(cells) for cells in grid if key_of(cells[0]) in FIGURES) - 1
    first = grid[0]
    has_header = key_of(first[0]) in ("", "name") and not first[0].endswith(":") and (width > 1 or _is_header(first))
    names = first[-width:] if has_header or key_of(first[0]) == "name" else []
    body = grid[1:] if names else grid
    if width == 1 or any(len(cells) > 3 and key_of(cells[2]) for cells in body):
        title = "" if not names else names[0] or first[0]
        for at, cells in enumerate(body):
            pairs = tuple(_pair(*each) for each in zip(cells[::2], cells[1::2], strict=False) if all(each))
            yield PageLine(" ".join(cells), pairs=pairs, variant=title if not at else "") if pairs else PageLine("|")
        return
    for column in range(width):
        pairs, flags = (), []
        for label, *values in body:
            own = next((value for value in reversed(values[: column + 1]) if value), "")
            pairs += (_pair(label, own),) if own and label else ()
            if own and key_of(label) in FIGURES and not _spans(own) and not "".join(values[column : column + 1]):
                flags.append(
                    f"{label.rstrip(':')}: its column is empty, so {quoted(own)} is taken from the one before."
                )
        if column == 0 or any(len(cells) > column + 1 and cells[column + 1] for cells in body):
            title = names[column] if column < len(names) else ""
            yield PageLine(title, pairs=pairs, variant=title or f"kind {column + 1}", flags=tuple(flags))


def _unwrapped(grid: list[list[str]]) -> list[list[str]]:
    """Join each row that has no label to the row above, whose cells it continues."""
    rows = grid[:1]
    for cells in grid[1:]:
        if cells[0] or len(cells) > len(rows[-1]):
            rows.append(cells)
        else:
            rows[-1] = [f"{above} {below}".strip() for above, below in zip_longest(rows[-1], cells, fillvalue="")]
    return rows


def _is_header(cells: list[str]) -> bool:
    """Tell the header of a table with one column of values from a row with a label that we do not know."""
    return not all(cells) or cells[1].casefold() in ("value", "values", "stats", "details")
