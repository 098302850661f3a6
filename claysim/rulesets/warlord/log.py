"""The log lines of a battle."""

from claysim.api import Caption, Change, Die, Line, Strong, Throw, counted, faces, line, who
from claysim.rulesets.warlord.front import Front, Stack
from claysim.rulesets.warlord.sheet import ranges


def hides(attacker: Stack) -> Line:
    return line(who(attacker), "hides the die", captions=(Caption("The die is hidden"),), laid=())


def guesses(defender: Stack, number: int) -> Line:
    return line(who(defender), "guesses", Strong(str(number)))


def shows(attacker: Stack, front: Front) -> Line:
    die = Die(6, front.shown)
    shown = faces(Throw(die.face, (die,)))
    return line(who(attacker), "shows", shown, captions=_verdict(front), laid=((attacker.side, die),))


def rolled(attacker: Stack, throw: Throw, front: Front) -> Line:
    raised = f"which is {front.shown} against a city" if throw.total != front.shown else ""
    return line(who(attacker), "shows", faces(throw), raised, captions=_verdict(front))


def repulsed(attacker: Stack, before: int) -> Line:
    return line(Strong("Right."), who(attacker), Change(before, attacker.armies))


def hostage(defender: Stack) -> Line:
    return line(Strong("Wrong."), who(defender), "gives up a hostage", Change(defender.armies + 1, defender.armies))


def moves_in(attacker: Stack, armies: int) -> Line:
    return line(who(attacker), f"moves in with {counted(armies, 'army', 'armies')}")


def stops(attacker: Stack) -> Line:
    return line(who(attacker), "stops")


def no_number(attacker: Stack) -> Line:
    return line(who(attacker), "has too few armies for an assault" if attacker.armies else "has no army left")


def builds(attacker: Stack, stages: int) -> Line:
    traded = "a hostage for a missile stage" if stages == 1 else f"{stages} hostages for missile stages"
    return line(who(attacker), f"trades {traded}:", arsenal(attacker.missiles))


def arsenal(stages: int) -> str:
    built = ranges(stages)
    return ", ".join(f"{built.count(reach)} of range {reach}" for reach in dict.fromkeys(built))


def _verdict(front: Front) -> tuple[Caption, ...]:
    guessed = "Guessed" if front.shown in front.guessed else "Not guessed"
    return (Caption(f"{front.shown} · {guessed}", front.fighters[0].side),)
