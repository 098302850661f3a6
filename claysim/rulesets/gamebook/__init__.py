"""Gamebooks: one hero, an adventure sheet, and the fights that the book sets."""

from collections.abc import Callable, Mapping, Sequence

from claysim.api import (
    Card,
    Choice,
    Dial,
    Entrant,
    Form,
    HasRefereeActions,
    HasSheetActions,
    Joinable,
    Move,
    Outcome,
    ReadsTypedOpponents,
    RefereeAction,
    Refused,
    Ruleset,
    Solvable,
    Table,
    Unsolved,
    UpdatesSheets,
)
from claysim.rulesets.gamebook import actions, bot, cards, odds, referee, rules
from claysim.rulesets.gamebook.companions import Role
from claysim.rulesets.gamebook.fight import FOES, HERO, MOST_FOES, Fight, Fighter
from claysim.rulesets.gamebook.foes import attacks_of, read_foes
from claysim.rulesets.gamebook.gear import GOOSE_JUICE, HONK_BLAST
from claysim.rulesets.gamebook.odds.positions import is_modelled
from claysim.rulesets.gamebook.presets import CREDIT, PRESETS
from claysim.rulesets.gamebook.sheet import Adventurer, new_sheet
from claysim.rulesets.gamebook.terms import Terms


class Gamebook(
    HasRefereeActions,
    HasSheetActions,
    Joinable,
    ReadsTypedOpponents,
    Solvable,
    UpdatesSheets,
    Ruleset[Adventurer, Terms, Fight],
):
    id = "gamebook"
    name = "Gamebook"
    tagline = "Your adventure sheet and every fight in the book"
    icon = "book-open"
    colour = "#285446"
    noun = "hero"
    credit = CREDIT

    sheet = Adventurer
    options = Terms
    state = Fight

    blank_sheet = new_sheet("New hero", 7, 14, 9)
    sample_sheets = (
        new_sheet("Florence", 7, 14, 9, spells=(HONK_BLAST,), items=(GOOSE_JUICE,)),
        new_sheet("Donkey Man", 9, 12),
    )
    sample_label = "Fight Donkey Man"

    side_prompts = ("Hero", "Foes")
    typed_example = "Donkey Man 9 12"

    def sides(self, entrants: int) -> list[int]:
        return [HERO, *[FOES] * entrants][:entrants]

    def start(self, entrants: Sequence[Entrant[Adventurer, Terms]], options: Terms) -> Fight:
        sides = [entrant.side for entrant in entrants]
        if set(sides) != {HERO, FOES} or sides != sorted(sides):
            raise Refused("A gamebook fight is a hero, with any companions, against one or more foes.")
        hero, *others = entrants
        if hero.sheet.health > 0 and hero.sheet.killed_by:
            raise Refused(f"{hero.name} has died of {hero.sheet.killed_by.lower()}.")
        # A foe written for Lone Wolf or Fabled Lands says which rules are meant.
        presets = [entrant.sheet.preset for entrant in entrants]
        preset = options.preset or next((each for each in presets if not each.has_luck), presets[0])
        fight = Fight(
            fighters=[_fighter(hero, options)], preset=preset, paragraph=hero.sheet.paragraph, book=hero.sheet.book
        )
        for entrant in others:
            self.join(fight, entrant)
        fight.call_companions()
        if fight.over:
            raise Refused("These options would stop the fight before it began.")
        return fight

    def join(self, state: Fight, entrant: Entrant[Adventurer, Terms]) -> None:
        if sum(fighter.side == entrant.side for fighter in state.fighters) >= MOST_FOES:
            raise Refused(f"A fight holds at most {MOST_FOES} {'foes' if entrant.side == FOES else 'on one side'}.")
        fighter = _fighter(entrant, entrant.options)
        if entrant.side == HERO:
            fighter.role, fighter.spells, fighter.items = entrant.options.role or Role.BESIDE, (), ()
        elif entrant.options.attacks == 1:
            fighter.terms = fighter.terms.but(attacks=attacks_of(entrant.sheet))
        state.fighters.append(fighter)
        referee.check_foes(state)

    def acts(self, state: Fight) -> tuple[RefereeAction, ...]:
        return referee.offered(state)

    async def intervene(self, state: Fight, act: str, fighter: int | None, form: Form, table: Table) -> None:
        await referee.intervene(state, fighter, form, table)

    async def turn(self, state: Fight, table: Table) -> None:
        await rules.turn(state, table)

    def outcome(self, state: Fight) -> Outcome | None:
        return rules.outcome(state)

    def bot(self, state: Fight, choice: Choice, face: Callable[[int], int]) -> str:
        return bot.heuristic_move(state, choice)

    def solve(self, state: Fight) -> odds.Solved | None:
        return odds.solve(state)

    def unsolvable(self, state: Fight) -> Unsolved | None:
        # A fight that is too large for the tuned solver is far too large for the general one.
        return Unsolved.TOO_LARGE if is_modelled(state) and odds.solve(state) is None else None

    def cards(self, state: Fight) -> tuple[Card, ...]:
        return tuple(cards.card(state, fighter) for fighter in state.fighters)

    def dials(self, state: Fight) -> tuple[Dial, ...]:
        return tuple(cards.dials(state))

    def subtitle(self, state: Fight) -> str:
        return f"{PRESETS[state.preset]} gamebook" + (f" · paragraph {state.paragraph}" if state.paragraph else "")

    def sheets_after(self, state: Fight, sheets: Sequence[Adventurer]) -> Mapping[int, Adventurer]:
        health = {fighter.name: fighter.health for fighter in state.fighters if fighter.companion is not None}
        companions = tuple(each.but(health=health.get(each.name, each.health)) for each in sheets[0].companions)
        entered = enumerate(zip(state.fighters, sheets, strict=False))
        allies = {place: sheet.but(health=fighter.health) for place, (fighter, sheet) in entered if fighter.role}
        return {0: state.hero.applied_to(sheets[0]).but(companions=companions), **allies}

    def read_typed(self, text: str) -> list[Adventurer]:
        return read_foes(text)

    def deeds(self, sheet: Adventurer) -> tuple[Move, ...]:
        return actions.offered(sheet)

    async def do(self, sheet: Adventurer, deed: str, detail: str, table: Table) -> Adventurer:
        return await actions.do(sheet, deed, detail, table)


def _fighter(entrant: Entrant[Adventurer, Terms], terms: Terms) -> Fighter:
    if entrant.sheet.health <= 0:
        word = entrant.sheet.label("health").lower()
        raise Refused(f"{entrant.name} has no {word} left. Restore some on the sheet, or undo the last fight.")
    return Fighter.of(entrant.sheet, terms, name=entrant.name, side=entrant.side)
