"""The party's chance in a fight under way, from bots that play it out many times."""

from dataclasses import dataclass

import msgspec

from claysim import dice
from claysim.analysis.forecast import SEED
from claysim.campaigns.dungeon.encounters import PARTY
from claysim.engine.bots import play_unrecorded
from claysim.rulesets.dungeon import Dungeon
from claysim.rulesets.dungeon.fight import Fight

MOST_RUNS = 1_000
_FIGHTERS_A_BATCH, _MOST_BATCHES = 600, 20


@dataclass(frozen=True)
class PartyOdds:
    """Counts over simulated endings. Deaths are those still to come, and include the helpless of a beaten party."""

    runs: int = 0
    wins: int = 0
    deaths: int = 0
    done: bool = False


def refined(packed: bytes, odds: PartyOdds) -> PartyOdds:
    """Play one more short batch from a fight's JSON, and add it to the counts."""
    ruleset, unpack = Dungeon(), msgspec.json.Decoder(Fight).decode
    now = unpack(packed)
    alive = [me.place for me in now.members(PARTY) if me.standing]
    batch = max(_FIGHTERS_A_BATCH // len(now.fighters), 3)
    most = min(MOST_RUNS, batch * _MOST_BATCHES)
    runs, wins, deaths = min(odds.runs + batch, most), odds.wins, odds.deaths
    for run in range(odds.runs, runs):
        fight = unpack(packed)
        winner = play_unrecorded(ruleset, fight, dice.seeded(SEED, run)).winner
        wins += winner == PARTY
        party = (fight.fighters[place] for place in alive)
        deaths += sum(me.gone is None and (not me.standing or winner not in (PARTY, None)) for me in party)
    return PartyOdds(runs, wins, deaths, runs >= most)
