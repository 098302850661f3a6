"""How often scripted players, sharp bots and the best one-can body win at Clay-O-Rama. It takes some minutes."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from claysim.rulesets.clay import study
from claysim.rulesets.clay.parts import Size
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.samples import sculpted
from claysim.text import counted
from tests.benchmarks.clay_players import gambler, passer, stander, turret, wins

GAMES = 240
PLAYERS = {
    "One who passes until one enemy is left": passer,
    "One who stands still and only counterattacks": stander,
    "One who stands still, throws and attacks": turret,
    "One who plays at random": gambler,
}
_MISSILES = ("", "marble x3", "marble x6", "marble x12", "pea x12", "marble x3; golf ball x2", "large; marble x2")
_ROUNDS_OF_SEARCH = ((12, 60), (60, 12), (240, 1))  # games for each body, and how many bodies go on


@dataclass(frozen=True)
class WinRate:
    what: str
    against: str
    share: float
    games: int
    least: float = 0
    most: float = 1

    @property
    def met(self):
        return self.least <= self.share <= self.most

    def __str__(self):
        target = f"at least {self.least:.0%}" if self.least else f"at most {self.most:.0%}" if self.most < 1 else "none"
        cells = self.what, self.against, f"{self.share:.0%}", f"{1 - self.share:.0%}", f"{self.games} games", target
        return f"| {' | '.join(cells)}{'' if self.met else ', **missed**'} |"


def one_can(legs, limbs, missiles):
    return sculpted("Rival", "", legs, limbs, missiles, PowerName.NONE).but(one_can=True)


VARIED = (
    one_can(3, "large x2", "marble x3; golf ball"),
    one_can(5, "normal x4", "marble x6"),
    one_can(1, "very large", "marble x2"),
)


def every_body():
    """Each body of up to four limbs that fits in the can, with each speed and each of some sets of missiles."""
    limbs = ["; ".join(sizes) for count in range(5) for sizes in combinations_with_replacement(Size, count)]
    bodies = (one_can(*shape) for shape in product((0, 1, 3, 5), limbs, _MISSILES))
    return [body for body in bodies if body.body_share >= 10]


def best_body(share_of):
    """Search by successive cuts: every body plays a few games, and the best play more."""
    bodies = every_body()
    for stage, (games, kept) in enumerate(_ROUNDS_OF_SEARCH, 1):
        seeds = range(stage * 10_000, stage * 10_000 + games)
        bodies = sorted(bodies, key=lambda body, seeds=seeds: -share_of(body, seeds))[:kept]
    return bodies[0]


def at_one_table(body, seeds):
    return wins(body, VARIED, "steady", "steady", seeds)


def in_duels(body, seeds):
    """A third of the games against each of the varied bodies."""
    return sum(wins(body, [rival], "steady", "steady", seeds[n::3]) for n, rival in enumerate(VARIED)) / 3


def best_bodies():
    seeds = range(4 * GAMES)
    for share_of, against, most in ((at_one_table, "at one table", 0.45), (in_duels, "in duels", 1)):
        best = best_body(share_of)
        shape = (
            f"{counted(best.legs, 'leg')}; {best.cell('limbs') or 'no limbs'}; {best.cell('missiles') or 'no missiles'}"
        )
        share = share_of(best, seeds)
        yield WinRate(
            f"The best one-can body: {shape}", f"Three varied bodies, {against}", share, len(seeds), most=most
        )


def figures():
    body, seeds = study.standard(PowerName.NONE), range(GAMES)
    for skill, (what, player) in product(("steady", "sharp"), PLAYERS.items()):
        share = wins(body, [body] * 2, "steady", skill, seeds, player)
        yield WinRate(what, f"Two {skill} bots", share, GAMES, most=0.33)
    yield WinRate("A sharp bot", "Two easy bots", wins(body, [body] * 2, "sharp", "easy", seeds), GAMES, least=0.55)
    yield from best_bodies()
