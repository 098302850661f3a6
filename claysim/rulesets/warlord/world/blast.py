"""What a missile destroys."""

from typing import NamedTuple

from claysim.rulesets.warlord.world.board import World


class Blast(NamedTuple):
    craters: list[int]  # the target, and then each missile that explodes where it stands, in order
    struck: list[int]  # the craters and their neighbours, which all lose their armies

    def losses(self, world: World) -> dict[int, int]:
        """Return how many armies each side would lose."""
        lost: dict[int, int] = {}
        for region in (world.regions[number] for number in self.struck):
            if region.owner is not None:
                lost[region.owner] = lost.get(region.owner, 0) + region.armies
        return dict(sorted(lost.items()))


def blast(world: World, site: int, target: int) -> Blast:
    """Work out the blast of the missile from a site, chain reactions included. Nothing changes."""
    craters, struck = [target], [target]
    for crater in craters:
        for number in world.regions[crater].borders:
            if number not in struck:
                struck.append(number)
                if world.regions[number].stages and number != site:
                    craters.append(number)
    return Blast(craters, struck)
