"""Every number on an adventure sheet under one kind of key, whether it is a field, a counter or a companion's."""

from dataclasses import dataclass

from claysim.api import Number, Refused, fold_label, quoted
from claysim.rulesets.gamebook.counters import MOST_COUNTED, Counter, Fatal, Tested
from claysim.rulesets.gamebook.fight import HERO, Fighter
from claysim.rulesets.gamebook.gear import Effect
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import ABILITIES, MOST_HEALTH, MOST_SCORE, SCORES, Adventurer
from claysim.rulesets.gamebook.systems.fabled_lands import defence
from claysim.rulesets.gamebook.terms import Terms

_OTHER_NAMES = {
    "ep": "health",
    "cs": "skill",
    **dict.fromkeys(("crowns", "goldcrown", "goldcrowns", "goldcoin", "goldcoins"), "gold"),
}


@dataclass(frozen=True)
class SheetNumber:
    """A number that play changes. Its key is a field's, or `count:Fear`, `limit:Fear`, `skill:Car` or `health:Car`."""

    key: str
    label: str
    value: int
    low: int = 0
    high: int = MOST_COUNTED
    limit: int | None = None  # shown beside it
    test: Tested = Tested.UNDER
    dreaded: bool = False  # reaching its limit is death

    def clamped(self, value: int) -> int:
        return min(max(value, self.low), self.high)


def as_fighter(sheet: Adventurer) -> Fighter:
    return Fighter.of(sheet, Terms(), name=sheet.name, side=HERO)


def scores(sheet: Adventurer) -> list[SheetNumber]:
    """Return the hero's scores, as an adventure sheet lists them."""
    fields = [_field(sheet, key) for key in (*SCORES, "defence", "rank", *ABILITIES) if sheet.shows(key)]
    return fields + [_counter(counter) for counter in sheet.counters]


def every(sheet: Adventurer) -> list[SheetNumber]:
    initials = [f"initial_{score}" for score in SCORES if sheet.shows(score)]
    found = scores(sheet) + [_field(sheet, key) for key in ("gold", "provisions", *initials)]
    found += [
        SheetNumber(f"limit:{c.name}", f"Initial {c.name}", c.limit) for c in sheet.counters if c.limit is not None
    ]
    for each in sheet.companions:
        skill, health = (getattr(each, f"{key}_word") or sheet.label(key).lower() for key in ("skill", "health"))
        full = each.initial_health
        found.append(SheetNumber(f"skill:{each.name}", f"{each.name} {skill}", each.skill, high=MOST_SCORE))
        found.append(SheetNumber(f"health:{each.name}", f"{each.name} {health}", each.health, high=full, limit=full))
    return found


def keyed(sheet: Adventurer, key: str) -> SheetNumber:
    if (tally := next((tally for tally in every(sheet) if tally.key == key), None)) is None:
        raise Refused(f"{quoted(key.rpartition(':')[2])} is not a score on this sheet.")
    return tally


def named(sheet: Adventurer, name: str) -> SheetNumber | None:
    """Find a number by what a reader calls it: `stamina`, `max fear`, `gold pieces`, `Car armour` or `Ferryman`."""
    words = name.casefold().replace("'s ", " ").split()
    if words and words[0] in ("max", "maximum", "starting"):
        words[0] = "initial"
    wanted, tallies = fold_label("".join(words)), every(sheet)
    by_key = {tally.key: tally for tally in tallies}
    spellings = {fold_label(tally.label): tally for tally in reversed(tallies)}
    for tally in tallies:
        if tally.key.startswith(("health:", "skill:")):
            companion = tally.key.partition(":")[2]
            spellings.setdefault(fold_label(tally.label.removeprefix(companion)), tally)
            spellings.setdefault(fold_label(companion), by_key[f"health:{companion}"])
    own = next((tally for tally in tallies if fold_label(tally.label) == wanted), None)
    field = Adventurer.key_for(wanted) or Adventurer.key_for(f"{wanted}s") or _OTHER_NAMES.get(wanted)
    return own or by_key.get(field or "") or spellings.get(wanted) or spellings.get(f"{wanted}s")


def with_tools(sheet: Adventurer, number: SheetNumber) -> int:
    """Return what a test against a difficulty adds to its dice: the score, and the best item's bonus."""
    if number.key == "skill" and sheet.preset == Preset.FABLED_LANDS:
        return number.value + sheet.bonus(Effect.ATTACK)
    return number.value + max((item.bonus_to(number.label) for item in sheet.items), default=0)


def with_value(sheet: Adventurer, key: str, value: int) -> Adventurer:
    """Return the sheet with one number set. A score that is set above its initial value raises that too."""
    kind, _, name = key.partition(":")
    if kind in ("count", "limit"):
        return sheet.but(
            counters=tuple(_set(each, kind, value) if each.name == name else each for each in sheet.counters)
        )
    if name:
        full = {"initial_health": min(value, MOST_HEALTH)} if kind == "health" else {}
        companions = (
            each.but(**{kind: value}, **(full if value > each.initial_health else {})) if each.name == name else each
            for each in sheet.companions
        )
        return sheet.but(companions=tuple(companions))
    if key in SCORES and value > getattr(sheet, f"initial_{key}"):
        sheet = sheet.edited(f"initial_{key}", str(value))
    return sheet.edited(key, str(value))


def _set(counter: Counter, kind: str, value: int) -> Counter:
    if kind == "limit":
        return counter.but(limit=value, value=min(counter.value, value))
    return counter.edited("value", str(value)).but(limit=None if counter.limit is None else max(counter.limit, value))


def _field(sheet: Adventurer, key: str) -> SheetNumber:
    field = sheet.slots()[key].field
    assert isinstance(field, Number)
    value = defence(as_fighter(sheet)) if key == "defence" else getattr(sheet, key)
    # Only in the books that have luck is skill held to its initial value.
    limit = getattr(sheet, field.ceiling) if field.ceiling and (key != "skill" or sheet.preset.has_luck) else None
    test = Tested.LUCK if key == "luck" and sheet.preset == Preset.CLASSIC else Tested.UNDER
    if sheet.preset == Preset.FABLED_LANDS:
        test = Tested.ABOVE
    return SheetNumber(key, sheet.label(key), value, field.low, field.high if limit is None else limit, limit, test)


def _counter(counter: Counter) -> SheetNumber:
    low, high = (-MOST_COUNTED, MOST_COUNTED) if counter.limit is None else (0, counter.limit)
    dreaded = counter.fatal == Fatal.AT_LIMIT
    return SheetNumber(
        f"count:{counter.name}", counter.name, counter.value, low, high, counter.limit, counter.test, dreaded
    )
