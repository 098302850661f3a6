"""Listing, saving and undoing campaigns, and finding their parties.

Some campaigns exist before they are saved: one for each party that sheets name, and a first one. That has the
adventurers who are in no other, and the encounters from before there were campaigns.
"""

from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace

from claysim.campaigns.dungeon import bestiary, notebook_file
from claysim.campaigns.dungeon.campaign import Campaign, CampaignEntry
from claysim.campaigns.dungeon.following import names_in, with_current_names, with_ids
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.errors import Refused, quoted
from claysim.library import Library
from claysim.library.campaign_files import CampaignFiles
from claysim.library.rosters.roster import name_key, new_id
from claysim.library.undo import Edit
from claysim.rulesets.dungeon import Dungeon
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Edition

FIRST = "0000000001"


def files(library: Library) -> CampaignFiles[Campaign]:
    return library.campaign_files(Dungeon.id, "campaign", Campaign)


def log_files(library: Library) -> CampaignFiles[CampaignEntry]:
    return library.campaign_files(Dungeon.id, "log", CampaignEntry)


def listed(library: Library) -> list[Campaign]:
    """Return the campaigns by name. There is always one."""
    known = {id: with_current_names(library, each) for id, each in files(library).all().items()}
    adventurers = _adventurers(library, ())
    for tag in dict.fromkeys(tag for sheet in adventurers.values() for tag in sheet.parties):
        if all(each.tag_key != name_key(tag) for each in known.values()):
            edition = _edition([sheet for sheet in adventurers.values() if tag in sheet.parties])
            id = _id_from(name_key(tag))
            known.setdefault(id, Campaign(id, tag, edition, _usual_rules(library), tag=tag))
    others = [each for each in known.values() if each.id != FIRST and not each.deleted]
    alone = [sheet for id, sheet in adventurers.items() if not any(_belongs(id, sheet, each) for each in others)]
    book = notebook_file.read(library)
    old = [replace(each, id=_id_from(f"{at} {each.title}")) for at, each in enumerate(book.encounters)]
    if FIRST in known or old or alone or not others:
        first = known.get(FIRST) or Campaign(FIRST, "First campaign", _edition(alone), open=book.open)
        first = first if FIRST in known or old else replace(first, rules=_usual_rules(library))
        more = tuple(each for each in old if each.id not in {own.id for own in first.encounters})
        known[FIRST] = replace(
            first, encounters=first.encounters + more, deleted=first.deleted and bool(others) and not more
        )
    return sorted((each for each in known.values() if not each.deleted), key=lambda each: name_key(each.name))


def current(library: Library) -> Campaign:
    """Return the campaign that was last on screen, or else the first."""
    by_id = {each.id: each for each in listed(library)}
    return by_id.get(notebook_file.read(library).campaign) or by_id.get(FIRST) or next(iter(by_id.values()))


def switch_to(library: Library, campaign: str) -> None:
    notebook_file.update(library, campaign=campaign)


def switch_to_that_of(library: Library, entry: str) -> None:
    if (logged := log_files(library).get(entry)) is None:
        raise Refused("This fight is in no campaign's log.")
    switch_to(library, logged.campaign)


def party(library: Library, campaign: Campaign) -> dict[str, StatBlock]:
    """Return a campaign's adventurers by id. A sample that is not in the roster has its name for an id."""
    named = names_in(campaign)
    others = [each for each in listed(library) if each.id != campaign.id]

    def is_member(id: str, sheet: StatBlock) -> bool:
        if campaign.id != FIRST or id in campaign.left:
            return _belongs(id, sheet, campaign)
        return id in campaign.party or sheet.name in named or not any(_belongs(id, sheet, each) for each in others)

    return {id: sheet for id, sheet in _adventurers(library, tuple(named)).items() if is_member(id, sheet)}


def rules_switched_on(library: Library) -> set[str]:
    """Return the keys of the switches that are on in any campaign or encounter."""
    options = [rules for each in listed(library) for rules in (each.rules, *(own.options for own in each.encounters))]
    return {key for rules in options for key, text in rules.items() if text == "true"}


def log(library: Library, campaign: Campaign) -> list[CampaignEntry]:
    """Return a campaign's fights and awards, the latest first. A deleted fight stays only if it was awarded."""
    battles = {summary.id for summary in library.listed_battles()}
    own = (each for each in log_files(library).all().values() if each.campaign == campaign.id)
    return sorted((each for each in own if each.shares or each.id in battles), key=lambda each: each.when, reverse=True)


def save(library: Library, campaign: Campaign) -> None:
    with library.folder.together():
        files(library).put(campaign.id, with_ids(library, campaign))
        if campaign.id == FIRST and notebook_file.read(library).encounters:
            notebook_file.update(library, encounters=(), sheets={})


def change(library: Library, label: str, campaign: Campaign, merge_key: object = None) -> Edit | None:
    """Save a campaign as an edit. A change with no label is not worth undoing."""
    before = next((each for each in listed(library) if each.id == campaign.id), None)
    if not label:
        save(library, campaign)
        return None
    if before is not None and files(library).get(campaign.id) != with_ids(library, before):
        save(library, before)  # so that undo has a file to go back to
    return files(library).change(label, campaign.id, with_ids(library, campaign), merge_key, TOPIC)


def create(library: Library, name: str, edition: Edition) -> Campaign:
    if not name:
        raise Refused("A campaign needs a name.")
    if any(name_key(each.name) == name_key(name) for each in listed(library)):
        raise Refused(f"There is already a campaign called {quoted(name)}.")
    campaign = Campaign(new_id(), name, edition, _usual_rules(library))
    change(library, f"Add {name}", campaign)
    switch_to(library, campaign.id)
    return campaign


def _adventurers(library: Library, in_use: Sequence[str]) -> dict[str, StatBlock]:
    ids = {entry.sheet.name: entry.id for entry in library.roster(Dungeon.id).entries()}
    return {ids.get(each.name, each.name): each for each in bestiary.sheets(library, in_use) if not each.is_monster}


def _belongs(id: str, sheet: StatBlock, campaign: Campaign) -> bool:
    return id not in campaign.left and (id in campaign.party or campaign.tag_key in map(name_key, sheet.parties))


def _edition(sheets: Sequence[StatBlock]) -> Edition:
    return Edition.BASIC if any(sheet.is_basic for sheet in sheets) else Edition.ORIGINAL


def _usual_rules(library: Library) -> dict[str, str]:
    return dict(library.settings.value.house_rules.get(Dungeon.id, {}))


def _id_from(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]
