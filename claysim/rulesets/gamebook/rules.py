"""The turn of a fight, in any combat system."""

from claysim.api import Outcome, Table
from claysim.rulesets.gamebook import log, moves, scores
from claysim.rulesets.gamebook.companions import Role
from claysim.rulesets.gamebook.fight import FOES, HERO, Fight, Fighter
from claysim.rulesets.gamebook.gear import Effect, Magic, Spell
from claysim.rulesets.gamebook.systems import SYSTEMS
from claysim.rulesets.gamebook.terms import Who

MISCAST = 2


def outcome(fight: Fight) -> Outcome | None:
    if not fight.over:
        return None
    hero = fight.hero
    if fight.hero_beaten:
        loser = fight.fallen_stand_in or fight.champion
        return Outcome(FOES, f"{hero.name} is dead" if hero.health <= 0 else f"{loser.name} is beaten")
    if fight.escaped:
        return Outcome(None, f"{hero.name} escapes")
    if not fight.facing():
        return Outcome(HERO, f"{hero.name} wins")
    return Outcome(None, f"The fight stops after round {fight.round}")


async def turn(fight: Fight, table: Table) -> None:
    if fight.allies_due:
        await ally_exchange(fight, table)
        return
    facing, champion, system = fight.facing(), fight.champion, SYSTEMS[fight.preset]
    for foe in facing:
        if not foe.engaged and foe.terms.opening != Who.NOBODY:
            await opening_blow(fight, foe, table)
            return
    prompt = f"What does {champion.name} do?"
    move = await table.choose(moves.round_moves(fight, facing), by=champion, prompt=prompt, default=fight.habit)
    kind, _, which = move.partition(":")
    match kind:
        case "attack":
            facing = fight.facing()  # the referee may have stepped in since
            target = fight.fighters[int(which)] if which else facing[0]
            await system.exchange(fight, champion, target, facing, table)
            after_the_hero(fight, move, target)
        case "cast":
            spell = next(spell for spell in champion.spells if spell.name == which)
            if spell.effect == Magic.NONE:
                scores.cast(champion, spell, table)
            else:
                target = await spell_round(fight, spell, table)
                after_the_hero(fight, "attack" if spell.has_price else move, target)
        case "use":
            await use_item(fight, which, table)
        case "escape":
            table.tell(log.flees, champion)
            await system.escape(fight, table)
            fight.escaped = True
        case "luck":
            await scores.try_luck(fight.hero, fight.preset, table)
        case "skill":
            await scores.try_skill(fight.hero, table)


def after_the_hero(fight: Fight, habit: str, target: Fighter) -> None:
    """End the round, unless companions beside the hero have exchanges to come."""
    fight.habit, fight.luck_tested = habit, False
    if len(fight.fighters) > 2:
        fight.allies_due = tuple((fight.place(ally), fight.place(target)) for ally in fight.standing(Role.BESIDE))
    end_round(fight)


async def ally_exchange(fight: Fight, table: Table) -> None:
    """Play the next companion's exchange. Each is a turn of its own, which keeps turns small enough to solve."""
    (place, target), fight.allies_due = fight.allies_due[0], fight.allies_due[1:]
    ally, foe = fight.fighters[place], fight.fighters[target]
    if ally.role == Role.BESIDE and ally.health > 0:
        foe = fight.facing()[0] if foe.beaten else foe
        await SYSTEMS[fight.preset].exchange(fight, ally, foe, [foe], table)
    end_round(fight)


def end_round(fight: Fight) -> None:
    if fight.allies_due or fight.over:
        return
    if fight.round == fight.terms.rounds:
        fight.out_of_time = True
    else:
        fight.round += 1


async def opening_blow(fight: Fight, foe: Fighter, table: Table) -> None:
    striker, victim = (fight.champion, foe) if foe.terms.opening == Who.HERO else (foe, fight.champion)
    table.tell(log.opening_blow, striker)
    await SYSTEMS[fight.preset].free_blow(fight, striker, victim, table)
    foe.engaged, fight.luck_tested = True, False


async def spell_round(fight: Fight, spell: Spell, table: Table) -> Fighter:
    """Cast a spell in place of the exchange with one foe, and return that foe. Any others still attack."""
    hero, facing = fight.hero, fight.facing()
    target = facing[0] if len(facing) == 1 else await choose_target(fight, "cast", spell.name, table)
    throw = await table.roll("2d6", by=hero, purpose=spell.name, faces_matter=True)
    sixes = throw.faces.count(6)
    table.tell(log.cast, hero, spell, throw, sixes)
    scores.pay_for(hero, spell, table)
    if sixes == 0:
        scores.hurt(hero, MISCAST, table)
    elif spell.effect == Magic.DEALS:
        scores.hurt(target, sixes * spell.amount, table)
    else:
        scores.set_score(hero, "health", hero.health + sixes * spell.amount, table)
    if len(facing) > 1 and not fight.hero_beaten:
        await SYSTEMS[fight.preset].exchange(fight, hero, None, [foe for foe in facing if foe is not target], table)
    return target


async def use_item(fight: Fight, name: str, table: Table) -> None:
    item = next(item for item in fight.hero.items if item.name == name)
    target = await choose_target(fight, "use", item.name, table) if item.effect == Effect.DEALS else None
    scores.use(fight.hero, item, table)
    if target is not None:
        scores.hurt(target, item.amount, table)


async def choose_target(fight: Fight, kind: str, what: str, table: Table) -> Fighter:
    if len(facing := fight.facing()) == 1:
        return facing[0]
    fight.aiming = f"{kind}:{what}"
    move = await table.choose(moves.target_moves(fight), by=fight.hero, prompt=f"{what}: against whom?")
    fight.aiming = ""
    return fight.fighters[int(move.removeprefix("at:"))]
