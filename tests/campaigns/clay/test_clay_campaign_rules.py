"""Results, standings, statues and the next game."""

from dataclasses import replace

import pytest

from claysim.campaigns.clay.campaign import next_game, read_campaign, set_statue
from claysim.campaigns.clay.results import results
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.lineup import line_up, sample
from tests.playing import lineup
from tests.rulesets.clay.kit import lump

GIANT, SPECK = lump("Giant", limbs="killer x4", own_hp=500), lump("Speck", own_hp=1)


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        for sheet in (GIANT, SPECK, SPECK.but(name="Dot")):
            library.roster("clay").add(sheet)
        yield library


def fight(library, **options):
    return library.battles.fight(line_up(library.roster("clay"), ["Speck", "Giant", "Dot"], [], options), 1)


def record(library):
    return [(e.sheet.name, e.sheet.wins, e.sheet.games, e.sheet.fallen) for e in read_campaign(library).standings]


def id_of(library, name):
    return library.roster("clay").by_name()[name].id


def test_a_game_goes_into_the_standings_and_undo_takes_it_out(library):
    battle = fight(library)
    assert record(library)[0] == ("Giant", 1, 1, False)
    assert sorted(record(library)[1:]) == [("Dot", 0, 1, True), ("Speck", 0, 1, True)]
    battle.undo()
    assert record(library) == []


def test_a_game_outside_the_campaign_leaves_no_record(library):
    scene = fight(library, campaign="false").view().scene
    assert record(library) == []
    assert {each.progress for each in results(scene.state, scene.entrants, 1)} == {"Not in the campaign"}


def test_the_next_game_has_the_sheets_as_they_stand_and_each_seats_bot(library):
    first = fight(library, bots="steady", **{"Dot.bots": "sharp"})
    library.roster("clay").edit(id_of(library, "speck"), "own_hp", "7")
    state = library.battles.open(next_game(library, first.id)).view().scene.state
    assert [(p.name, p.skill) for p in state.players] == [("Speck", "steady"), ("Giant", "steady"), ("Dot", "sharp")]
    assert state.fighters[0].total == 7


def test_after_a_rematch_the_next_game_is_in_the_campaign_again(library):
    again = library.battles.rematch(fight(library).id)
    again.play_out()
    library.battles.open(next_game(library, again.id)).play_out()
    assert record(library)[0] == ("Giant", 2, 2, False)


def test_creatures_without_sheets_get_them_once(library):
    stranger = library.battles.fight(lineup(SPECK, lump("Newt")), 1)
    next_game(library, stranger.id)
    assert sorted(library.roster("clay").by_name()) == ["dot", "giant", "newt", "speck", "speck 2"]


def test_the_sample_game_played_again_leads_back_to_the_samples_own_sheets(library):
    for _ in range(2):
        last = library.battles.fight(replace(sample(library.roster("clay")), options={}), 1)
    library.battles.open(next_game(library, last.id)).play_out()
    assert [games for _, _, games, _ in record(library)] == [2] * 4


def test_only_the_fallen_are_dried_and_statues_sit_out(library):
    battle = fight(library)
    with pytest.raises(Refused, match="Only the fallen"):
        set_statue(library, id_of(library, "giant"), True)
    set_statue(library, id_of(library, "speck"), True)
    assert [entry.sheet.name for entry in read_campaign(library).statues] == ["Speck"]
    assert library.battles.open(next_game(library, battle.id)).record.opening.sides == ("Giant", "Dot")
    with pytest.raises(Refused, match="Speck has dried"):
        fight(library)
    set_statue(library, id_of(library, "dot"), True)
    with pytest.raises(Refused, match="Too few"):
        next_game(library, battle.id)
