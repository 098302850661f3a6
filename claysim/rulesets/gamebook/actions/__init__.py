"""The gamebook's sheet actions: what a reader does with the sheet between fights."""

from claysim.api import Move, Refused, Table, quoted
from claysim.rulesets.gamebook import log, moves, scores
from claysim.rulesets.gamebook.actions import numbers, pack, trail
from claysim.rulesets.gamebook.gear import Effect
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.rulesets.gamebook.tallies import as_fighter

MEAL = 4
_RESTORATIVES = (Effect.HEALS, Effect.HEALS_FULLY, Effect.SKILL, Effect.FORTUNE)
# Each of these takes the sheet, the detail that was typed, and the table.
_WITH_A_DETAIL = {
    "turn": trail.turn_to,
    "return": trail.return_to,
    "forget": trail.forget,
    "gain": pack.gain_item,
    "lose": pack.lose_item,
    "wield": pack.wield,
    "learn": pack.learn,
    "unlearn": pack.unlearn,
    "codeword": pack.gain_codeword,
    "erase": pack.lose_codeword,
    "part": pack.lose_companion,
    "unscore": pack.lose_score,
}


def offered(sheet: Adventurer) -> tuple[Move, ...]:
    """List the sheet actions that take one click. `do` knows others, which take a detail."""
    hero, dead = as_fighter(sheet), "Dead" if sheet.killed_by else ""
    usable = [(item, dead or scores.why_wasted(hero, item)) for item in sheet.items if item.effect in _RESTORATIVES]
    return (
        *_way_back(sheet),
        *(
            Move(f"roll:{each.name}", f"Roll {each.name}", each.suffix().strip())
            for each in sheet.counters
            if each.unrolled
        ),
        *_tests(sheet),
        *_meal(sheet, dead),
        *(Move(f"use:{item.name}", item.name, scores.effect_text(hero, item), blocked=why) for item, why in usable),
        Move("bookmark", "Bookmark", "Keep the whole sheet as it is now", "B", minor=True),
    )


def check(sheet: Adventurer, action: str) -> None:
    """Refuse an action that cannot be done now."""
    hero = as_fighter(sheet)
    for move in (*offered(sheet), *(moves.spell_move(hero, spell) for spell in sheet.spells)):
        if move.id == action and move.blocked:
            raise Refused(f"{move.label}: {move.blocked.lower()}.")


async def do(sheet: Adventurer, action: str, detail: str, table: Table) -> Adventurer:
    check(sheet, action)
    after = await _done(sheet, action, detail, table)
    if after.killed_by and not sheet.killed_by:
        table.tell(log.dies, after.name, after.killed_by if after.health else "")
    return after


async def _done(sheet: Adventurer, action: str, detail: str, table: Table) -> Adventurer:
    hero = as_fighter(sheet)
    kind, _, which = action.partition(":")
    match kind:
        case _ if action in _WITH_A_DETAIL:
            return _WITH_A_DETAIL[action](sheet, detail, table)
        case "luck" | "skill" | "test":
            return await numbers.test(sheet, which or kind, detail, table)
        case "change" | "count":
            return await numbers.change(sheet, which if kind == "change" else action, detail, table)
        case "set":
            return numbers.set_to(sheet, which, detail, table)
        case "score":
            return await numbers.add_score(sheet, detail, table)
        case "roll" if which:
            return await numbers.roll_counter(sheet, which, table)
        case "rewrite":
            return pack.rewrite_item(sheet, which, detail, table)
        case "join":
            return await pack.gain_companion(sheet, detail, table)
        case "bookmark":
            return trail.bookmark(sheet, table)
        case "retry" if sheet.bookmarks:
            return trail.return_to(sheet, str(len(sheet.bookmarks) - 1), table)
        case "dice":
            await numbers.plain_roll(sheet, detail, table)
        case "number":
            table.tell(log.random_number, hero, await table.roll("1d10", by=hero, purpose="the random number"))
        case "note":
            table.tell(log.note, Adventurer.slots()["notes"].read(detail))
        case "die" if not sheet.killed_by:
            scores.hurt(hero, hero.health, table)
        case "eat" if sheet.provisions:
            sheet = sheet.but(provisions=sheet.provisions - 1)
            table.tell(log.note, f"Eats a meal, leaving {sheet.provisions}")
            return numbers.heal(sheet, MEAL if sheet.preset.has_luck else 0, table)
        case "use" if item := next((item for item in hero.items if item.name == which), None):
            scores.use(hero, item, table)
        case "cast" if spell := next((spell for spell in hero.spells if spell.name == which), None):
            scores.cast(hero, spell, table)
        case _:
            raise Refused(f"{quoted(action)} is not on this sheet.")
    return hero.applied_to(sheet)


def _way_back(sheet: Adventurer) -> tuple[Move, ...]:
    if not sheet.killed_by or not sheet.bookmarks:
        return ()
    paragraph = sheet.bookmarks[-1].paragraph
    return (Move("retry", f"Return to {paragraph or 'bookmark'}", "The sheet as the last bookmark holds it", "R"),)


def _tests(sheet: Adventurer) -> tuple[Move, ...]:
    if sheet.preset == Preset.LONE_WOLF:
        return (Move("number", "Pick 0–9", "The random number", "N"),)
    if not sheet.preset.has_luck:
        return ()
    return Move("luck", "Test luck", f"{sheet.luck} or less", "L"), Move(
        "skill", "Test skill", f"{sheet.skill} or less", "S"
    )


def _meal(sheet: Adventurer, dead: str) -> tuple[Move, ...]:
    heals = sheet.preset.has_luck
    if sheet.preset == Preset.FABLED_LANDS and not sheet.provisions:
        return ()
    full = "Not wounded" if heals and sheet.health == sheet.initial_health else ""
    blocked = dead or ("No provisions" if sheet.provisions == 0 else full)
    return (Move("eat", "Eat", f"Heals {MEAL}" if heals else "One meal", "E", blocked=blocked),)
