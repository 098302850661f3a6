"""Lone Wolf, by Joe Dever: the combat ratio and one random number give both sides' losses."""

from claysim.api import Table
from claysim.rulesets.gamebook import log, wounds
from claysim.rulesets.gamebook.fight import HERO, Fight, Fighter

# A row for each random number from 0 to 9, and a column for each two points of ratio from −11 to +11.
# A cell is the foe's loss, then the hero's. K kills.
_RESULTS = """
      6/0   7/0   8/0   9/0  10/0  11/0  12/0  14/0  16/0  18/0   K/0   K/0   K/0
      0/K   0/K   0/8   0/6   1/6   2/5   3/5   4/5   5/4   6/4   7/4   8/3   9/3
      0/K   0/8   0/7   1/6   2/5   3/5   4/4   5/4   6/3   7/3   8/3   9/3  10/2
      0/8   0/7   1/6   2/5   3/5   4/4   5/4   6/3   7/3   8/3   9/2  10/2  11/2
      0/8   1/7   2/6   3/5   4/4   5/4   6/3   7/3   8/2   9/2  10/2  11/2  12/2
      1/7   2/6   3/5   4/4   5/4   6/3   7/2   8/2   9/2  10/2  11/2  12/2  14/1
      2/6   3/6   4/5   5/4   6/3   7/2   8/2   9/2  10/2  11/1  12/1  14/1  16/1
      3/5   4/5   5/4   6/3   7/2   8/2   9/1  10/1  11/1  12/0  14/0  16/0  18/0
      4/4   5/4   6/3   7/2   8/1   9/1  10/0  11/0  12/0  14/0  16/0  18/0   K/0
      5/3   6/3   7/2   8/0   9/0  10/0  11/0  12/0  14/0  16/0  18/0   K/0   K/0
"""
_CELLS = [[cell.split("/") for cell in row.split()] for row in _RESULTS.strip().splitlines()]
_EVEN = 6  # the column for a ratio of 0


def ratio(fighter: Fighter, foe: Fighter) -> int:
    return wounds.attack_bonus(fighter, foe) - foe.skill - foe.terms.foe_bonus


def losses(number: int, ratio: int) -> list[str]:
    """Look up the foe's loss and the hero's."""
    steps = min((abs(ratio) + 1) // 2, _EVEN)
    return _CELLS[number][_EVEN + steps if ratio > 0 else _EVEN - steps]


async def exchange(fight: Fight, fighter: Fighter, target: Fighter | None, foes: list[Fighter], table: Table) -> None:
    for foe in foes:
        for attack in range(foe.terms.attacks):
            if fighter.health > 0 and not foe.beaten:
                await _round(fight, fighter, foe, table, foe_loses=foe is target and attack == 0)


async def free_blow(fight: Fight, striker: Fighter, victim: Fighter, table: Table) -> None:
    if striker.side == HERO:
        await _round(fight, striker, victim, table, hero_loses=False)
    else:
        await _round(fight, victim, striker, table, foe_loses=False)


async def escape(fight: Fight, table: Table) -> None:
    """Evade, by playing a round in which only the hero loses."""
    await exchange(fight, fight.champion, None, fight.facing(), table)


def attack_text(fighter: Fighter, foe: Fighter) -> str:
    return f"Ratio {ratio(fighter, foe):+}"


def escape_text(fight: Fight) -> str:
    return "Only you lose"


async def _round(
    fight: Fight, fighter: Fighter, foe: Fighter, table: Table, *, foe_loses: bool = True, hero_loses: bool = True
) -> None:
    throw = await table.roll("1d10", by=fighter, purpose="the random number")
    lead = ratio(fighter, foe)
    theirs, ours = losses(throw.total % 10, lead)
    table.tell(log.random_number, fighter, throw, lead)
    if foe_loses and theirs != "0":
        await wounds.wound_foe(fight, fighter, foe, foe.health if theirs == "K" else int(theirs), table)
    if hero_loses and ours != "0":
        loss = fighter.health if ours == "K" else wounds.after_armour(fighter, int(ours), table)
        await wounds.wound(fight, fighter, foe, loss, table)
