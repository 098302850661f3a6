"""What a book can do to a fight that is under way: change its options, or take the hero out of it."""

from typing import Annotated

from claysim.api import Form, Pick, RefereeAction, Refused, Switch, Table
from claysim.rulesets.gamebook import log, scores, wounds
from claysim.rulesets.gamebook.counters import Amount
from claysim.rulesets.gamebook.fight import FOES, Blow, Fight, Fighter
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.terms import Terms


class Leaving(Form, frozen=True, kw_only=True):
    cost: Annotated[str, Amount("The wound it costs", help="As the book says: a number or dice")] = "0"


class LeavingWithLuck(Leaving, frozen=True, kw_only=True):
    luck: Annotated[bool, Switch("Test luck on it", help="1 less if lucky, and 1 more if not")] = False


class FoeTerms(Terms, frozen=True, kw_only=True):
    """The terms against one foe, showing only those that can differ from the whole fight's."""

    def shows(self, key: str) -> bool:
        return self.slots()[key].field.each and key != "role"


def offered(fight: Fight) -> tuple[RefereeAction, ...]:
    foes = [foe for foe in fight.foes if not foe.beaten]
    has_luck = fight.preset == Preset.CLASSIC and fight.champion is fight.hero and fight.hero.luck > 0
    return (
        RefereeAction("options", "Change the options", fight.terms),
        RefereeAction("leave", "Leave the fight", LeavingWithLuck() if has_luck else Leaving(), interrupts=True),
        *(RefereeAction("options", "Change its options", _own(foe), (fight.place(foe),)) for foe in foes),
    )


async def intervene(fight: Fight, fighter: int | None, form: Form, table: Table) -> None:
    if isinstance(form, Leaving):
        await _leave(fight, form, table)
    elif isinstance(form, Terms):
        _change_terms(fight, None if fighter is None else fight.fighters[fighter], form, table)


def check_foes(fight: Fight) -> None:
    """Refuse a foe that lacks a score which the fight's rules need."""
    for foe in fight.foes if fight.preset == Preset.FABLED_LANDS else ():
        if foe.defence is None and not foe.rank:
            raise Refused(f"{foe.name} needs a defence, as in Goblin, COMBAT 5, DEFENCE 7, STAMINA 6.")


def _own(foe: Fighter) -> FoeTerms:
    return FoeTerms(**{key: getattr(foe.terms, key) for key in Terms.slots()})


async def _leave(fight: Fight, leaving: Leaving, table: Table) -> None:
    champion = fight.champion
    table.tell(log.flees, champion)
    if (damage := await wounds.damage_of(leaving.cost or "0", champion, table)) > 0:
        if isinstance(leaving, LeavingWithLuck) and leaving.luck:
            lucky = await scores.try_luck(champion, fight.preset, table)
            damage = wounds.with_luck(Blow(0, None, damage), lucky=lucky)
        scores.hurt(champion, damage, table)
    fight.blow, fight.clashes, fight.aiming, fight.escaped = None, (), "", True


def _change_terms(fight: Fight, foe: Fighter | None, terms: Terms, table: Table) -> None:
    changed = terms.differences((foe or fight.hero).terms)
    if not changed:
        raise Refused("No option is changed.")
    if foe is not None and (shared := [key for key in changed if not _own(foe).shows(key)]):
        raise Refused(f"{terms.label(shared[0])} holds for the whole fight, and not for one foe.")
    if terms.rounds is not None and terms.rounds < fight.round:
        raise Refused(f"This is round {fight.round}, so the fight cannot stop after round {terms.rounds}.")
    for fighter in fight.fighters if foe is None else [foe]:
        if fighter.side != FOES or not fighter.beaten:
            fighter.terms = fighter.terms.but(**{key: getattr(terms, key) for key in changed})
            fighter.engaged = fighter.engaged and "opening" not in changed
        if fighter.role is not None and "role" in changed:
            fighter.role = terms.role or fighter.role
    fight.preset = fight.terms.preset or fight.preset
    fight.call_companions()
    check_foes(fight)
    for key in changed:
        words = f"{terms.label(key)} is now" if foe is None else f"{foe.name}: {terms.label(key).lower()} is now"
        table.tell(log.note, words, _worded(terms, key))


def _worded(terms: Terms, key: str) -> str:
    """Return an option's value as the log says it."""
    field, value = terms.slots()[key].field, getattr(terms, key)
    if isinstance(field, Pick):
        return field.among.get(value, "as on the sheet").lower()
    return f"after round {value}" if key == "escape" and value else terms.cell(key) or "off"
