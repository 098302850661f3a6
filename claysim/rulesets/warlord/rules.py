"""The rules of an assault."""

from claysim.api import Kind, Move, Table, Takes
from claysim.rulesets.warlord import log
from claysim.rulesets.warlord.front import Front

HIDE, ROLL, STOP = "hide", "roll", "stop"


async def turn(front: Front, table: Table) -> None:
    attacker, defender = front.fighters
    if defender.armies and front.numbers and not await assault(front, table):
        table.tell(log.stops, attacker)
    elif defender.armies and front.numbers:
        front.round += 1
        return
    elif defender.armies:
        table.tell(log.no_number, attacker)
    front.over = True
    if stages := attacker.hostages:
        attacker.hostages, attacker.missiles = 0, attacker.missiles + stages
        table.tell(log.builds, attacker, stages)


async def assault(front: Front, table: Table) -> bool:
    """Play one assault. Return False if the attacker stops instead."""
    attacker, defender = front.fighters
    numbers = front.numbers
    prompt = f"{attacker.name}: pick a number in secret"
    note = "Any number will be guessed" if front.hopeless else "If guessed, you lose that many"
    move, detail = await table.decide(
        attacks(numbers), by=attacker, prompt=prompt, default=ROLL, note=note, secret=True
    )
    if move == STOP:
        return False
    front.hidden, front.shown, front.guessed = True, 0, []
    table.tell(log.hides, attacker)
    for _ in range(front.ground.guesses(attacker.armies)):
        moves = [Move(str(n), str(n), key=str(n), blocked="Guessed" if n in front.guessed else "") for n in numbers]
        prompt = f"{defender.name}: {'guess once more' if front.guessed else 'guess the number'}"
        note = "If right, they lose that many armies"
        front.guessed.append(int(await table.choose(moves, by=defender, prompt=prompt, note=note, blind=True)))
        table.tell(log.guesses, defender, front.guessed[-1])
    if move == ROLL:
        throw = await table.roll(f"1d{numbers[-1]}", by=attacker, purpose="the hidden number")
        front.shown = max(throw.total, numbers[0])
        table.tell(log.rolled, attacker, throw, front)
    else:
        front.shown = int(detail)
        table.tell(log.shows, attacker, front)
    front.hidden = False
    settle(front, table)
    return True


def attacks(numbers: range) -> list[Move]:
    # One move for every number, so that neither the pointer nor a highlight is left on the one that was picked.
    low, high = numbers[0], numbers[-1]
    takes = Takes(Kind.NUMBER, "the number", str(low), low, high)
    return [
        Move(HIDE, "Hide the die", f"Press {low} to {high}" if high > low else f"Press {low}", "H", takes=takes),
        Move(ROLL, "Roll it", "Read after the guess", "D", "Only one number" if low == high else ""),
        Move(STOP, "Stop", "Keep your armies", "S"),
    ]


def settle(front: Front, table: Table) -> None:
    attacker, defender = front.fighters
    if front.shown in front.guessed:
        before, attacker.armies = attacker.armies, max(attacker.armies - front.shown, 0)
        table.tell(log.repulsed, attacker, before)
    elif defender.armies:
        defender.armies -= 1
        attacker.hostages += 1
        table.tell(log.hostage, defender)
        if not defender.armies:
            front.moved_in = min(front.shown, attacker.armies)
            table.tell(log.moves_in, attacker, front.moved_in)
