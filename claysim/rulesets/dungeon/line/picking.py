"""Changing the selection by clicks and arrow keys."""

from collections.abc import Sequence
from dataclasses import replace

from claysim.rulesets.dungeon import rules
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.gear import Effect
from claysim.rulesets.dungeon.line.entry import Selection
from claysim.rulesets.dungeon.options import Option, Use, options, usual_option


def option_of(fight: Fight, selection: Selection) -> Option | None:
    """Return the spell, potion or turning that is chosen. None for a weapon."""
    if (me := selection.acting(fight)) is None or selection.option is None:
        return None
    option = options(fight, me)[selection.option]
    return None if option.use == Use.WEAPON else option


def picks_several(fight: Fight, selection: Selection) -> bool:
    return (option := option_of(fight, selection)) is not None and option.several


def shown_targets(fight: Fight, selection: Selection) -> tuple[int, ...]:
    """Return those who are picked or, for a weapon or a spell at one foe, whom the actor is facing."""
    me, option = selection.acting(fight), option_of(fight, selection)
    if selection.targets or me is None or me.target is None:
        return selection.targets
    aimed = option is None or (option.use == Use.SPELL and me.spells[option.index].effect in (Effect.HARM, Effect.HOLD))
    return (me.target,) if aimed else ()


def toggled(selection: Selection, fighter: int) -> Selection:
    others = tuple(each for each in selection.targets if each != fighter)
    return replace(selection, targets=others if fighter in selection.targets else (*others, fighter))


def clicked(fight: Fight, selection: Selection, fighter: int) -> Selection:
    """Select a fighter: as the actor if it is a friend who has yet to act, and otherwise as a target."""
    if picks_several(fight, selection):
        return toggled(selection, fighter)
    me, other = selection.acting(fight), fight.fighters[fighter]
    waits = me is not None and other is not me and other.side == me.side and other.able and other.acted < fight.round
    return (
        Selection(fighter) if waits and option_of(fight, selection) is None else replace(selection, targets=(fighter,))
    )


def next_target(fight: Fight, selection: Selection, order: Sequence[int], start: int | None, by: int) -> int | None:
    """Return the next fighter in `order` that the chosen option is likely to be for, going round at the ends."""
    me, option = selection.acting(fight), option_of(fight, selection)
    present = [at for at in order if fight.fighters[at].gone is None]
    if me is None:
        return _step(present, start, by)
    friends = [at for at in present if fight.fighters[at].side == me.side]
    foes = [at for at in present if at not in friends and fight.fighters[at].standing]
    return _step(foes if option is None else friends if option.friendly else foes + friends, start, by)


def with_next_actor(fight: Fight, selection: Selection, by: int) -> Selection:
    me = selection.acting(fight)
    return Selection(_step([each.place for each in rules.due(fight)], None if me is None else me.place, by))


def with_option(fight: Fight, selection: Selection, option: int) -> Selection:
    """Choose one of the actor's options. The targets are dropped if they were picked for another kind of use."""
    if (me := selection.acting(fight)) is None or not 0 <= option < len(own := options(fight, me)):
        return selection
    keeps = own[option].several or (
        len(selection.targets) == 1 and not own[option].friendly and not option_of(fight, selection)
    )
    return Selection(me.place, option, selection.targets if keeps else ())


def with_next_option(fight: Fight, selection: Selection, by: int) -> Selection:
    if (me := selection.acting(fight)) is None or not (count := len(options(fight, me))):
        return selection
    now = usual_option(me) if selection.option is None else selection.option
    return with_option(fight, selection, ((now or 0) + by) % count)


def _step(among: Sequence[int], start: int | None, by: int) -> int | None:
    if not among:
        return None
    return among[(among.index(start) + by) % len(among)] if start in among else among[0 if by > 0 else -1]
