"""The rules on a map: reinforce, attack and fire, then build. Each of the engine's turns is one move or one assault."""

from claysim.api import Outcome, Refused, Table, counted
from claysim.rulesets.warlord import log as front_log
from claysim.rulesets.warlord.front import Front, Stack
from claysim.rulesets.warlord.rules import assault
from claysim.rulesets.warlord.world import bot, legal, log, moves
from claysim.rulesets.warlord.world.blast import blast
from claysim.rulesets.warlord.world.board import Attack, Levy, Phase, War, World
from claysim.rulesets.warlord.world.generation import generate


def outcome(war: War, world: World) -> Outcome | None:
    if not war.over:
        return None
    if len(left := world.survivors()) < 2:
        last = next((war.fighters[side] for side in left), None)
        return Outcome(None, "No army is left") if last is None else Outcome(last.side, f"{last.name} rules the world")
    cities, regions = best = max(map(world.score, left))
    held = f"{counted(cities, 'city', 'cities')} and {counted(regions, 'region')}"
    leaders = [player for player in war.fighters if world.score(player.side) == best]
    if len(leaders) > 1:
        return Outcome(None, f"{' and '.join(player.name for player in leaders)} draw, with {held} each")
    return Outcome(leaders[0].side, f"{leaders[0].name} wins, with {held}")


async def turn(war: War, world: World, table: Table) -> None:
    player, before = war.fighters[world.up], world.survivors()
    if not world.regions:
        await roll_the_map(war, world, table)
    elif world.phase == Phase.BEGIN:
        begin_turn(player, world, table)
    elif world.attack is not None:
        await press_attack(player, world, world.attack, table)
    elif world.aiming is not None:
        await aim(war, world, world.aiming, table)
    elif world.phase == Phase.ATTACK:
        await pick_attack(war, world, table)
    else:
        await place(player, world, table)
    left = world.survivors()
    for side in sorted(before - left):
        table.tell(log.is_out, war.fighters[side])
    war.over = len(left) < 2
    while not war.over and not has_a_move(war, world, table):
        next_phase(war, world)


async def roll_the_map(war: War, world: World, table: Table) -> None:
    throw = await table.roll("4d6", by=war.fighters[0], purpose="the map", faces_matter=True, routine=True)
    world.number = "".join(map(str, throw.faces))
    world.regions = generate(world.number, len(war.fighters))
    world.left_with = [tuple(world.held_by(player.side)) for player in war.fighters]
    table.tell(log.map_rolled, world, throw)
    for player in war.fighters:
        table.tell(log.dealt, world, player)


def begin_turn(player: Stack, world: World, table: Table) -> None:
    world.phase = Phase.REINFORCE
    world.levies = [Levy(empire, world.income(empire)) for empire in world.empires(player.side)]
    for region in world.regions:
        region.ready = region.stages > 0 and region.owner == player.side
    if lost := world.lost_by(player.side):
        table.tell(log.has_lost, player, lost)
    table.tell(log.levied, world, player)


def has_a_move(war: War, world: World, table: Table) -> bool:
    """Return whether the player has anything to do in this phase. Armies and stages with nowhere to go are lost."""
    player = war.fighters[world.up]
    if world.phase == Phase.BEGIN or world.attack is not None or world.aiming is not None:
        return True
    if world.phase == Phase.ATTACK:
        return bool(legal.attacks(world) or legal.ready_missiles(world))
    if legal.places(world, player.hostages):
        return True
    if world.phase == Phase.BUILD and player.hostages:
        table.tell(log.no_room, player, counted(player.hostages, "missile stage"))
        player.hostages = 0
    if unplaced := sum(levy.armies for levy in world.levies):
        table.tell(log.no_room, player, log.armies(unplaced))
    world.levies = []
    return False


def next_phase(war: War, world: World) -> None:
    if world.phase != Phase.BUILD:
        world.phase = Phase.ATTACK if world.phase == Phase.REINFORCE else Phase.BUILD
        return
    if world.left_with:
        world.left_with[world.up] = tuple(world.held_by(world.up))
    left = sorted(world.survivors())
    side = next((side for side in left if side > world.up), left[0])
    if side <= world.up and war.round == world.last_round:
        war.over = True
        return
    war.round += side <= world.up
    world.up, world.phase = side, Phase.BEGIN


async def place(player: Stack, world: World, table: Table) -> None:
    """Place new armies or, at the turn's end, missile stages."""
    building = world.phase == Phase.BUILD
    due = sum(levy.armies for levy in world.levies)
    prompt = f"build {counted(player.hostages, 'missile stage')}" if building else f"place {log.armies(due)}"
    note = "A missile flies one region for each stage" if building else "In an empire, or in empty land beside it"
    offered = moves.placing(world, player.hostages)
    move, detail = await table.decide(offered, by=player, prompt=f"{player.name}: {prompt}", note=note)
    if move == moves.AIM:
        take_aim(world, detail)
        return
    numbers = []
    if move == moves.AUTO:
        while open_places := legal.places(world, player.hostages):
            numbers.append(bot.best_place(world, open_places))
            put(player, world, numbers[-1])
    else:
        [number] = moves.read(world, detail)
        if not (most := legal.places(world, player.hostages).get(number)):
            raise Refused(why_not_there(world, number))
        numbers = [number] * (most if move == moves.FILL else 1)
        for _ in numbers:
            put(player, world, number)
    table.tell(log.built if building else log.placed, world, player, numbers)


def put(player: Stack, world: World, number: int) -> None:
    region = world.regions[number]
    if world.phase == Phase.BUILD:
        region.stages, region.ready, player.hostages = region.stages + 1, False, player.hostages - 1
    else:
        levy = max((each for each in world.levies if number in legal.reach(world, each)), key=lambda each: each.armies)
        levy.armies -= 1
        region.hold(player.side, region.armies + 1)


def why_not_there(world: World, number: int) -> str:
    region = world.regions[number]
    if region.radioactive:
        return f"{region.name} is radioactive."
    if not legal.room_in(world, number):
        return f"{region.name} has no room for more."
    if world.phase == Phase.BUILD or region.owner not in (None, world.up):
        return f"{region.name} is not yours."
    return f"{region.name} is not in or beside an empire that still has armies to place."


async def pick_attack(war: War, world: World, table: Table) -> None:
    player = war.fighters[world.up]
    prompt, note = f"{player.name}: attack, or end the turn", f"Holding {counted(player.hostages, 'hostage')}"
    offered = moves.attacking(world)
    move, detail = await table.decide(
        offered, by=player, prompt=prompt, default=moves.END, note=note if player.hostages else ""
    )
    if move == moves.END:
        world.phase = Phase.BUILD
    elif move == moves.AIM:
        take_aim(world, detail)
    else:
        source, target = moves.read(world, detail, 2)
        ours, theirs = world.regions[source], world.regions[target]
        if theirs.owner is None or (source, target) not in legal.attacks(world):
            raise Refused(f"{ours.name} cannot assault {theirs.name}.")
        stacks = [_stack(player, ours.armies), _stack(war.fighters[theirs.owner], theirs.armies)]
        world.attack = Attack(source, target, Front(stacks, world.ground(source, target)))
        table.tell(log.attacks, world, world.attack)


def _stack(player: Stack, armies: int) -> Stack:
    return Stack(player.name, player.side, player.colour, armies, armies, 0, 0)


async def press_attack(player: Stack, world: World, attack: Attack, table: Table) -> None:
    """Play one assault, just as on a single front, and carry its result to the map."""
    front, source, target = attack.front, world.regions[attack.source], world.regions[attack.target]
    attacker, defender = front.fighters
    if not await assault(front, table):
        table.tell(front_log.stops, attacker)
        world.attack = None
        return
    player.hostages, attacker.hostages = player.hostages + attacker.hostages, 0
    source.hold(player.side, attacker.armies - front.moved_in)
    if defender.armies:
        target.hold(defender.side, defender.armies)
    else:
        target.hold(player.side, front.moved_in)
        table.tell(log.takes, player, source, target)
    if not defender.armies or not front.numbers:
        world.attack = None


def take_aim(world: World, detail: str) -> None:
    [site] = moves.read(world, detail)
    if site not in legal.ready_missiles(world):
        raise Refused(f"You have no missile that is ready in {world.regions[site].name}.")
    world.aiming = site


async def aim(war: War, world: World, site: int, table: Table) -> None:
    player, home = war.fighters[world.up], world.regions[site]
    prompt, note = f"{player.name}: aim the missile in {home.name}", f"Range {home.stages}"
    move, detail = await table.decide(
        moves.aiming(world, site), by=player, prompt=prompt, default=moves.HOLD, note=note
    )
    if move == moves.FIRE:
        [target] = moves.read(world, detail)
        if target not in legal.in_range(world, site):
            raise Refused(f"{world.regions[target].name} is out of range.")
        fire(war, world, site, target, table)
    sites = legal.ready_missiles(world)
    world.aiming = sites[(sites.index(site) + 1) % len(sites)] if move == moves.NEXT_MISSILE else None


def fire(war: War, world: World, site: int, target: int, table: Table) -> None:
    hit = blast(world, site, target)
    table.tell(log.fires, war.fighters[world.up], world.regions[site], world.regions[target])
    for crater in hit.craters:
        table.tell(log.explodes, world.regions[crater], crater != target)
    table.tell(log.losses, war.fighters, hit.losses(world))
    for number in (site, *hit.craters):
        world.regions[number].stages, world.regions[number].ready = 0, False
    for number in hit.struck:
        region = world.regions[number]
        region.hold(None, 0)
        region.radioactive, region.devastated = region.radioactive or number in hit.craters, True
