"""An adventurer between fights: writing a fight's results on the sheet, and the sheet actions for resting."""

from claysim.api import Change, Move, Refused, Table, Throw, fold_label, line, quoted
from claysim.rulesets.dungeon import basic, log
from claysim.rulesets.dungeon.fight import Band, Fight
from claysim.rulesets.dungeon.fighter import DISEASED, PETRIFIED, Fighter, afflictions
from claysim.rulesets.dungeon.notation.hit_dice import MOST_POINTS
from claysim.rulesets.dungeon.sheet import StatBlock

LEVEL = "level"


def sheet_after(sheet: StatBlock, me: Fighter, fight: Fight) -> StatBlock:
    known = afflictions(sheet)
    names = (each.name.casefold() for each in me.conditions)
    lasting = [name for name in names if name in (PETRIFIED, DISEASED, *known)]
    earned = fight.experience(me.side) if any(each is me for each in fight.earners(me.side)) else 0
    return sheet.but(
        hp=min(me.hp, me.full),
        max_hp=me.full,
        level=int(me.level),
        strength=me.strength,
        experience=_after_a_drain(sheet, int(me.level)) + adjusted(sheet, earned),
        spells=me.spells,
        items=tuple(item for item in me.items if item.count or not item.heals),
        afflictions=sheet.afflictions if lasting == known else "; ".join(lasting),
    )


def _after_a_drain(sheet: StatBlock, level: int) -> int:
    """Return the experience that is left: in Basic/Expert, no more than halfway through a level that one sank to."""
    if not sheet.is_basic or level >= sheet.level:
        return sheet.experience
    halfway = sum(basic.experience_for(sheet.kind, each) or 0 for each in (level, level + 1)) // 2
    return min(sheet.experience, halfway)


def adjusted(sheet: StatBlock, share: float) -> int:
    """Return a share of experience with the adventurer's bonus, stopping one point short of a second new level."""
    points = round(share * (100 + sheet.experience_bonus) / 100)
    second = basic.experience_for(sheet.kind, sheet.level + 2) if sheet.is_basic else None
    return points if second is None else max(min(points, second - 1 - sheet.experience), 0)


def is_due_a_level(sheet: StatBlock) -> bool:
    return sheet.next_level is not None and sheet.experience >= sheet.next_level


def written_slots(sheet: StatBlock) -> str:
    """Return the spells a day for each level of spell, as in `2/1`."""
    return "/".join(map(str, sheet.spell_slots))


def with_spells(sheet: StatBlock, text: str) -> StatBlock:
    """Memorise more spells, typed as on the sheet. One that it has gains uses."""
    if not (more := StatBlock.slots()["spells"].read(text)):
        raise Refused("Type a spell's name.")
    spells = {fold_label(spell.name): spell for spell in sheet.spells}
    for spell in more:
        known = spells.get(key := fold_label(spell.name))
        spells[key] = spell if known is None else known.edited("uses", str(known.uses + spell.uses))
    return sheet.but(spells=tuple(spells.values()))


def sheet_actions(sheet: StatBlock) -> tuple[Move, ...]:
    if sheet.is_monster:
        return ()
    fresh = "Needs none" if sheet.hp == sheet.max_hp and not any(spell.spent for spell in sheet.spells) else ""
    return (
        Move("rest", "Rest a day", "1d3 hit points, all spells", "R", "Is down" if not sheet.hp else fresh),
        Move("restore", "Restore", "All hit points and spells", "H", fresh),
        *([Move(LEVEL, f"Gain level {sheet.level + 1}", "Rolls its hit points", "L")] if is_due_a_level(sheet) else []),
    )


async def do(sheet: StatBlock, action: str, table: Table) -> StatBlock:
    move = next((move for move in sheet_actions(sheet) if move.id == action), None)
    if move is None:
        raise Refused(f"{sheet.name} cannot {quoted(action)}.")
    if move.blocked:
        raise Refused(f"{sheet.name} {move.blocked.lower()}.")
    if action == LEVEL:
        return await _gain_a_level(sheet, table)
    if action == "rest":
        throw = await table.roll("1d3", by=Band(sheet.name, 0), purpose="a day's rest")
        hp = min(sheet.hp + throw.total, sheet.max_hp)
        table.tell(line, "Rests a day", *log.summed(throw, throw.total), "· hit points", Change(sheet.hp, hp))
    else:
        hp = sheet.max_hp
        table.tell(line, "Is restored · hit points", Change(sheet.hp, hp))
    return sheet.but(hp=hp, spells=tuple(spell.but(spent=0) for spell in sheet.spells))


async def _gain_a_level(sheet: StatBlock, table: Table) -> StatBlock:
    level, gain = sheet.level + 1, basic.level_gain(sheet.kind, sheet.level + 1)
    if gain.isdecimal():
        throw, points = Throw(int(gain)), int(gain)
    else:
        throw = await table.roll(gain, by=Band(sheet.name, 0), purpose="a new level's hit points")
        points = max(throw.total + basic.ability_bonus(sheet.constitution), 1)
    full = min(sheet.max_hp + points, MOST_POINTS)
    risen = sheet.but(level=level, max_hp=full, hp=min(sheet.hp + points, full))
    spells = f"· spells a day {written_slots(risen)}" if risen.spell_slots != sheet.spell_slots else ""
    rolled = (f"Reaches level {level}, rolling", *log.summed(throw, points))
    table.tell(line, *rolled, "· hit points", Change(sheet.max_hp, full), spells)
    # A THAC0 or saves of its own improve by as much as the table's do.
    if sheet.thac0 is not None:
        risen = risen.but(thac0=sheet.thac0 + basic.thac0(sheet.kind, level) - basic.thac0(sheet.kind, sheet.level))
    if sheet.saves:
        steps = zip(sheet.five_saves, basic.saves(sheet.kind, sheet.level), basic.saves(sheet.kind, level), strict=True)
        risen = risen.but(saves=basic.written_saves(tuple(max(own + now - was, 1) for own, was, now in steps)))
    return risen
