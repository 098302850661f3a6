"""A game on a map in words: the players' cards, a region's description, and a diagram for posts."""

from collections.abc import Sequence

from claysim.api import Card, Chip, Tone, counted
from claysim.rulesets.warlord.front import Stack
from claysim.rulesets.warlord.sheet import PAINTS
from claysim.rulesets.warlord.world.board import Attack, Land, Region, War, World
from claysim.rulesets.warlord.world.log import armies

_MARKS = {Land.CITY: "#", Land.URBAN: "=", Land.RURAL: ".", Land.MOUNTAIN: "^", Land.WASTE: "_"}
_WORTH = {
    Land.CITY: "It gives 2 armies a turn. An attacker cannot pick 1",
    Land.URBAN: "Every 2 urban regions give an army a turn",
    Land.RURAL: "Every 3 rural regions give an army a turn",
    Land.MOUNTAIN: "It gives no armies. An attacker cannot pick above 3",
    Land.WASTE: "It gives no armies",
}
_LETTERS, _CELL = "ABCDEF", 6


def card(war: War, world: World, player: Stack) -> Card:
    held = [world.regions[number] for number in world.held_by(player.side)]
    missiles = sum(region.stages > 0 for region in held)
    chips = {
        Chip(counted(world.score(player.side)[0], "city", "cities")): True,
        Chip(counted(player.hostages, "hostage"), Tone.WARNING): player.hostages,
        Chip(counted(missiles, "missile"), Tone.MAGIC): missiles,
    }
    return Card(
        name=player.name,
        side=player.side,
        icon="castle",
        health_label="Regions",
        health=len(held),
        full_health=len(world.regions),
        stats=(("Armies", str(sum(region.armies for region in held))),),
        chips=tuple(chip for chip, shown in chips.items() if shown),
        out=bool(world.regions) and not held,
        colour="" if player.colour is None else PAINTS[player.colour],
        active=player.side == world.up and not war.over,
    )


def standing(players: Sequence[Stack], world: World) -> str:
    scores = ((player.name, world.score(player.side)[0]) for player in players if player.side in world.survivors())
    return "Cities: " + ", ".join(f"{name} {cities}" for name, cities in scores) if world.regions else "No map yet"


def described(players: Sequence[Stack], region: Region) -> str:
    if region.radioactive:
        return f"{region.name}: radioactive"
    holder = "empty" if region.owner is None else f"{players[region.owner].name}, {armies(region.armies)}"
    missile = f", a missile of range {region.stages}" if region.stages else ""
    return f"{region.name} ({region.land}): {holder}{missile}. {_WORTH[region.land]}"


def stakes(world: World, attack: Attack) -> str:
    """Say what a wrong guess would bring, and warn if moving in could leave the attacker's region empty."""
    (attacker, defender), source = attack.front.fighters, world.regions[attack.source]
    if defender.armies > 1:
        return f"If not guessed, {defender.name} loses 1 of {defender.armies} armies, as a hostage"
    emptied = f". {attacker.armies} would empty {source.name}" if attacker.armies in attack.front.numbers else ""
    return f"If not guessed, that many move in{emptied}"


def diagram(players: Sequence[Stack], world: World) -> str:
    if not world.regions:
        return ""
    cells = {region.at: _cell(region) for region in world.regions}
    columns, rows = (max(along) + 1 for along in zip(*cells, strict=True))
    lines = [
        " " * (row % 2 * _CELL // 2) + "".join(cells.get((column, row), "~").center(_CELL) for column in range(columns))
        for row in range(rows)
    ]
    lines += "", " ".join(f"{mark} {land}" for land, mark in _MARKS.items()), "~ sea  XX radioactive  ! missile", ""
    for player in players:
        cities, regions = world.score(player.side)
        held = f"{counted(cities, 'city', 'cities')}, {counted(regions, 'region')}"
        lines.append(f"{_LETTERS[player.side]} {player.name}: {held}")
    return "\n".join(line.rstrip() for line in lines)


def _cell(region: Region) -> str:
    holder = "" if region.owner is None else f"{_LETTERS[region.owner]}{region.armies}"
    return "XX" if region.radioactive else _MARKS[region.land] + holder + ("!" if region.stages else "")
