"""A campaign: one group's party, rules and encounters, and the entries of its log. These structs are a file format."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from claysim.campaigns.dungeon.notebook import Encounter
from claysim.library.rosters.roster import name_key, new_id
from claysim.rulesets.dungeon.tables import Edition


class Campaign(Struct, frozen=True):
    id: str
    name: str
    edition: Edition = Edition.ORIGINAL
    rules: dict[str, str] = {}  # its house rules, as a battle's options
    party: tuple[str, ...] = ()  # the ids of sheets that were added
    tag: str = ""  # sheets that list this among their parties belong to it too
    left: tuple[str, ...] = ()  # the ids of sheets that were taken out
    encounters: tuple[Encounter, ...] = ()
    open: int = 0  # the encounter on screen
    sheets: dict[str, str] = {}  # in the file only: the id of each sheet that is named, to follow it to a new name
    deleted: bool = False

    @property
    def tag_key(self) -> str:
        return name_key(self.tag or self.name)

    @property
    def index(self) -> int:
        """The place of the encounter on screen."""
        return min(max(self.open, 0), max(len(self.encounters) - 1, 0))

    def options_of(self, encounter: Encounter) -> Mapping[str, str]:
        return self.rules | encounter.options

    def with_open(self, encounter: Encounter | None) -> "Campaign":
        """Replace the encounter on screen, or with None delete it."""
        before, after = self.encounters[: self.index], self.encounters[self.index + 1 :]
        if encounter is None:
            return replace(self, encounters=before + after, open=max(self.index - 1, 0))
        return replace(self, encounters=(*before, replace(encounter, id=encounter.id or new_id()), *after))

    def with_added(self, encounter: Encounter) -> "Campaign":
        """Add an encounter and open it. It takes the place of a last one that is still empty."""
        kept = self.encounters
        if kept and kept[-1].is_blank:
            kept = kept[:-1]
        return replace(self, encounters=(*kept, replace(encounter, id=new_id())), open=len(kept))

    def with_member(self, sheet_id: str, name: str, *, member: bool) -> "Campaign":
        """Put an adventurer into the party and each of its encounters, or take them out."""

        def toggled(listed: tuple[str, ...], one: str, wanted: bool) -> tuple[str, ...]:
            return (*(each for each in listed if each != one), *([one] if wanted else []))

        encounters = tuple(replace(each, party=toggled(each.party, name, member)) for each in self.encounters)
        party, left = toggled(self.party, sheet_id, member), toggled(self.left, sheet_id, not member)
        return replace(self, party=party, left=left, encounters=encounters)


class Share(Struct, frozen=True):
    id: str  # the sheet's
    name: str
    experience: int
    gold: int


class CampaignEntry(Struct, frozen=True):
    """A fight, or treasure found without one, and what was awarded for it."""

    id: str  # a fight's is that of its battle
    campaign: str
    when: datetime
    title: str
    fought: bool = False
    gold: int = 0
    treasure: str = ""
    experience: int | None = None  # for the monsters, once it is awarded
    shares: tuple[Share, ...] = ()
    notes: str = ""  # its encounter's, for the table
