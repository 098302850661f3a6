"""Warlord: a board game of empires, as a single guessing battle or on a whole map."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from claysim.api import (
    Card,
    Chip,
    Choice,
    Decision,
    Dial,
    Entrant,
    HasBoard,
    Outcome,
    ReadsTypedOpponents,
    Refused,
    Ruleset,
    Solvable,
    Table,
    Tone,
    Unsolved,
    UpdatesSheets,
    counted,
)
from claysim.rulesets.warlord import log, odds, rules
from claysim.rulesets.warlord.front import Stack
from claysim.rulesets.warlord.sheet import MOST_ARMIES, PAINTS, TERRAIN, Colour, Ground, Scope, Warlord, WarOptions
from claysim.rulesets.warlord.world import bot, display
from claysim.rulesets.warlord.world import rules as map_rules
from claysim.rulesets.warlord.world.board import War, World

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
_MAP_RUNS = 100


class TheWarlord(HasBoard, ReadsTypedOpponents, Solvable, UpdatesSheets, Ruleset[Warlord, WarOptions, War]):
    id = "warlord"
    name = "Warlord"
    tagline = "Pick a number. Hope they guess wrong"
    icon = "castle"
    colour = "#554a2a"
    noun = "warlord"
    round_noun = "Assault"
    credit = "Warlord: the battles of the board game The Warlord, as reviewed in White Dwarf 1 (1977)."

    sheet = Warlord
    options = WarOptions
    state = War

    blank_sheet = Warlord(name="New warlord", armies=4)
    sample_sheets = (
        Warlord(name="Normandy", colour=Colour.RED, armies=8),
        Warlord(name="Brittany", colour=Colour.BLUE, armies=3),
    )
    sample_label = "Storm the city"
    sample_options = MappingProxyType({"terrain": "city"})
    sample_bots = (1,)

    side_prompts = ("Attacker", "Defender")
    typed_example = "Blue 3"

    def read_typed(self, text: str) -> list[Warlord]:
        if text.strip().casefold() in tuple(Colour):  # enough for a map, where nobody brings armies
            return [Warlord(name=text.strip(), armies=0)]
        typed = re.fullmatch(r"(\D+) (\d+)(?: arm(?:y|ies))?", text.strip())
        return [] if typed is None else [Warlord.from_cells({"name": typed[1], "armies": typed[2]})]

    def start(self, entrants: Sequence[Entrant[Warlord, WarOptions]], options: WarOptions) -> War:
        if options.mode == Scope.MAP:
            return War(_players(entrants), Ground(), world=World(options.rounds))
        if [entrant.side for entrant in entrants] != [0, 1]:
            raise Refused("A front is one attacker against one defender. More can play with the option mode=map.")
        if empty := [entrant.name for entrant in entrants if not entrant.sheet.armies]:
            raise Refused(f"{empty[0]} has no armies. Put some on the sheet, or type a number after the name.")
        sheets = ((entrant.name, entrant.side, entrant.sheet) for entrant in entrants)
        stacks = [Stack(name, side, s.banner, s.armies, s.armies, s.hostages, s.missiles) for name, side, s in sheets]
        return War(stacks, Ground(terrain=options.terrain, sea=options.sea))

    async def turn(self, state: War, table: Table) -> None:
        await (rules.turn(state, table) if state.world is None else map_rules.turn(state, state.world, table))

    def outcome(self, state: War) -> Outcome | None:
        if state.world is not None:
            return map_rules.outcome(state, state.world)
        if not state.over:
            return None
        attacker, defender = state.fighters
        winner, verb = (defender, "holds") if defender.armies else (attacker, "takes")
        return Outcome(winner.side, f"{winner.name} {verb} the region")

    def solve(self, state: War) -> odds.Solved | None:
        return odds.Solved() if state.world is None else None

    def unsolvable(self, state: War) -> Unsolved | None:
        return None if state.world is None else Unsolved.SECRETS

    def bot(self, state: War, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        if state.world is None:
            return choice.default
        return bot.move(state.world, state.round == state.world.last_round, choice, face)

    def round_noun_of(self, state: War) -> str:
        return self.round_noun if state.world is None else "Round"

    def simulated_runs_of(self, state: War) -> int:
        return self.simulated_runs if state.world is None else _MAP_RUNS

    def cards(self, state: War) -> tuple[Card, ...]:
        if state.world is not None:
            return tuple(display.card(state, state.world, player) for player in state.fighters)
        return tuple(_card(stack, self.side_prompts[stack.side]) for stack in state.fighters)

    def dials(self, state: War) -> tuple[Dial, ...]:
        stacks = state.fighters if state.world is None else ()
        return tuple(Dial(stack.side, "armies", "Armies", stack.armies, 0, MOST_ARMIES) for stack in stacks)

    def subtitle(self, state: War) -> str:
        if state.world is not None:
            return f"{self.name} · a map for {counted(state.world.last_round, 'round')}"
        return f"{self.name} · {TERRAIN.among[state.ground.terrain].lower()}{', by sea' if state.ground.sea else ''}"

    def standing(self, state: War) -> str:
        return "" if state.world is None else display.standing(state.fighters, state.world)

    def diagram(self, state: War) -> str:
        return "" if state.world is None else display.diagram(state.fighters, state.world)

    def sheets_after(self, state: War, sheets: Sequence[Warlord]) -> Mapping[int, Warlord]:
        if state.world is not None:
            return {}
        attacker, defender = state.fighters
        # Hostages are still held only if the referee ended the battle.
        stages = attacker.missiles + attacker.hostages
        return {
            0: sheets[0].but(armies=attacker.armies, hostages=0, missiles=stages),
            1: sheets[1].but(armies=defender.armies),
        }


def _players(entrants: Sequence[Entrant[Warlord, WarOptions]]) -> list[Stack]:
    """Seat the players of a map, each in a colour of their own."""
    if not FEWEST_PLAYERS <= len(entrants) <= MOST_PLAYERS:
        raise Refused(f"A map is for {FEWEST_PLAYERS} to {MOST_PLAYERS} warlords, not {len(entrants)}.")
    if [entrant.side for entrant in entrants] != list(range(len(entrants))):
        raise Refused("A map has no teams. Name all of its warlords together, and no other side.")
    wanted = [entrant.sheet.banner for entrant in entrants]
    spare = (colour for colour in Colour if colour not in wanted)
    colours = [each if each and each not in wanted[:side] else next(spare) for side, each in enumerate(wanted)]
    return [Stack(entrant.name, entrant.side, colours[entrant.side], 0, 0, 0, 0) for entrant in entrants]


def _card(stack: Stack, role: str) -> Card:
    hostages = [Chip(counted(stack.hostages, "hostage"), Tone.WARNING)] if stack.hostages else []
    missiles = [Chip(f"Missiles: {log.arsenal(stack.missiles)}", Tone.MAGIC)] if stack.missiles else []
    return Card(
        name=stack.name,
        side=stack.side,
        icon="castle" if stack.side else "swords",
        health_label="Armies",
        health=stack.armies,
        full_health=max(stack.began, stack.armies),
        chips=(Chip(role), *hostages, *missiles),
        out=not stack.armies,
        colour="" if stack.colour is None else PAINTS[stack.colour],
    )
