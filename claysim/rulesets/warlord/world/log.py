"""The log lines of a game on a map, and their cues."""

from collections import Counter
from collections.abc import Sequence

from claysim.api import Caption, Cue, Line, Span, Strong, Throw, counted, faces, line, who
from claysim.rulesets.warlord.front import Stack
from claysim.rulesets.warlord.world import legal
from claysim.rulesets.warlord.world.board import Attack, Land, Region, World

# What a stage can act out. Their spots are regions' hexagons.
MARCH, LAUNCH, EXPLODE, ARRIVE = "march", "launch", "explode", "arrive"
_MOST_NAMED = 3


def armies(count: int) -> str:
    return counted(count, "army", "armies")


def percent(chance: float) -> str:
    """Word a chance, which is never rounded to 0% or 100%."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def map_rolled(world: World, throw: Throw) -> Line:
    size = f"has {len(world.regions)} regions"
    return line("The map", faces(throw), size, captions=(Caption(f"Map {world.number}", 0),))


def dealt(world: World, player: Stack) -> Line:
    return line(who(player), "is dealt", " and ".join(world.regions[n].name for n in world.held_by(player.side)))


def has_lost(player: Stack, lost: Sequence[Region]) -> Line:
    """Sum up what the others' turns cost a player. Cities are always named, and other regions if they are few."""
    parts = [f"the city of {region.name}" for region in lost if region.land == Land.CITY]
    others = [region.name for region in lost if region.land != Land.CITY]
    parts += others if len(others) <= _MOST_NAMED else [f"{len(others)} {'other ' if parts else ''}regions"]
    return line(
        "Since the last turn",
        who(player),
        "has lost",
        Strong(" and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))),
    )


def levied(world: World, player: Stack) -> Line:
    counts = [levy.armies for levy in world.levies]
    parts = f"({' + '.join(map(str, counts))}, in {len(counts)} empires)" if len(counts) > 1 else ""
    return line(who(player), "is due", Strong(armies(sum(counts))), parts)


def placed(world: World, player: Stack, numbers: Sequence[int]) -> Line:
    parts = ", ".join(f"{count} in {world.regions[number].name}" for number, count in Counter(numbers).items())
    return line(who(player), f"places {parts}", cues=_arrivals(world, numbers))


def built(world: World, player: Stack, numbers: Sequence[int]) -> Line:
    sites = ", ".join(f"range {world.regions[n].stages} in {world.regions[n].name}" for n in dict.fromkeys(numbers))
    traded = f"trades {counted(len(numbers), 'hostage')} for missiles: {sites}"
    return line(who(player), traded, cues=_arrivals(world, numbers))


def no_room(player: Stack, what: str) -> Line:
    return line(who(player), f"has nowhere to put {what}")


def attacks(world: World, attack: Attack) -> Line:
    source, target = world.regions[attack.source], world.regions[attack.target]
    attacker, defender = attack.front.fighters
    how = f"in {target.name} from {source.name}{', by sea' if attack.front.ground.sea else ''}:"
    odds = Strong(percent(legal.chance(world, attack.source, attack.target)))
    sizes = f"{source.armies} against {target.armies},"
    return line(who(attacker), "attacks", who(defender), how, sizes, odds, "to take it", laid=())


def takes(player: Stack, source: Region, target: Region) -> Line:
    missile = f"and its missile of range {target.stages}" if target.stages else ""
    what = f"the city of {target.name}" if target.land == Land.CITY else target.name
    return line(who(player), "takes", Strong(what), missile, cues=(Cue(MARCH, spots=(source.at, target.at)),))


def fires(player: Stack, site: Region, target: Region) -> Line:
    cue = Cue(LAUNCH, spots=(site.at, target.at))
    return line(who(player), Strong("fires a missile"), f"from {site.name} at {target.name}", cues=(cue,), laid=())


def explodes(crater: Region, chained: bool) -> Line:
    words = (Strong("Chain reaction."), f"The missile in {crater.name} explodes, and it") if chained else (crater.name,)
    return line(*words, "is radioactive for good", cues=(Cue(EXPLODE, spots=(crater.at,)),))


def losses(players: Sequence[Stack], lost: dict[int, int]) -> Line:
    spans: list[Span] = []
    for side, count in lost.items():
        spans += "·" if spans else "", who(players[side]), f"loses {armies(count)}"
    return line(*spans or ("No army is lost",))


def is_out(player: Stack) -> Line:
    return line(who(player), Strong("has no army left"))


def _arrivals(world: World, numbers: Sequence[int]) -> tuple[Cue, ...]:
    return (Cue(ARRIVE, spots=tuple(world.regions[number].at for number in dict.fromkeys(numbers))),)
