"""Dungeon's encounters: their odds, a fair number of monsters, and starting the fight."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain, repeat

import msgspec

from claysim.analysis import simulation
from claysim.analysis.forecast import SEED, Forecast
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.campaigns.dungeon import campaigns, notebook_file
from claysim.campaigns.dungeon.campaign import Campaign, CampaignEntry
from claysim.campaigns.dungeon.notebook import Encounter, Expedition, Group
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.engine.steps import Seat
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import Lineup, LineupEntry, find
from claysim.library.rosters import sheet_actions
from claysim.library.undo import Edit
from claysim.rulesets.dungeon import Dungeon
from claysim.rulesets.dungeon.entering import as_played, experience_value
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS, Fight
from claysim.rulesets.dungeon.fighter import unfit
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Edition
from claysim.rulesets.dungeon.terms import Terms

PARTY, MONSTERS = 0, 1
FAIR = 0.5  # the party's chance in a fair fight
RUNS_A_TRY, MOST_RUNS = 200, 2_000
_FIGHTERS_A_BATCH, _MOST_BATCHES = 1_000, 25


def line_up(library: Library, encounter: Encounter) -> Lineup:
    """Build an encounter's line-up from the roster. Adventurers who are down stay behind."""
    roster = library.roster(Dungeon.id)
    party = [each for each in find(roster, encounter.party) if not unfit(_block(each.sheet))]
    if not party:
        raise Refused("Nobody in the party can fight." if encounter.party else "Pick the party.")
    monsters = [each for group in encounter.monsters for each in _monsters(find(roster, [group.name]), group)]
    if not monsters:
        raise Refused("Add a monster.")
    bots = (MONSTERS,) if encounter.autopilot else ()
    return Lineup(roster.ruleset, (*party, *monsters), encounter.options, bots)


def _monsters(found: list[LineupEntry], group: Group) -> Iterator[LineupEntry]:
    for each, points in zip(found * group.count, chain(group.hit_points, repeat(0)), strict=False):
        if points:  # a copy, so that the roster's sheet does not get these hit points
            each = LineupEntry(each.sheet.but(max_hp=points), copy_of=None if each.sample else each.sheet_id)
        yield replace(each, side=MONSTERS)


def in_campaign(campaign: Campaign, encounter: Encounter) -> Encounter:
    """Return an encounter with all the options of its fight: its own, the house rules, the edition and the names."""
    edition = {"edition": str(campaign.edition)} if campaign.edition == Edition.BASIC else {}
    names = {"title": encounter.title[:200], "campaign": campaign.name}
    return msgspec.structs.replace(encounter, options={**campaign.options_of(encounter), **edition, **names})


def experience(lineup: Lineup) -> float:
    terms = Terms.from_cells(lineup.options)
    monsters = [as_played(_block(each.sheet), terms) for each in lineup.entries if each.side == MONSTERS]
    values = ((experience_value(sheet), sheet.mark) for sheet in monsters)
    return sum(mark.m * terms.experience if value is None else value for value, mark in values if mark is not None)


def total_m(lineup: Lineup) -> float:
    marks = (_block(each.sheet).mark for each in lineup.entries if each.side == MONSTERS)
    return sum(mark.m for mark in marks if mark is not None)


class EncounterSimulation:
    """Simulates an encounter in small batches, so that a rough figure comes soon and then improves."""

    def __init__(self, lineup: Lineup) -> None:
        self._ruleset, self._opening = lineup.ruleset, lineup.opening(SEED)
        self._batch = max(_FIGHTERS_A_BATCH // len(lineup.entries), 5)
        self._tally = simulation.Tally()

    @property
    def done(self) -> bool:
        return self._tally.runs >= min(MOST_RUNS, self._batch * _MOST_BATCHES)

    def more(self, pool: ProcessPool, progress: Progress | None = None) -> Forecast:
        tally, opening = self._tally, self._opening
        runs = range(tally.runs, min(tally.runs + self._batch, MOST_RUNS))
        tally.add(pool.run(partial(simulation.play_runs, self._ruleset, opening.state, SEED, runs), progress))
        return Forecast(opening.sides, len(opening.entrants), tally.endings(len(opening.sides)), tally.runs)


@dataclass(frozen=True)
class Fair:
    count: int
    chance: float  # the party's

    @property
    def near(self) -> bool:
        return abs(self.chance - FAIR) <= 0.3


def fair_count(lineup: Lineup, monster: str, pool: ProcessPool, progress: Progress) -> Fair:
    """Find how many of one monster, beside the others, bring the party's chance nearest to even."""
    theirs = [each for each in lineup.entries if each.side == MONSTERS and each.sheet.name == monster]
    if not theirs:
        raise Refused(f"The encounter has no {monster}.")
    others = tuple(each for each in lineup.entries if each.side == PARTY or each.sheet.name != monster)
    most = MOST_FIGHTERS - len(others)

    @cache
    def chance(count: int) -> float:
        opening = replace(lineup, entries=others + (theirs[0],) * count).opening(SEED)
        runs = min(RUNS_A_TRY, _FIGHTERS_A_BATCH * 6 // len(opening.entrants))
        tally = simulation.simulate(lineup.ruleset, opening, pool, runs, SEED, progress)
        return tally.wins[PARTY] / tally.runs

    count = _nearest(chance, most)
    return Fair(count, chance(count))


def _nearest(chance: Callable[[int], float], most: int) -> int:
    low = high = 1
    while chance(high) > FAIR and high < most:
        low, high = high, min(high * 2, most)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if chance(middle) > FAIR else (low, middle)
    return min(low, high, key=lambda count: abs(chance(count) - FAIR))


def start(library: Library, encounter: Encounter, campaign: Campaign | None = None, *, own_dice: bool = False) -> str:
    """Start the battle, log it in its campaign, and return its id. In a competition it counts for the party inside."""
    encounter = encounter if campaign is None else in_campaign(campaign, encounter)
    lineup, book = line_up(library, encounter), notebook_file.read(library)
    run = None
    if Terms.from_cells(encounter.options).competition:
        run = max((each for each in book.expeditions if each.inside), key=lambda each: str(each.began), default=None)
        if run is None:
            raise Refused("No party is on the clock. Start its clock under Competition, or switch that rule off.")
        now = datetime.now(UTC)
        time_up = int((now + run.time_left(book.weights, now)).timestamp())
        lineup = replace(lineup, options={**lineup.options, "time_up": str(time_up)})
    battle = library.battles.start(lineup, seats=[Seat(own_dice=own_dice), Seat(bot=encounter.autopilot)]).id
    if run is not None:
        credited = msgspec.structs.replace(run, battles=(*run.battles, battle))
        runs = tuple(credited if each is run else each for each in book.expeditions)
        notebook_file.update(library, expeditions=runs)
        library.undo.forget([TOPIC])  # an earlier state of the notebook would lack this battle
    if campaign is not None:
        entry = CampaignEntry(
            battle, campaign.id, datetime.now(UTC), encounter.title, True, encounter.gold, encounter.treasure
        )
        campaigns.log_files(library).put(battle, msgspec.structs.replace(entry, notes=encounter.notes))
        campaigns.save(library, campaign)  # samples that were just copied into the roster now have ids
    return battle


def apply_to_party(library: Library, names: Sequence[str], action: str) -> tuple[int, Edit]:
    """Do a sheet action, such as a day's rest, for all in the party who can. Return their number and the one edit."""
    roster = library.roster(Dungeon.id)
    party = [entry for entry in roster.entries() if entry.sheet.name in names]
    moves = ((each, move) for each in party for move in roster.ruleset.deeds(each.sheet))
    able = {each.id: move for each, move in moves if move.id == action and not move.blocked}
    with library.undo.group(TOPIC, next((move.label for move in able.values()), "")) as edit:
        for sheet_id in able:
            sheet_actions.do(roster, sheet_id, action)
    return len(able), edit


def kills(library: Library, run: Expedition) -> int:
    """Count the monsters killed in an expedition's battles. Undone kills do not count."""
    kept = {summary.id for summary in library.listed_battles()}
    fights = (msgspec.convert(library.battles.open(id).record.state, Fight) for id in run.battles if id in kept)
    return sum(monster.gone is None for fight in fights for monster in fight.spoils(PARTY))


def _block(sheet: object) -> StatBlock:
    assert isinstance(sheet, StatBlock)
    return sheet
