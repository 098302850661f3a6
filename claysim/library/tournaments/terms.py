"""A tournament's game, format, rules and entrants as lines of a post, and read back from them.

Entrant 1: Silt; age: 15; ability: heal
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.exchange.posts import tidied
from claysim.rulesets import ruleset_named
from claysim.sheets import Form, Sheet, Text
from claysim.sheets.fields import Recorded
from claysim.sheets.form import COMMON_FIELDS, Slot
from claysim.store.tournaments import Format

TERM = re.compile(r"(Game|Format|Rules|Entrant \d{1,3}): (.+)")

_RULES_ON_A_LINE = 4
_CELL = re.compile(r'([^:;]+): ("(?:[^"\\]|\\.)*"|[^;]*)(?:; |$)')


@dataclass(frozen=True)
class TournamentTerms:
    ruleset: AnyRuleset
    format: Format
    options: Mapping[str, str]
    sheets: Sequence[Sheet]


def write_terms(terms: TournamentTerms) -> list[str]:
    """Return the lines. Every rule is given, since a reader may not know the usual ones."""
    options = terms.ruleset.options.from_cells(terms.options)
    rules = [_cell(key, text) for key, text in options.cells().items() if text]
    return [
        f"Game: {terms.ruleset.id}",
        f"Format: {terms.format}",
        *(f"Rules: {'; '.join(rules[at : at + _RULES_ON_A_LINE])}" for at in range(0, len(rules), _RULES_ON_A_LINE)),
        *(f"Entrant {number}: {write_sheet(sheet)}" for number, sheet in enumerate(terms.sheets, 1)),
    ]


def read_terms(lines: Sequence[str]) -> TournamentTerms:
    found = [(term[1], term[2]) for line in lines if (term := TERM.fullmatch(line))]
    single = dict(found)
    if single.get("Format") not in list(Format) or "Game" not in single:
        raise Refused("The first post does not say which game and format it is.")
    ruleset = ruleset_named(single["Game"])
    rules = "; ".join(text for label, text in found if label == "Rules")
    sheets = [read_sheet(ruleset, text) for label, text in found if label.startswith("Entrant")]
    return TournamentTerms(ruleset, Format(single["Format"]), dict(_read_cells(ruleset.options, rules)), sheets)


def write_sheet(sheet: Sheet) -> str:
    """Return a sheet's name and whatever else differs from the defaults, but for notes, tags and the photo."""
    slots = (slot for slot in sheet.slots().values() if slot.key != "name" and _is_posted(slot))
    changed = (slot.key for slot in slots if getattr(sheet, slot.key) != slot.default)
    return "; ".join([_value(sheet.name), *(_cell(key, text) for key in changed if (text := sheet.cell(key)))])


def read_sheet(ruleset: AnyRuleset, text: str) -> Sheet:
    sheet: Sheet = ruleset.sheet.from_cells(dict(_read_cells(ruleset.sheet, f"name: {text}")))
    return sheet


def _is_posted(slot: Slot) -> bool:
    is_a_note = type(slot.field) is Text and slot.field.lines
    return not (is_a_note or slot.key in COMMON_FIELDS or isinstance(slot.field, Recorded))


def _cell(key: str, text: str) -> str:
    return f"{key.replace('_', ' ')}: {_value(text)}"


def _value(text: str) -> str:
    needs_quotes = ";" in text or "\n" in text or tidied(text).startswith('"')
    return tidied(json.dumps(text, ensure_ascii=False) if needs_quotes else text)


def _read_cells(form: type[Form], text: str) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(text):
        cell = _CELL.match(text, at)
        if cell is None or (key := cell[1].replace(" ", "_")) not in form.slots():
            raise Refused(f"{quoted(text[at:])} is no field that this Claysim knows. A newer one may.")
        try:
            yield key, json.loads(cell[2]) if cell[2].startswith('"') else cell[2]
        except ValueError:
            raise Refused(f"{quoted(cell[2])} is not quoted as Claysim quotes it.") from None
        at = cell.end()
