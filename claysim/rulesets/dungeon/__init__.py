"""Dungeon: old-school combat for a referee, with Don Turnbull's Monstermark."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from claysim.api import (
    BadFields,
    Card,
    Choice,
    Decision,
    Dial,
    Draft,
    Entrant,
    Form,
    HasRefereeActions,
    HasSheetActions,
    Joinable,
    Move,
    Outcome,
    ReadsPastedForms,
    ReadsTypedOpponents,
    RefereeAction,
    Refused,
    Ruleset,
    Table,
    Unsolved,
    UpdatesSheets,
)
from claysim.rulesets.dungeon import between_fights, cards, moves, referee, rules, starters
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.entering import fighter_of
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS, Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.line import playing, reading
from claysim.rulesets.dungeon.line.entry import TAKES_A_TURN, LineForm, Verb
from claysim.rulesets.dungeon.notation import blocks
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import EDITIONS, Edition
from claysim.rulesets.dungeon.terms import Terms

_TYPED = tuple(
    RefereeAction(verb, verb, LineForm(), interrupts=verb in TAKES_A_TURN, listed=False)
    for verb in Verb
    if verb != Verb.SELECT
)


class Dungeon(
    HasRefereeActions,
    HasSheetActions,
    Joinable,
    ReadsPastedForms,
    ReadsTypedOpponents,
    UpdatesSheets,
    Ruleset[StatBlock, Terms, Fight],
):
    id = "dungeon"
    name = "Dungeon"
    tagline = "Rate monsters, build an encounter, run it"
    icon = "skull"
    colour = "#3a3157"
    noun = "monster"

    sheet = StatBlock
    options = Terms
    state = Fight

    blank_sheet = starters.BLANK
    sample_sheets = tuple(dict.fromkeys((starters.PARTY[0], starters.OGRE, *starters.PARTY, *starters.BESTIARY)))
    sample_sides = (starters.PARTY, (starters.OGRE, *[starters.ORC] * 6))
    sample_size = len({*sample_sides[0], *sample_sides[1]})
    sample_label = "Ambush the party"
    sample_bots = (1,)

    side_prompts = ("Party", "Monsters")
    typed_example = paste_example = "Ogre: AC 5, HD 4+1, #AT 1, D 1-10"
    players_title = "An encounter"
    house_rules = True
    allies = True
    simulated_runs = 3_000

    def start(self, entrants: Sequence[Entrant[StatBlock, Terms]], options: Terms) -> Fight:
        sides = sorted({entrant.side for entrant in entrants})
        if len(sides) < 2:
            raise Refused("A fight needs two sides.")
        fight = Fight(terms=options, shaken=[0] * len(sides))
        for entrant in entrants:
            self.join(fight, entrant)
        fight.bands = [_band_name(fight, side) for side in sides]
        fight.aim()
        return fight

    def join(self, state: Fight, entrant: Entrant[StatBlock, Terms]) -> None:
        if (place := len(state.fighters)) >= MOST_FIGHTERS:
            raise Refused(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        state.fighters.append(fighter_of(entrant.sheet, state.terms, name=entrant.name, side=entrant.side, place=place))
        if state.bands:
            state.bands[entrant.side] = _band_name(state, entrant.side)
            state.aim()

    async def turn(self, state: Fight, table: Table) -> None:
        await rules.turn(state, table)

    def outcome(self, state: Fight) -> Outcome | None:
        return rules.outcome(state)

    def bot(self, state: Fight, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        own = (moves.OwnMove.parse(state, move.id) for move in choice.moves if ":" in move.id)
        move, detail = moves.bot(state, own) if choice.default == moves.ATTACK else (choice.default, "")
        return Decision(move, detail) if detail else move

    def unsolvable(self, state: Fight) -> Unsolved:
        return Unsolved.SECRETS

    def cards(self, state: Fight) -> tuple[Card, ...]:
        return tuple(cards.cards(state))

    def dials(self, state: Fight) -> tuple[Dial, ...]:
        return tuple(cards.dials(state))

    def acts(self, state: Fight) -> tuple[RefereeAction, ...]:
        return (*referee.offered(state), *_TYPED)

    async def intervene(self, state: Fight, act: str, fighter: int | None, form: Form, table: Table) -> None:
        if isinstance(form, LineForm):
            await playing.play(TurnContext(state, table, typed=True), reading.read(state, form.selection, form.text))
        elif fighter is not None:
            await referee.intervene(TurnContext(state, table), act, state.fighters[fighter], form)

    def verdict(self, state: Fight, winner: int | None) -> str:
        return rules.verdict(state, winner)

    def title(self, state: Fight) -> str:
        if state.terms.title:
            return state.terms.title
        return " against ".join(_side_title(state.members(side)) for side in (0, 1)) if len(state.bands) == 2 else ""

    def subtitle(self, state: Fight) -> str:
        terms = state.terms
        deck = f" · deck {terms.deck}" if terms.gravity else ""
        game = EDITIONS[Edition.BASIC] if any(me.basic for me in state.fighters) else self.name
        return (
            (f"{terms.campaign} · " if terms.campaign else "")
            + game
            + deck
            + (" · in sunlight" if terms.helm and terms.sunlight else "")
        )

    def sheets_after(self, state: Fight, sheets: Sequence[StatBlock]) -> Mapping[int, StatBlock]:
        pairs = zip(sheets, state.fighters, strict=False)
        return {me.place: between_fights.sheet_after(sheet, me, state) for sheet, me in pairs if not me.is_monster}

    def read_typed(self, text: str) -> list[StatBlock]:
        sheets = []
        for draft in StatBlock.tidied(blocks.read(text)):
            if draft.doubts:
                raise BadFields(draft.doubts)
            sheets.append(StatBlock.from_cells(draft.cells))
        return sheets

    def read_pasted(self, text: str) -> list[dict[str, str]]:
        return [dict(draft.cells) for draft in blocks.read(text)]

    def read_drafts(self, text: str) -> list[Draft]:
        return blocks.read(text)

    def deeds(self, sheet: StatBlock) -> tuple[Move, ...]:
        return between_fights.sheet_actions(sheet)

    async def do(self, sheet: StatBlock, deed: str, detail: str, table: Table) -> StatBlock:
        return await between_fights.do(sheet, deed, table)


def _side_title(side: Sequence[Fighter]) -> str:
    counts = Counter(me.species for me in side)
    grouped = [f"{name} × {count}".removesuffix(" × 1") for name, count in counts.items()]
    names = [me.name for me in side] if len(counts) == len(side) else grouped
    if len(names) > 3:
        return f"{names[0]}'s party"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _band_name(fight: Fight, side: int) -> str:
    first, *others = fight.members(side)
    if any(each.hidden or each.alias for each in (first, *others)):
        return fight.bands[side]
    if not others:
        return first.name
    if any(each.side != side and each.is_monster == first.is_monster for each in fight.fighters):
        return f"{first.name}'s side"
    return "The enemy" if first.is_monster else "The party"
