from datetime import UTC, datetime

import pytest

from claysim import dice
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.campaigns.dungeon import encounters, notebook, notebook_file
from claysim.campaigns.dungeon.notebook import BANDS, Encounter, Expedition, Group, Notebook, ScoreSheet
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up, sample
from claysim.library.rosters import sheet_actions
from claysim.rulesets.dungeon import starters
from tests.rulesets.dungeon.kit import hero, monster

AMBUSH = Encounter(party=("Ann", "Bob"), monsters=(Group("Orc", 3),))


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        for sheet in (hero(items="Healing Potion x2"), hero("Bob"), monster()):
            library.roster("dungeon").add(sheet)
        yield library


def sheet(library, name):
    return library.roster("dungeon").by_name()[name].sheet


def begin(library, encounter=AMBUSH):
    return library.battles.open(encounters.start(library, encounter))


def strike(battle, *wounds):
    for fighter, points in wounds:
        battle.intervene("damage", fighter, {"points": str(points)})


def test_orc_2_dies_and_the_others_keep_their_labels_after_a_restart(library, tmp_path):
    battle = begin(library)
    strike(battle, (3, 8), (4, 3))
    library.close()
    with Library(tmp_path) as again:
        cards = again.battles.open(battle.id).reinforce("2 orcs").scene.cards[2:]
    assert [(card.name, card.health) for card in cards] == [
        *(("Orc 1", 8), ("Orc 2", 0), ("Orc 3", 5)),
        *(("Orc 4", 8), ("Orc 5", 8)),
    ]


def test_wounds_and_experience_are_written_back_once_and_carried_on(library):
    battle = begin(library)
    battle.intervene("condition", 0, {"name": "diseased"})
    strike(battle, (0, 7), (1, 20), (2, 8), (3, 8), (4, 8))
    for _ in range(2):
        battle.undo()
        assert sheet(library, "ann") == hero(items="Healing Potion x2")
        battle.redo()
    ann = sheet(library, "ann")
    assert (ann.hp, ann.experience, ann.afflictions) == (13, round(3 * 1.75 * 10), "diseased")
    assert (sheet(library, "bob").experience, sheet(library, "orc")) == (0, monster())
    first, second = begin(library).view().scene.cards[:2]
    assert (first.health, first.chips[0].text, second.name) == (13, "Diseased", "Orc 1")


def test_the_party_can_be_reinforced_too(library):
    battle = begin(library)
    newcomer = battle.reinforce("Wren", 0).scene.cards[-1]
    assert (battle.title, newcomer.name, newcomer.side) == ("Ann and Bob against Orc × 3", "Wren", 0)


def test_rest_brings_back_spells_and_some_hit_points(library):
    roster = library.roster("dungeon")
    entry = roster.add(hero("Cy", hp=1, max_hp=9, spells="Sleep (sleep 2d8, spent 1)"))
    rested = sheet_actions.do(roster, entry.id, "rest", typed=["2"]).entry.sheet
    assert (rested.hp, rested.spells[0].left) == (3, 1)
    assert sheet_actions.do(roster, entry.id, "restore").entry.sheet.hp == 9
    with pytest.raises(Refused, match="Cy needs none"):
        sheet_actions.do(roster, entry.id, "rest")


def test_counts_and_stat_lines_in_a_line_up(library):
    versus = ["orc x2, Troll", "Imp: AC 2, HD 1, D 1-4"]
    assert line_up(library.roster("dungeon"), ["Ann"], versus, {}).names == ["Ann", "Orc 1", "Orc 2", "Troll", "Imp"]
    assert [each.side for each in sample(library.roster("dungeon")).entries] == [0] * 4 + [1] * 7


def test_the_fair_number_is_where_the_chance_crosses_a_half(library):
    lone = Encounter(party=("Bob",), monsters=AMBUSH.monsters)

    def chance(count):
        weighing = encounters.EncounterSimulation(encounters.line_up(library, lone.having("Orc", count)))
        return weighing.more(ProcessPool(0)).endings.wins[0]

    fair = encounters.fair_count(encounters.line_up(library, lone), "Orc", ProcessPool(0), Progress())
    assert fair.near
    assert chance(fair.count - 1) > 0.5 > chance(fair.count + 1)


def test_the_notebook_outlives_a_restart_and_a_damaged_one_is_set_aside(library, tmp_path):
    book = Notebook((AMBUSH,), levels="1, 2.5", expeditions=(Expedition(ScoreSheet(name="鹅"), datetime.now(UTC)),))
    notebook_file.save(library, book)
    with Library(tmp_path, read_only=True) as again:
        assert notebook_file.read(again) == book
    (tmp_path / "dungeon.json").write_text("{")
    assert notebook_file.read(library) == Notebook()
    assert [path.read_text() for path in (tmp_path / "damaged").iterdir()] == ["{"]


def test_kills_go_on_the_card_of_the_party_on_the_clock(library):
    contest = Encounter("", AMBUSH.party, AMBUSH.monsters, {"competition": "true"})
    with pytest.raises(Refused, match="on the clock"):
        begin(library, contest)
    runs = (Expedition(ScoreSheet(name="Reds")), Expedition(ScoreSheet(name="Blues"), datetime.now(UTC)))
    notebook_file.save(library, Notebook(expeditions=runs))
    strike(begin(library), (2, 8))
    battle = begin(library, contest)
    strike(battle, (2, 8), (3, 8))
    assert [encounters.kills(library, run) for run in notebook_file.read(library).expeditions] == [0, 2]
    battle.undo()
    assert encounters.kills(library, notebook_file.read(library).expeditions[1]) == 1


def test_a_wandering_monster_is_of_its_level_and_in_its_numbers():
    sheets = {sheet.name: sheet for sheet in starters.BESTIARY}
    groups = [notebook.wandering(starters.BESTIARY, 2, BANDS, dice.seeded(seed)) for seed in range(100)]
    assert {group.name for group in groups} == {name for name, sheet in sheets.items() if 5 <= sheet.mark.m < 15}
    assert all(1 <= group.count <= dice.parse(sheets[group.name].appearing).high for group in groups)
    with pytest.raises(Refused, match="no monster of level 9"):
        notebook.wandering(starters.BESTIARY, 9, BANDS, dice.seeded(1))


def test_bands_must_rise():
    assert notebook.read_bands("2.5, 10;40") == (2.5, 10, 40)
    for text in ("", "10, 5", "0, 5", "5, lots"):
        with pytest.raises(Refused):
            notebook.read_bands(text)


def test_a_saved_encounter_follows_its_sheets_to_new_names(library):
    notebook_file.save(library, Notebook((AMBUSH,)))
    roster = library.roster("dungeon")
    for old, new in (("ann", "Annabel"), ("orc", "Uruk"), ("bob", "Ann")):
        roster.edit(roster.by_name()[old].id, "name", new)
    [renamed] = notebook_file.read(library).encounters
    assert (renamed.party, renamed.monsters) == (("Annabel", "Ann"), (Group("Uruk", 3),))
    for _ in range(3):
        roster.undo()
    assert notebook_file.read(library) == Notebook((AMBUSH,))


def test_both_initiative_dice_lie_in_the_tray(library):
    battle, rounds = begin(library), 0
    while rounds < 2:
        view = battle.advance()
        if view.log and str(view.log[-1].line).endswith("is first"):
            assert [side for side, _ in view.scene.cast.dice] == [0, 1]
            rounds += 1
