"""Adding an adventurer to a campaign's party, and changing the sheets of those who are in it."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated

from claysim.campaigns.dungeon import campaigns
from claysim.campaigns.dungeon.campaign import Campaign
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.library import Library
from claysim.library.undo import Edit
from claysim.rulesets.dungeon import Dungeon, starters
from claysim.rulesets.dungeon.between_fights import with_spells
from claysim.rulesets.dungeon.notation.hit_dice import MOST_POINTS
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import CharacterClass, Edition
from claysim.sheets import Form, Number, Pick, Switch, Text

_CLASS = Pick(
    "Class", among={kind: kind.capitalize() for kind in starters.RECRUITS}, help="A torchbearer is a normal human"
)


class RecruitForm(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Name")] = ""
    kind: Annotated[CharacterClass, _CLASS] = CharacterClass.FIGHTER
    hp: Annotated[int | None, Number("Hit points", low=1, high=MOST_POINTS, blank="The usual")] = None
    hireling: Annotated[bool, Switch("Hireling")] = False


def recruit(library: Library, campaign: Campaign, form: RecruitForm) -> str:
    """Add a new adventurer of the campaign's edition to its party, and return the sheet's id."""
    usual = starters.RECRUITS[form.kind]
    edition = Edition.BASIC if usual.is_basic else campaign.edition
    sheet = usual.but(name=form.name or usual.name, edition=edition, hireling=form.hireling)
    sheet = sheet if form.hp is None else sheet.but(hp=form.hp, max_hp=form.hp)
    with library.undo.group(TOPIC, f"Add {sheet.name}"):
        entry = library.roster(Dungeon.id).add(sheet)
        campaigns.change(library, "Add", campaign.with_member(entry.id, entry.sheet.name, member=True))
    return entry.id


def of_1977(campaign: Campaign, party: Mapping[str, StatBlock]) -> dict[str, StatBlock]:
    """Return the members of a Basic/Expert party whose sheets are of the other edition, leaving out mere samples."""
    older = {id: sheet for id, sheet in party.items() if not sheet.is_basic and id != sheet.name}
    return older if campaign.edition == Edition.BASIC else {}


def make_basic(library: Library, ids: Collection[str]) -> Edit:
    return _change(library, "Change to Basic/Expert", ids, lambda sheet: sheet.but(edition=Edition.BASIC))


def memorise(library: Library, sheet_id: str, spells: str) -> Edit:
    return _change(library, "Add a spell", [sheet_id], lambda sheet: with_spells(sheet, spells))


def _change(library: Library, label: str, ids: Collection[str], change: Callable[[StatBlock], StatBlock]) -> Edit:
    roster = library.roster(Dungeon.id)
    changed = [entry.but(sheet=change(entry.sheet)) for entry in map(roster.entry, ids)]
    with library.undo.group(TOPIC, label) as edit:
        roster.put(label, changed)
    return edit
