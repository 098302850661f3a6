"""Who fights, on which side, and under which options."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from claysim.engine import lineup
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.steps import Opening
from claysim.errors import Refused, quoted
from claysim.library.rosters.roster import Roster, name_key, new_id
from claysim.sheets import BadFields, Form, Sheet

_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_COUNTED = re.compile(r"(.{1,120}?) ?[x×] ?(\d{1,3})|(\d{1,3}) (?:[x×] )?(.{1,120})")


@dataclass(frozen=True)
class LineupEntry:
    sheet: Sheet
    side: int = 0
    sheet_id: str | None = None  # None for a template, which is not written back
    sample: bool = False  # to be copied into the roster if the battle is saved
    copy_of: str | None = None  # for a template, the sheet whose record the battle still counts in


@dataclass(frozen=True)
class Lineup:
    """The fighters and options of a battle to start. The option `Goblin.poison` is for one fighter only."""

    ruleset: AnyRuleset
    entries: tuple[LineupEntry, ...]
    options: Mapping[str, str] = field(default_factory=dict)
    bots: tuple[int, ...] = ()  # the seats that bots take, unless the battle is started with seats of its own
    dice_key: str = ""  # for a bout with sealed dice

    @property
    def names(self) -> list[str]:
        return lineup.distinct_names([entry.sheet.name for entry in self.entries])

    def opening(self, seed: int) -> Opening:
        own = self._sorted_options()
        forms = [self._form(own[None], own[place], name) for place, name in enumerate(self.names)]
        entered = zip(self.entries, forms, strict=True)
        stored = [lineup.store_entrant(e.sheet, e.side, form, e.sheet_id, e.copy_of) for e, form in entered]
        opening = lineup.opening(self.ruleset, stored, self._form(own[None], {}, ""), seed)
        return msgspec.structs.replace(opening, dice_key=self.dice_key)

    def _form(self, shared: Mapping[str, str], own: Mapping[str, str], name: str) -> Form:
        try:
            form: Form = self.ruleset.options.from_cells({**shared, **own})
        except BadFields as bad:
            problems = {f"{name}.{key}" if key in own else key: why for key, why in bad.problems.items()}
            raise BadFields(problems) from None
        return form

    def _sorted_options(self) -> dict[int | None, dict[str, str]]:
        """Group the options: the whole battle's under None, and each fighter's under its place."""
        form = self.ruleset.options
        cells: dict[int | None, dict[str, str]] = {place: {} for place in (None, *range(len(self.entries)))}
        for typed, text in self.options.items():
            name, _, label = typed.rpartition(".")
            if (key := form.key_for(label)) is None:
                known = ", ".join(form.slots()) or "none"
                raise Refused(f"{self.ruleset.name} has no option {quoted(label)}. It has: {known}.")
            if name and not form.slots()[key].field.each:
                raise Refused(f"{key} holds for the whole battle, and cannot be set for {quoted(name)} alone.")
            for place in self._places(name) if name else [None]:
                cells[place][key] = text
        return cells

    def _places(self, name: str) -> list[int | None]:
        places: list[int | None] = [
            place
            for place, (entry, label) in enumerate(zip(self.entries, self.names, strict=True))
            if name_key(name) in (name_key(label), name_key(entry.sheet.name))
        ]
        if not places:
            raise Refused(f"An option names {quoted(name)}, who is not in this battle.")
        return places


class Unknown(Refused):
    """Raised for names that are neither sheets, samples nor typed opponents."""


def find(roster: Roster, names: Iterable[str]) -> list[LineupEntry]:
    """Look up fighters. Each name is a sheet, a sample, a party, a typed opponent, or a list of those."""
    ruleset, groups = roster.ruleset, _groups(roster)
    found: list[LineupEntry] = []
    unknown: list[str] = []
    for text in names:
        parts = [part.strip() for part in re.split(r"[;,]", text) if part.strip()]
        listed = not _named(text, groups) and any(_named(part, groups) for part in parts)
        for part in parts if listed else [text]:
            if named := _named(part, groups):
                found += named
            elif typed := ruleset.read_typed(part):
                found += map(LineupEntry, typed)
            else:
                unknown.append(part)
    if unknown:
        raise Unknown("\n".join(_near_miss(name, _known(roster), ruleset) for name in unknown))
    return found


def _named(text: str, groups: Mapping[str, list[LineupEntry]]) -> list[LineupEntry]:
    """Look up one name. `Orc x6` and `6 orcs` give the one sheet six times."""
    key = name_key(text)
    if key in groups or (counted := _COUNTED.fullmatch(key)) is None:
        return groups.get(key, [])
    name = counted[1] or counted[4]
    forms = (name.removesuffix(plural) + single for plural, single in _PLURALS if name.endswith(plural))
    return next(filter(None, map(groups.get, forms)), []) * int(counted[2] or counted[3])


def line_up(roster: Roster, names: Sequence[str], versus: Sequence[str], options: Mapping[str, str]) -> Lineup:
    first, second = find(roster, names), find(roster, versus)
    sides = [0] * len(first) + [1] * len(second) if second else roster.ruleset.sides(len(first))
    entries = (replace(entry, side=side) for entry, side in zip(first + second, sides, strict=True))
    return Lineup(roster.ruleset, tuple(entries), options)


def roster_of(rosters: Sequence[Roster], names: Sequence[str]) -> Roster:
    """Pick the roster that these names belong to. The user's own sheets count for more than samples."""

    def most(score: Callable[[Roster], float], among: Sequence[Roster]) -> list[Roster]:
        scores = [score(roster) for roster in among]
        return [roster for roster, scored in zip(among, scores, strict=True) if scored == max(scores)]

    keys = [name_key(name) for name in names]
    best = most(lambda roster: sum(bool(_named(key, _groups(roster))) for key in keys), rosters)
    best = most(lambda roster: len(roster.by_name().keys() & keys), best)
    if len(best) > 1 and not any(_named(key, _groups(best[0])) for key in keys):
        best = most(lambda roster: sum(_likeness(roster, name) for name in names), best)[:1]
    if len(best) > 1:
        rulesets = " and ".join(roster.ruleset.id for roster in best)
        raise Refused(f"These names are in the rosters of {rulesets}. Sheets of one ruleset fight; say which.")
    return best[0]


def sample(roster: Roster) -> Lineup:
    """Return the line-up of the sample fight. It uses a roster's sheet only if that is just as it was shipped."""
    ruleset, known = roster.ruleset, _known(roster)
    entries = []
    sheets = ruleset.sample_sheets[: ruleset.sample_size]
    given = [(sheet, side) for side, team in enumerate(ruleset.sample_sides) for sheet in team]
    for sheet, side in given or zip(sheets, ruleset.sides(len(sheets)), strict=True):
        own = known[name_key(sheet.name)]
        entries.append(replace(own, side=side) if own.sheet == sheet else LineupEntry(sheet, side))
    return Lineup(ruleset, tuple(entries), dict(ruleset.sample_options), ruleset.sample_bots)


def _parties(entries: Iterable[LineupEntry]) -> dict[str, list[LineupEntry]]:
    parties: dict[str, list[LineupEntry]] = {}
    for entry in entries:
        for party in entry.sheet.parties:
            parties.setdefault(name_key(party), []).append(entry)
    return parties


def _known(roster: Roster) -> dict[str, LineupEntry]:
    samples = {name_key(sheet.name): LineupEntry(sheet, 0, new_id(), True) for sheet in roster.ruleset.sample_sheets}
    return samples | {key: LineupEntry(entry.sheet, 0, entry.id) for key, entry in roster.by_name().items()}


def _groups(roster: Roster) -> dict[str, list[LineupEntry]]:
    known = _known(roster)
    return _parties(known.values()) | {key: [entry] for key, entry in known.items()}


def _likeness(roster: Roster, name: str) -> float:
    try:
        if roster.ruleset.read_typed(name):
            return 1
    except Refused:
        return 1
    close = difflib.get_close_matches(name_key(name), _known(roster), 1)
    return difflib.SequenceMatcher(None, name_key(name), close[0]).ratio() if close else 0


def _near_miss(name: str, known: Mapping[str, LineupEntry], ruleset: AnyRuleset) -> str:
    if close := difflib.get_close_matches(name_key(name), known, 1):
        hint = f" Did you mean {known[close[0]].sheet.name}?"
    else:
        hint = (
            f" An opponent with no sheet is typed like this: {ruleset.typed_example}." if ruleset.typed_example else ""
        )
    return f"Nobody in the roster is called {quoted(name)}.{hint}"
