"""Folding a run of quiet rounds into one line of a log."""

from collections.abc import Sequence
from itertools import groupby

from claysim.engine.lines import line
from claysim.library.battles.views import LogLine


def folded(log: Sequence[LogLine], *, keep_latest: bool = False) -> list[LogLine]:
    """Return a log in which two or more quiet rounds in a row are one line, which has the step of the last.

    A round is quiet if all its lines are. With `keep_latest` the last round stays, to show what was just rolled.
    """
    rounds = [list(lines) for _, lines in groupby(log, key=lambda logged: logged.round)]
    latest = rounds.pop() if keep_latest and rounds else []
    shown: list[LogLine] = []
    for quiet, group in groupby(rounds, key=lambda lines: all(logged.line.quiet for logged in lines)):
        run = list(group)
        if quiet and len(run) > 1:
            first, last = run[0][0], run[-1][-1]
            noun = last.heading.rpartition(" ")[0]
            summary = line(f"{len(run):,} quiet {noun.lower()}s")
            shown.append(LogLine(last.step, last.round, summary, f"{noun}s {first.round} to {last.round}"))
        else:
            shown += (logged for lines in run for logged in lines)
    return shown + latest
