"""Building a battle's opening from a line-up of sheets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from claysim.engine.ruleset import AnyRuleset
from claysim.engine.state import Entrant
from claysim.engine.steps import Joined, Opening, SheetResult, Step, StoredEntrant
from claysim.sheets import Form, Sheet
from claysim.sheets.difference import difference, to_plain


def store_entrant(
    sheet: Sheet, side: int, options: Form, sheet_id: str | None = None, copy_of: str | None = None
) -> StoredEntrant:
    return StoredEntrant(sheet.name, side, to_plain(sheet), to_plain(options), sheet_id, copy_of)


def load_entrant(ruleset: AnyRuleset, stored: StoredEntrant) -> Entrant[Any, Any]:
    sheet, options = msgspec.convert(stored.sheet, ruleset.sheet), msgspec.convert(stored.options, ruleset.options)
    return Entrant(stored.name, stored.side, sheet, options)


def check_entrants(ruleset: AnyRuleset, opening: Opening, steps: Iterable[Step]) -> None:
    """Raise `msgspec.ValidationError` unless a saved battle's sheets and options fit its ruleset."""
    msgspec.convert(opening.options, ruleset.options)
    for stored in (*opening.entrants, *(step.answer.entrant for step in steps if isinstance(step.answer, Joined))):
        load_entrant(ruleset, stored)


def sheet_results(ruleset: AnyRuleset, opening: Opening, state: dict[str, Any]) -> tuple[SheetResult, ...]:
    """Run the rules to find what a finished battle does to the sheets that came from a roster."""
    if not any(stored.sheet_id for stored in opening.entrants):
        return ()
    began = [load_entrant(ruleset, stored).sheet for stored in opening.entrants]
    after = ruleset.sheets_after(msgspec.convert(state, ruleset.state), began)
    linked = (place for place in sorted(after) if place < len(began) and opening.entrants[place].sheet_id)
    return tuple(SheetResult(place, difference(began[place], after[place])) for place in linked)


def distinct_names(names: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """Number repeated names: two orcs become Orc 1 and Orc 2, and an orc who joins one becomes Orc 2."""
    counts = Counter(name.casefold() for name in (*names, *taken))
    used = set(counts)
    labels = []
    for name in names:
        label = name
        if counts[name.casefold()] > 1 or f"{name} 1" in taken:
            number = 2 if name in taken else 1
            while (label := f"{name} {number}").casefold() in used:
                number += 1
            used.add(label.casefold())
        labels.append(label)
    return labels


def opening(ruleset: AnyRuleset, lineup: Sequence[StoredEntrant], options: Form, seed: int) -> Opening:
    names = distinct_names([stored.name for stored in lineup])
    named = tuple(msgspec.structs.replace(stored, name=name) for stored, name in zip(lineup, names, strict=True))
    state = ruleset.start([load_entrant(ruleset, stored) for stored in named], options)
    traits = ruleset.seat_each, ruleset.round_noun_of(state), ruleset.sole_side
    return Opening(ruleset.id, seed, to_plain(options), named, to_plain(state), *traits)


def opening_of_sheets(ruleset: AnyRuleset, sheets: Sequence[Sheet], options: Form, seed: int) -> Opening:
    """Return an opening in which each sheet is a side of its own."""
    return opening(ruleset, [store_entrant(sheet, side, options) for side, sheet in enumerate(sheets)], options, seed)
