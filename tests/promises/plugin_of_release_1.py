"""A ruleset as its author wrote it against release 1. It must go on working without being edited."""

from typing import Annotated

from msgspec import Struct

from claysim.api import Card, Change, Form, Number, Outcome, Refused, Ruleset, Sheet, faces, line, who


class Gambler(Sheet, frozen=True, kw_only=True):
    lives: Annotated[int, Number("Lives", low=1, high=9, listed=True)] = 3


class Seated(Struct):
    name: str
    side: int
    lives: int
    began: int


class Game(Struct):
    fighters: list[Seated]
    round: int = 1


class HighRoll(Ruleset[Gambler, Form, Game]):
    id = "high_roll"
    name = "High Roll"
    tagline = "The lower die loses a life"
    icon = "dices"
    colour = "#3d3a5c"
    noun = "gambler"
    rules_page = "# High Roll\n\nEach side throws a die, and the lower loses a life."

    sheet, options, state = Gambler, Form, Game
    blank_sheet = Gambler(name="New gambler")
    sample_sheets = (Gambler(name="Ada"), Gambler(name="Bo"))
    sample_label = "Throw"

    def start(self, entrants, options):
        if [entrant.side for entrant in entrants] != [0, 1]:
            raise Refused("High Roll is one against one.")
        return Game([Seated(each.name, each.side, each.sheet.lives, each.sheet.lives) for each in entrants])

    async def turn(self, state, table):
        totals = []
        for gambler in state.fighters:
            throw = await table.roll("1d6", by=gambler, purpose="the round", together=bool(totals))
            table.tell(line, who(gambler), "throws", faces(throw))
            totals.append(throw.total)
        if totals[0] != totals[1]:
            loser = state.fighters[totals.index(min(totals))]
            loser.lives -= 1
            table.tell(line, who(loser), Change(loser.lives + 1, loser.lives))
        state.round += self.outcome(state) is None

    def outcome(self, state):
        left = [gambler for gambler in state.fighters if gambler.lives]
        return Outcome(left[0].side, f"{left[0].name} wins") if len(left) == 1 else None

    def cards(self, state):
        return tuple(
            Card(name=g.name, side=g.side, icon="dices", health_label="Lives", health=g.lives, full_health=g.began)
            for g in state.fighters
        )

    def dials(self, state):
        return ()
