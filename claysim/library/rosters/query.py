"""Querying a roster for its list: search, order and selection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters.listing import Listed, columns
from claysim.library.rosters.roster import Roster
from claysim.library.rosters.search import matching, sorted_rows
from claysim.rulesets import RULESETS

Change = Callable[[Roster], Sequence[str]]  # gives the sheets to select afterwards

_BARS_SCALED_BY = 500  # rows; working out a figure for every sheet of a large roster would be a wait


@dataclass(frozen=True)
class Query:
    ruleset: str
    search: str = ""
    sort: str = ""  # a column's key; with none, the order they were added in
    descending: bool = False
    bin: bool = False


@dataclass(frozen=True)
class QueryResult:
    query: Query
    rows: list[Listed]
    select: Sequence[str]
    problem: str  # with the search
    total: int
    binned: int
    counts: dict[str, int]  # of each ruleset's sheets
    labels: dict[str, dict[str, int]]
    longest_bars: dict[str, float]


def _bar_scale(measures: list[float]) -> float:
    """Return the 90th percentile, so that one dragon does not flatten every other bar."""
    return sorted(measures)[len(measures) * 9 // 10] if measures else 0


def run_query(library: Library, query: Query, change: Change, *, reveal: bool) -> QueryResult:
    """Make a change, then answer the query. With `reveal`, a search that would hide the selection is dropped."""
    roster = library.roster(query.ruleset)
    select, snapshot = change(roster), roster.listing.snapshot()
    wanted = set(select)
    if query.bin and (not snapshot.binned or (reveal and any(row.id in wanted for row in snapshot.rows))):
        query = replace(query, bin=False)
    rows, problem = list(snapshot.binned if query.bin else snapshot.rows), ""
    total, blank = len(rows), roster.ruleset.blank_sheet
    bars = {
        column.key: _bar_scale([row.measure(column.key) or 0 for row in rows[:_BARS_SCALED_BY]])
        for column in columns(roster.ruleset)
        if column.bar
    }
    try:
        picked = [row for row in rows if row.id in wanted] if reveal else []
        if picked and not matching(picked, query.search, blank):
            query = replace(query, search="")
        rows = matching(rows, query.search, blank)
    except Refused as refusal:
        rows, problem = [], str(refusal)
    if query.sort:
        rows = sorted_rows(rows, query.sort, descending=query.descending)
    counts = {key: len(library.roster(key).listing.snapshot().rows) for key in RULESETS}
    return QueryResult(query, rows, select, problem, total, len(snapshot.binned), counts, snapshot.labels, bars)


def warm_search_cache(library: Library, ruleset: str) -> None:
    """Fill the search cache, so that the first key is as quick as the rest."""
    roster = library.roster(ruleset)
    matching(roster.listing.snapshot().rows, "-. -#.", roster.ruleset.blank_sheet)
