"""Clay-O-Rama: monsters of modelling clay in a free-for-all, at a real table or in an arena on screen."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from claysim.api import (
    Bot,
    Card,
    Choice,
    CoachedBySimulation,
    Decision,
    Dial,
    Entrant,
    Form,
    HasRefereeActions,
    HasStudies,
    Outcome,
    RefereeAction,
    Refused,
    Ruleset,
    Table,
    Unsolved,
    UpdatesSheets,
)
from claysim.rulesets.clay import arena, cards, lookahead, parts, referee, rules, study
from claysim.rulesets.clay.bodies import Body
from claysim.rulesets.clay.colours import distinct_colours
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Melee, Missile, Player
from claysim.rulesets.clay.power_names import D26, PowerName, Talent
from claysim.rulesets.clay.samples import SAMPLES, sculpted
from claysim.rulesets.clay.sheet import Claydonian
from claysim.rulesets.clay.terms import Mode, Skill, Terms

MOST_SEATS = 12
_SHARP_SLOWNESS = 5  # for each sharp seat; less than the truth, or too few games would be left to mean anything


class ClayORama(CoachedBySimulation, HasRefereeActions, HasStudies, UpdatesSheets, Ruleset[Claydonian, Terms, Melee]):
    id = "clay"
    name = "Clay-O-Rama"
    tagline = "Sculpt a monster. Be the last lump standing"
    icon = cards.ICON
    colour = "#54412d"
    noun = "Claydonian"
    credit = "Clay-O-Rama: by David “Zeb” Cook, expanded by Paul C. Easton, adapted by Joshua Marquart."

    sheet = Claydonian
    options = Terms
    state = Melee

    blank_sheet = sculpted("New Claydonian", "orange", 2, "normal x2", "marble x3", PowerName.ROLLED)
    sample_sheets = SAMPLES
    sample_label = "Enter the arena"
    sample_size = 4
    sample_bots = (1, 2, 3)
    sample_options = window_options = MappingProxyType({"bots": Skill.STEADY.value})

    side_prompts = ("Creatures", "The other team, unless it is a free-for-all")
    house_rules = True
    seat_each = True
    simulated_runs = 1_000
    studies = (study.POWERS,)

    def start(self, entrants: Sequence[Entrant[Claydonian, Terms]], options: Terms) -> Melee:
        if not 2 <= len(entrants) <= MOST_SEATS:
            raise Refused(f"A Clay-O-Rama seats 2 to {MOST_SEATS} creatures, not {len(entrants)}.")
        if len({entrant.side for entrant in entrants}) < 2:
            raise Refused("Everybody is on the same team. There must be at least two.")
        if statue := next((entrant.name for entrant in entrants if entrant.sheet.statue), ""):
            raise Refused(f"{statue} has dried into a statue. Soften it on the campaign's shelf to fight again.")
        colours = distinct_colours([entrant.sheet.colour for entrant in entrants])
        players = [_player(entrant, seat, colours, options) for seat, entrant in enumerate(entrants)]
        creatures = [_creature(entrant.sheet, player) for entrant, player in zip(entrants, players, strict=True)]
        return Melee(fighters=creatures, players=players, terms=options, release=2)

    async def turn(self, state: Melee, table: Table) -> None:
        await rules.turn(TurnContext(state, table))

    def outcome(self, state: Melee) -> Outcome | None:
        return rules.outcome(state)

    def bot(self, state: Melee, choice: Choice, face: Callable[[int], int]) -> str:
        """Play by the rules of thumb of the seat's skill. This is quick, so the coach simulates with it."""
        return lookahead.by_thumb(choice, face)

    def best_bot(self, state: Melee) -> Bot:
        return self._sharp_bot if any(player.skill == Skill.SHARP for player in state.players) else self.bot

    def _sharp_bot(self, state: Melee, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        sharp = state.players[choice.seat].skill == Skill.SHARP and state.terms.mode == Mode.ARENA
        return lookahead.best_move(state, choice) if sharp else self.bot(state, choice, face)

    def unsolvable(self, state: Melee) -> Unsolved:
        return Unsolved.FREE_MOVES

    def slowness(self, state: Melee) -> int:
        return 1 + _SHARP_SLOWNESS * sum(player.skill == Skill.SHARP for player in state.players)

    def guessed(self, state: Melee, face: Callable[[int], int]) -> Melee:
        guess = state.as_known_to(None)
        for player in guess.players:
            if not player.revealed:
                player.talent = Talent(D26[face(len(D26)) - 1])
        return guess

    def cards(self, state: Melee) -> tuple[Card, ...]:
        return tuple(cards.card(state, creature) for creature in state.fighters)

    def dials(self, state: Melee) -> tuple[Dial, ...]:
        return tuple(cards.dials(state))

    def acts(self, state: Melee) -> tuple[RefereeAction, ...]:
        return tuple(referee.offered(state))

    async def intervene(self, state: Melee, act: str, fighter: int | None, form: Form, table: Table) -> None:
        assert fighter is not None
        await referee.intervene(TurnContext(state, table), act, state.fighters[fighter], form)

    def subtitle(self, state: Melee) -> str:
        where = f"arena · {state.terms.bots} bots" if state.terms.mode == Mode.ARENA else "at the table"
        return f"{self.name} · {where}"

    def sheets_after(self, state: Melee, sheets: Sequence[Claydonian]) -> Mapping[int, Claydonian]:
        if not state.terms.campaign:
            return {}
        return {p.seat: sheet_after(state, p, sheet) for p, sheet in zip(state.players, sheets, strict=True)}


def sheet_after(melee: Melee, player: Player, sheet: Claydonian) -> Claydonian:
    """Return a sheet with a finished game's result on it."""
    sheet = sheet.but(kills=sheet.kills + player.kills)
    if melee.release == 1:  # it counted only kills
        return sheet
    won = {creature.side for creature in melee.fighters if creature.alive} == {player.side}
    return sheet.but(games=sheet.games + 1, wins=sheet.wins + won, fallen=not melee.in_play(player.seat))


def _player(entrant: Entrant[Claydonian, Terms], seat: int, colours: Sequence[str], terms: Terms) -> Player:
    return Player(
        name=entrant.name,
        side=entrant.side,
        seat=seat,
        colour=colours[seat],
        photo=entrant.sheet.photo,
        spot=arena.seat(seat, len(colours)),
        talent=entrant.sheet.talent,
        revealed=not terms.secret,
        skill=entrant.options.bots,
    )


def _creature(sheet: Claydonian, player: Player) -> Creature:
    body = Body(
        model=player.seat,
        spot=player.spot,
        hit_points=sheet.hit_points,
        total=sheet.hit_points,
        lowest=sheet.hit_points,
        legs=sheet.legs,
        limbs=parts.limbs_of(sheet.limbs),
        move=sheet.own_move,
        attacks=sheet.own_attacks,
        slam=parts.STUMP if sheet.limbs else parts.WHOLE_BODY,
    )
    body.refill()
    missiles = [Missile(shot, player.seat) for shot in parts.shots_of(sheet.missiles)]
    return Creature(
        name=player.name, side=player.side, seat=player.seat, place=player.seat, body=body, missiles=missiles
    )
