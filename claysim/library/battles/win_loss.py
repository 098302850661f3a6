"""A sheet's wins and losses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from claysim.engine.capabilities import Uncontested
from claysim.engine.ruleset import supports
from claysim.rulesets import RULESETS
from claysim.store.battles import Summary


class WinLoss(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    ENDED = "ended"  # in a game that nobody wins
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class SheetRecord:
    battles: tuple[tuple[Summary, WinLoss], ...] = ()  # the latest first

    @property
    def tally(self) -> str:
        counts = Counter(result for _, result in self.battles)
        return " · ".join(f"{counts[result]:,} {result}" for result in WinLoss if counts[result])


def record_of(sheet_id: str, summaries: Iterable[Summary]) -> SheetRecord:
    own = sorted((each for each in summaries if sheet_id in each.sheets), key=lambda each: each.played, reverse=True)
    return SheetRecord(tuple((summary, _result(summary, summary.sheets[sheet_id])) for summary in own))


def _result(summary: Summary, side: int) -> WinLoss:
    if not summary.finished:
        return WinLoss.UNFINISHED
    if summary.ruleset in RULESETS and supports(RULESETS[summary.ruleset], Uncontested):
        return WinLoss.ENDED
    return WinLoss.DRAWN if summary.winner is None else WinLoss.WON if summary.winner == side else WinLoss.LOST
