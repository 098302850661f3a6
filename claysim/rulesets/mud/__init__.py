"""Mud Boxing: a forum game in which one referee rolls every bout."""

from collections.abc import Sequence

from claysim.api import (
    Card,
    Chip,
    Dial,
    Draft,
    Entrant,
    Line,
    Narrated,
    Outcome,
    ReadsPastedForms,
    Refused,
    Roll,
    Ruleset,
    Solvable,
    Table,
    Tone,
)
from claysim.dice import Throw
from claysim.rulesets.mud import commentary, odds, rules
from claysim.rulesets.mud.bout import BoxingMatch, Corner
from claysim.rulesets.mud.forms import read_forms
from claysim.rulesets.mud.sheet import Ability, Boxer, HouseRules

_ICONS = {Ability.HEAL: "heart-plus", Ability.RAGE: "flame", Ability.MEGA_PUNCH: "hand-fist", Ability.DEFEND: "shield"}


class MudBoxing(Narrated, ReadsPastedForms, Solvable, Ruleset[Boxer, HouseRules, BoxingMatch]):
    id = "mud"
    name = "Mud Boxing"
    tagline = "Referee a bout for your forum"
    icon = "hand-fist"
    colour = "#5c332b"
    noun = "boxer"
    credit = "Mud Boxing: idea by paramite5, second edition rules by Cool Paramite."

    sheet = Boxer
    options = HouseRules
    state = BoxingMatch

    blank_sheet = Boxer(name="New boxer", ability=Ability.HEAL)
    sample_sheets = (
        Boxer(name="Mud1", age="31", gender="male", clothes="blue", birthplace="Monsaic Lines", ability=Ability.RAGE),
        Boxer(name="Mud2", age="27", gender="female", clothes="red", birthplace="Mudflats", ability=Ability.HEAL),
    )
    sample_label = "Ring the bell"

    side_prompts = ("First boxer", "Second boxer")
    paste_example = "Name: Mud1\nAge: 31\nClothes color: blue\nSpecial ability: Rage"
    house_rules = True

    def start(self, entrants: Sequence[Entrant[Boxer, HouseRules]], options: HouseRules) -> BoxingMatch:
        if [entrant.side for entrant in entrants] != [0, 1]:
            raise Refused(f"A bout is one boxer against another, not {len(entrants)}.")
        return BoxingMatch([Corner(e.name, e.side, e.sheet.ability, options.hit_points) for e in entrants], options)

    async def turn(self, state: BoxingMatch, table: Table) -> None:
        await rules.turn(state, table)

    def outcome(self, state: BoxingMatch) -> Outcome | None:
        return rules.outcome(state)

    def solve(self, state: BoxingMatch) -> odds.Solved | None:
        return odds.solve(state)

    def cards(self, state: BoxingMatch) -> tuple[Card, ...]:
        return tuple(
            Card(
                name=corner.name,
                side=corner.side,
                icon=_ICONS[corner.ability],
                health_label="Hit points",
                health=corner.hit_points,
                full_health=_full(state),
                stats=(("Ability", corner.ability.capitalize()),),
                chips=_chips(state, corner),
                out=corner.hit_points <= 0,
            )
            for corner in state.fighters
        )

    def dials(self, state: BoxingMatch) -> tuple[Dial, ...]:
        return tuple(Dial(c.side, "hit_points", "Hit points", c.hit_points, 0, _full(state)) for c in state.fighters)

    def subtitle(self, state: BoxingMatch) -> str:
        return self.name if state.rules == HouseRules() else f"{self.name} · house rules"

    def narrate(self, roll: Roll, throw: Throw, before: BoxingMatch, after: BoxingMatch) -> tuple[Line, ...] | None:
        return commentary.of_roll(roll, throw, before, after)

    def read_pasted(self, text: str) -> list[dict[str, str]]:
        return [dict(draft.cells) for draft in read_forms(text)]

    def read_drafts(self, text: str) -> list[Draft]:
        return read_forms(text)


def _full(bout: BoxingMatch) -> int:
    return max(bout.rules.hit_points, bout.rules.healed)


def _chips(bout: BoxingMatch, corner: Corner) -> tuple[Chip, ...]:
    if corner.hit_points <= 0:
        return (Chip("Knocked out", Tone.BAD),)
    up = bout.begins is not None and bout.up == corner.side and rules.outcome(bout) is None
    chips = {Chip("To roll", Tone.WARNING): up, Chip("Defending", Tone.MAGIC): corner.defending}
    return tuple(chip for chip, shown in chips.items() if shown)
