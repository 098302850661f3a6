"""Sheet actions on scores: changing, testing and rolling them."""

import re

from claysim import dice
from claysim.api import Number, Refused, Table, Throw, quoted
from claysim.rulesets.gamebook import log, tallies
from claysim.rulesets.gamebook.counters import MOST_COUNTED, Counter, Fatal, Tested
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import COUNTERS, SCORES, Adventurer

_WHOLE = Number("Number", low=-MOST_COUNTED, high=MOST_COUNTED)


async def roll(sheet: Adventurer, amount: str, purpose: str, table: Table, *, together: bool = False) -> Throw:
    """Roll dice as the sheet's book reads them: in Lone Wolf a d10's 10 is 0. A plain number needs no roll."""
    expression = dice.parse(amount)
    if expression.count == 0:
        return Throw(expression.low)
    tens = sheet.preset == Preset.LONE_WOLF and [(pool.sides, pool.times) for pool in expression.pools] == [(10, 1)]
    hero = tallies.as_fighter(sheet)
    throw = await table.roll(expression.text, by=hero, purpose=purpose, faces_matter=tens, together=together)
    zeros = sum(die.face == 10 and die.kept for die in throw.dice) if tens else 0
    return Throw(throw.total - 10 * zeros, throw.dice)


async def plain_roll(sheet: Adventurer, amount: str, table: Table) -> None:
    table.tell(log.rolled, amount, await roll(sheet, amount, "the book", table))


async def change(sheet: Adventurer, key: str, by: str, table: Table) -> Adventurer:
    """Add a signed number or roll, such as `-1d6+1`, to a score. The sign holds for the whole roll."""
    tally, by = tallies.keyed(sheet, key), by.strip()
    throw = None
    if re.search(r"d\d", by, re.IGNORECASE):
        throw = await roll(sheet, by.lstrip("+-−"), tally.label.lower(), table)
        amount = max(throw.total, 0) * (-1 if by.startswith(("-", "−")) else 1)
    else:
        amount = _WHOLE.read(by) or 0
    after = tally.clamped(tally.value + amount)
    if after == tally.value and throw is None:
        raise Refused(f"{tally.label} cannot go {'above' if amount > 0 else 'below'} {tally.value}.")
    table.tell(log.tally, tally.label, tally.value, after, throw)
    return tallies.with_value(sheet, key, after)


def heal(sheet: Adventurer, amount: int, table: Table) -> Adventurer:
    """Give back health, up to its initial value. The dead stay dead."""
    after = min(sheet.health + amount, sheet.initial_health)
    if after <= sheet.health or sheet.killed_by:
        return sheet
    table.tell(log.tally, sheet.label("health"), sheet.health, after)
    return sheet.but(health=after)


def set_to(sheet: Adventurer, key: str, text: str, table: Table) -> Adventurer:
    tally, value = tallies.keyed(sheet, key), _WHOLE.read(text) or 0
    if value == tally.value:
        raise Refused(f"{tally.label} is {value} already.")
    if value < tally.low:
        raise Refused(f"{tally.label} cannot go below {tally.low}.")
    table.tell(log.tally, tally.label, tally.value, value)
    return tallies.with_value(sheet, key, value)


async def test(sheet: Adventurer, key: str, difficulty: str, table: Table) -> Adventurer:
    tally, hero = tallies.keyed(sheet, key), tallies.as_fighter(sheet)
    name, needed = "skill" if key == "skill" and sheet.preset.has_luck else tally.label.lower(), difficulty.strip()
    if tally.test == Tested.ABOVE and not needed:
        raise Refused(f"Give the difficulty too, as in: test {name} 10.")
    target = _WHOLE.read(needed) if needed else None
    throw = await table.roll("2d6", by=hero, purpose=f"a test of {name}")
    if target is not None:
        table.tell(log.tested_above, hero, name, throw, tallies.with_tools(sheet, tally), target)
    else:
        verdicts = ("Lucky", "Unlucky") if key == "luck" else ("Success", "Failure")
        table.tell(log.tested, hero, name, throw, tally.value, verdicts[throw.total > tally.value])
    if tally.test != Tested.LUCK or tally.value <= 0:
        return sheet
    table.tell(log.tally, tally.label, tally.value, tally.value - 1)
    return tallies.with_value(sheet, key, tally.value - 1)


def read_score(text: str) -> Counter:
    name, suffix = Counter.split(" ".join(text.split()))
    if not suffix:
        raise Refused(f"{quoted(text)} is not a score. Write one as Fear 0/9, or Magic 2d6+6.")
    return Counter.from_notation(name, suffix)


async def add_score(sheet: Adventurer, text: str, table: Table) -> Adventurer:
    return await give_score(sheet, read_score(text), table)


async def roll_counter(sheet: Adventurer, name: str, table: Table) -> Adventurer:
    counter = next((each for each in sheet.counters if each.name == name and each.unrolled), None)
    if counter is None:
        raise Refused(f"{quoted(name)} is not waiting to be rolled.")
    return await give_score(sheet, counter, table)


async def give_score(sheet: Adventurer, score: Counter, table: Table, *, together: bool = False) -> Adventurer:
    """Roll a score as it is written and put it on the sheet. What is rolled is also its limit, unless it has one."""
    known = tallies.named(sheet, score.name)
    field = known if known is not None and ":" not in known.key else None
    label, name = score.name if field is None else field.label, score.name.lower()
    throw = await roll(sheet, score.roll or str(score.value), name, table, together=together)
    table.tell(log.new_score, label, throw)
    limit = score.limit if score.limit is not None or not score.roll else throw.total
    if score.limit_roll:
        most = await roll(sheet, score.limit_roll, f"the limit of {name}", table, together=together)
        table.tell(log.new_score, f"Max {name}", most)
        limit = most.total
    if limit is not None:
        limit = max(limit, throw.total, 0)
    if field is not None:
        if field.key in SCORES:
            sheet = sheet.edited(f"initial_{field.key}", str(max(throw.total, 0) if limit is None else limit))
        return tallies.with_value(sheet, field.key, max(throw.total, 0))
    counter = score.but(value=throw.total, limit=limit, roll="", limit_roll="")
    counters = {each.name.casefold(): each for each in sheet.counters}
    if (old := counters.get(score.name.casefold())) and (score.test, score.fatal) == (Tested.UNDER, Fatal.NEVER):
        counter = counter.but(name=old.name, test=old.test, fatal=old.fatal)
    counters[score.name.casefold()] = counter
    return sheet.edited("counters", COUNTERS.write(tuple(counters.values())))
