"""What the player has picked on the map, and the move that it would make. The rules say what is legal."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from claysim.api import Choice, Move, counted
from claysim.rulesets.warlord.world import display, legal, log, moves
from claysim.rulesets.warlord.world.blast import Blast, blast
from claysim.rulesets.warlord.world.board import Phase, War, World


@dataclass
class Highlights:
    """What the board draws over the map."""

    lit: list[int] = field(default_factory=list)  # the regions that can be picked; the rest are dimmed
    chances: dict[int, str] = field(default_factory=dict)
    source: int | None = None  # of an attack or a missile
    target: int | None = None
    blast: Blast | None = None


class Picks:
    def __init__(self, war: War, world: World, choice: Choice | None, cursor: int | None) -> None:
        self.war, self.world = war, world
        self.offered = {move.id for move in choice.moves if not move.blocked} if choice else set()
        self.places = legal.places(world, war.fighters[world.up].hostages) if moves.PLACE in self.offered else {}
        self.attacks = legal.attacks(world) if moves.ATTACK in self.offered else []
        self.attacks.sort(key=lambda pair: -legal.chance(world, *pair))
        self.hopeful = [pair for pair in self.attacks if legal.chance(world, *pair)]
        self.targets = [] if world.aiming is None else legal.in_range(world, world.aiming)
        self.targets.sort(key=self._net_loss)
        self.source: int | None = None
        self.cursor = cursor if cursor in self.places or not self.places else next(iter(self.places))
        if world.aiming is not None:
            self.cursor = None

    def activate(self, number: int, *, fill: bool = False) -> tuple[str, str] | None:
        """Take a click or Enter on a region. Return the move and detail that it makes, if any."""
        self.cursor = number
        if self.places:
            return moves.FILL if fill else moves.PLACE, moves.detail(self.world, [number])
        if (pair := self._pair()) is not None:
            return moves.ATTACK, moves.detail(self.world, pair)
        # An enemy's region picks the neighbour with the best chance against it.
        self.source = next((source for source, target in self.attacks if number in (source, target)), None)
        return None

    def step_on(self) -> None:
        """Move the cursor to the next place, attack with a chance, or target."""
        if pairs := self.hopeful:
            pair = self._pair()
            self.source, self.cursor = pairs[(pairs.index(pair) + 1) % len(pairs) if pair in pairs else 0]
        elif among := list(self.places or self.targets):
            self.cursor = among[(among.index(self.cursor) + 1) % len(among) if self.cursor in among else 0]

    def highlights(self, hover: int | None) -> Highlights:
        world = self.world
        if world.attack is not None:
            source, target = world.attack.source, world.attack.target
            return Highlights([], {target: log.percent(legal.chance(world, source, target))}, source, target)
        if world.aiming is not None:
            aimed = next((each for each in (self.cursor, hover) if each in self.targets), None)
            hit = None if aimed is None else blast(world, world.aiming, aimed)
            return Highlights(self.targets, {}, world.aiming, aimed, hit)
        # With no source picked, each enemy region shows the best chance against it, which comes first.
        pairs = self.hopeful[::-1] if self.source is None else [each for each in self.attacks if each[0] == self.source]
        chances = {target: log.percent(legal.chance(world, source, target)) for source, target in pairs}
        pointed = next((each for each in (hover, self.cursor) if each in chances and self.source is not None), None)
        return Highlights([*self.places, *(each for pair in pairs for each in pair)], chances, self.source, pointed)

    def status(self, hover: int | None) -> str:
        """Say what a blast or an assault would do, or describe the region under the pointer or the cursor."""
        world, players = self.world, self.war.fighters
        if (hit := self.highlights(hover).blast) is not None:
            lost = [f"{players[side].name} loses {log.armies(count)}" for side, count in hit.losses(world).items()]
            chain = [f"sets off {counted(len(hit.craters) - 1, 'missile')}"] if len(hit.craters) > 1 else []
            return f"At {world.regions[hit.craters[0]].name}: {', '.join(lost + chain) or 'no army is lost'}"
        if (attack := world.attack) is not None and hover in (None, attack.source, attack.target):
            return display.stakes(world, attack)
        shown = hover if hover is not None or not self.offered else self.cursor
        return "" if shown is None else display.described(players, world.regions[shown])

    def amended(self, choice: Choice) -> Choice:
        """Reword a choice to say what to do on the map, and what each move would do there."""
        world, default, note = self.world, choice.default, choice.note
        if self.places:
            note = f"Click {'one of your regions' if world.phase == Phase.BUILD else 'the lit regions'}, or use ← → ↑ ↓"
        elif self.attacks:
            default = moves.ATTACK if self._pair() in self.hopeful else default
            note = "Click a region with a chance on it, or press N" if self.hopeful else "Too few armies for any chance"
        elif self.targets:
            default = moves.FIRE if self.cursor in self.targets else default
            note = "Click a lit region to see the blast, or press N"
        return replace(choice, moves=tuple(map(self._amended, choice.moves)), default=default, note=note)

    def detail_for(self, move: str) -> str | None:
        if move == moves.ATTACK:
            return moves.detail(self.world, self._pair() or ())
        if move == moves.AIM:
            sites = legal.ready_missiles(self.world)
            return moves.detail(self.world, [self.cursor if self.cursor in sites else sites[0]])
        if move in (moves.PLACE, moves.FILL, moves.FIRE) and self.cursor is not None:
            return moves.detail(self.world, [self.cursor])
        return None

    def _amended(self, move: Move) -> Move:
        here = "" if self.cursor is None else self.world.regions[self.cursor].name
        if move.id in (moves.PLACE, moves.FILL):
            if self.cursor not in self.places:
                return replace(move, blocked="Pick a lit region")
            count = self.places[self.cursor] if move.id == moves.FILL else 1
            if self.world.phase == Phase.BUILD:
                return replace(move, detail=f"Range {self.world.regions[self.cursor].stages + count} from {here}")
            return replace(move, detail=f"{count} in {here}")
        if move.id == moves.ATTACK and self.attacks:
            if (pair := self._pair()) is None:
                return replace(move, blocked="Pick a region on the map")
            chance = log.percent(legal.chance(self.world, *pair))
            return replace(move, label=f"Attack {here}", detail=f"{chance} from {self.world.regions[pair[0]].name}")
        if move.id == moves.FIRE:
            if self.cursor not in self.targets or (hit := self.highlights(None).blast) is None:
                return replace(move, blocked="Pick a lit region")
            own = hit.losses(self.world).get(self.world.up)
            cost = f"You lose {log.armies(own)}" if own else "You lose nothing"
            return replace(move, label=f"Fire at {here}", detail=cost)
        return move

    def _net_loss(self, target: int) -> int:
        """Return how many more armies a blast would cost the player than everyone else."""
        assert self.world.aiming is not None
        lost = blast(self.world, self.world.aiming, target).losses(self.world)
        return 2 * lost.get(self.world.up, 0) - sum(lost.values())

    def _pair(self) -> tuple[int, int] | None:
        return next((pair for pair in self.attacks if pair == (self.source, self.cursor)), None)
