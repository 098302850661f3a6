"""The summary of a fight or a find, its shares of experience and gold, and writing those on the sheets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

import msgspec
from msgspec.structs import replace

from claysim.campaigns.dungeon import campaigns
from claysim.campaigns.dungeon.campaign import Campaign, CampaignEntry, Share
from claysim.campaigns.dungeon.encounters import PARTY
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.engine.lines import Strong, line
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import new_id
from claysim.library.undo import Edit
from claysim.rulesets.dungeon import Dungeon
from claysim.rulesets.dungeon.between_fights import adjusted
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import unfit
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.slots import MOST_EXPERIENCE
from claysim.sheets.difference import difference
from claysim.store.rosters import Note


class Portion(StrEnum):
    FULL = "full"
    HALF = "half"
    NONE = "none"


_WEIGHTS = {Portion.FULL: 2, Portion.HALF: 1, Portion.NONE: 0}


@dataclass(frozen=True)
class FightSummary:
    """What is proposed for an entry of the log. The sheets are as they stood before any earlier award for it."""

    entry: CampaignEntry
    beaten: str
    experience: int  # for the monsters
    sheets: Mapping[str, StatBlock]
    portions: Mapping[str, Portion]

    def shares(self, experience: int, gold: int, portions: Mapping[str, Portion]) -> list[Share]:
        """Divide experience evenly and then halve the half shares. Gold is divided by shares, to the last coin."""
        weights = {id: _WEIGHTS[portions[id]] for id in self.sheets}
        even = (experience + gold) / max(sum(map(bool, weights.values())), 1)
        coins = {id: gold * weight // max(sum(weights.values()), 1) for id, weight in weights.items()}
        for id in [id for id, weight in weights.items() if weight][: gold - sum(coins.values())]:
            coins[id] += 1
        return [
            Share(id, sheet.name, adjusted(sheet, even * weights[id] / 2), coins[id])
            for id, sheet in self.sheets.items()
        ]


def summary(library: Library, campaign: Campaign, entry_id: str = "") -> FightSummary:
    """Summarise an entry of the log or, with no id, new treasure for the whole party."""
    entry = campaigns.log_files(library).get(entry_id) or CampaignEntry(
        new_id(), campaign.id, datetime.now(UTC), "Treasure"
    )
    roster = {each.id: each.sheet for each in library.roster(Dungeon.id).entries()}
    beaten, experience = "", 0
    if entry.fought and library.battles.summary(entry.id) is not None:
        record = library.battles.open(entry.id).record
        if record.outcome is None:
            raise Refused("That fight is not over.")
        fight = msgspec.convert(record.state, Fight)
        spoils, earners = fight.spoils(PARTY), {me.name for me in fight.earners(PARTY)}
        beaten = ", ".join(f"{name} × {count}" for name, count in Counter(me.species for me in spoils).items())
        experience = round(fight.worth(spoils))
        # Friends who joined in mid-fight are known by name alone.
        ids = {sheet.name: id for id, sheet in roster.items()} | {
            each.name: each.sheet_id for each in record.opening.entrants
        }
        earns = {ids.get(me.name): me.name in earners for me in fight.members(PARTY) if not me.is_monster}
        # The treasure stays with the monsters unless the party wins.
        entry = entry if record.outcome.winner == PARTY or entry.shares else replace(entry, gold=0, treasure="")
    else:
        earns = {id: not unfit(sheet) for id, sheet in campaigns.party(library, campaign).items()}
    given = {share.id: share for share in entry.shares}
    sheets = {
        id: _with_share(roster[id], given.get(id), -1) for id in (*earns, *given) if id is not None and id in roster
    }
    if not sheets:
        raise Refused("Nobody in this party has a sheet in the roster yet.")
    portions = {id: _portion(sheet, earns.get(id, True)) for id, sheet in sheets.items()}
    return FightSummary(entry, beaten, experience if entry.experience is None else entry.experience, sheets, portions)


def award(library: Library, entry: CampaignEntry) -> Edit:
    """Log an entry and write its shares on the sheets, as one edit. It replaces an earlier award for that entry."""
    roster, log = library.roster(Dungeon.id), campaigns.log_files(library)
    earlier = log.get(entry.id)
    old, new = _by_sheet(() if earlier is None else earlier.shares), _by_sheet(entry.shares)
    changed = [
        _awarded(each, entry.title, old.get(each.id), new.get(each.id))
        for each in roster.entries()
        if old.get(each.id) != new.get(each.id)
    ]
    label = f"Award for {entry.title}"
    with library.folder.together(), library.undo.group(TOPIC, label) as edit:
        roster.put(label, changed)
        log.change(label, entry.id, entry, topic=TOPIC)
    return edit


def withdraw(library: Library, battle: str) -> bool:
    """Take back the award of a fight whose end has been undone, and return whether it had one. It is not an edit."""
    roster, log = library.roster(Dungeon.id), campaigns.log_files(library)
    if (entry := log.get(battle)) is None or not entry.shares:
        return False
    old = _by_sheet(entry.shares)
    changed = [_awarded(each, entry.title, old[each.id], None) for each in roster.entries() if each.id in old]
    with library.folder.together():
        roster.put_without_undo(changed)
        log.put(entry.id, replace(entry, experience=None, shares=()))
    library.undo.forget([TOPIC, roster.topic])  # or undoing the award would take it back twice
    return True


def _by_sheet(shares: Sequence[Share]) -> dict[str, Share]:
    return {share.id: share for share in shares if share.experience or share.gold}


def _portion(sheet: StatBlock, survived: bool) -> Portion:
    return Portion.NONE if not survived else Portion.HALF if sheet.hireling else Portion.FULL


def _with_share(sheet: StatBlock, share: Share | None, sign: int = 1) -> StatBlock:
    if share is None:
        return sheet
    sums = {key: getattr(sheet, key) + sign * getattr(share, key) for key in ("experience", "gold")}
    return sheet.but(**{key: min(max(total, 0), MOST_EXPERIENCE) for key, total in sums.items()})


def _awarded(entry: AnyEntry, title: str, old: Share | None, new: Share | None) -> AnyEntry:
    sheet = _with_share(_with_share(entry.sheet, new), old, -1)
    words = "nothing" if new is None else f"{new.experience:,} experience and {new.gold:,} gold"
    told = line(f"{title}, corrected:" if old else f"{title}:", Strong(words))
    return entry.but(
        sheet=sheet, journal=(*entry.journal, Note(datetime.now(UTC), (told,), difference(entry.sheet, sheet)))
    )
