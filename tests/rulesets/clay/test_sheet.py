import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim import dice
from claysim.exchange.reading import text_source
from claysim.library import Library
from claysim.library.battles.lineup import line_up
from claysim.library.transfer import files, previews
from claysim.rulesets.clay.colours import colour_of, known_colour
from claysim.rulesets.clay.parts import LIMBS, MISSILES
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.powers import power_of
from claysim.rulesets.clay.samples import SAMPLES, random_creature
from claysim.rulesets.clay.sheet import Claydonian
from claysim.sheets import BadFields
from tests.rulesets.clay.kit import lump


def sheet(**cells):
    return Claydonian.from_cells({"name": "Lump"} | {key: str(cell) for key, cell in cells.items()})


@pytest.mark.parametrize(("legs", "spans"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (99, 4)])
def test_legs_give_the_move(legs, spans):
    assert sheet(legs=legs).spans == spans


@pytest.mark.parametrize(
    ("limbs", "attacks"),
    [
        ("", ["4d6 on 6+"]),
        ("normal; large", ["2d6 on 7+", "1d6 on 8+"]),
        ("normal x3; very large; killer", ["6d6 on 6+", "4d6 on 6+", "1d6 on 8+", "1d6 on 8+"]),
        ("large; large (3d6); normal (on 5+)", ["3d6 on 7+", "2d6 on 7+", "1d6 on 5+"]),
    ],
)
def test_the_best_four_limbs_attack(limbs, attacks):
    assert list(map(str, sheet(limbs=limbs).strikes)) == attacks


@pytest.mark.parametrize(
    ("cells", "hit_points"),
    [
        ({}, 50),
        ({"share": "75"}, 38),
        ({"share": "75%"}, 38),
        ({"share": "0.75"}, 38),
        ({"share": "0,5"}, 25),
        ({"share": "1"}, 1),
        ({"missiles": "marble x3; golf ball"}, 42),
        ({"missiles": "pea; large; huge; giant"}, 5),
        ({"missiles": "giant x3", "share": "50"}, 25),
        ({"kills": 3}, 60),
        ({"kills": 3, "levels": "1, 2, 3, 4", "level_hp": 1}, 53),
        ({"kills": 3, "own_hp": 7}, 7),
    ],
)
def test_hit_points(cells, hit_points):
    assert sheet(**cells).hit_points == hit_points


def test_levels_come_at_1_3_6_10_and_15_kills():
    assert [sheet(kills=kills).level for kills in (0, 1, 2, 3, 6, 9, 10, 15, 99)] == [1, 2, 2, 3, 4, 4, 5, 6, 6]


def test_the_referee_overrides_what_is_derived():
    derived = sheet(legs=1, limbs="large", own_move=9, own_attacks=3, own_hp=70).derived()
    assert derived == {"move": "9", "attacks": "3", "hp": "70", "level": "1"}


@pytest.mark.parametrize(
    "typed", ["3 marbles, 1 golf ball", "Marble ×3;GOLF BALL;", "marble; 2x marble\ngolfball", "marbles x 3; golf-ball"]
)
def test_missiles_as_people_write_them(typed):
    assert sheet(missiles=typed).cell("missiles") == "marble x3; golf ball"


@pytest.mark.parametrize(
    ("key", "typed", "why"),
    [
        ("limbs", "tentacle", "not one of normal, large"),
        ("limbs", "normal x13", "the most is 12"),
        ("limbs", "large (sharp)", "not written like"),
        ("limbs", "2 large x3", "twice"),
        ("missiles", "giant x2; large", "100% of the can"),
        ("missiles", "pea (3d6)", "nothing in brackets"),
        ("power", "Sneeze", "not one of Drop"),
        ("levels", "3; 1", "must rise"),
        ("levels", "soon", "not a list"),
        ("photo", "holiday.jpg", "not a photo"),
    ],
)
def test_what_cannot_be_read_is_named(key, typed, why):
    with pytest.raises(BadFields, match=f"{key}: .*{why}"):
        sheet(**{key: typed})


@given(st.lists(st.sampled_from(["large", "pea", " ", "x", "2", ";", ",", "(", ")", "3d6", "7+", "\n", "٣"])))
def test_a_list_is_refused_or_reads_back(pieces):
    for key, field in (("limbs", LIMBS), ("missiles", MISSILES)):
        try:
            rows = getattr(sheet(share=50, **{key: "".join(pieces)}), key)
        except BadFields:
            continue
        assert field.read(field.write(rows)) == rows


@pytest.mark.parametrize(
    ("typed", "power"),
    [
        ("the drop", PowerName.DROP),
        ("Use Self As Missile", PowerName.SELF_AS_MISSILE),
        ("25", PowerName.PARALYZE),
        ("", PowerName.ROLLED),
    ],
)
def test_a_power_by_any_of_its_names(typed, power):
    assert sheet(power=typed).power == power


def test_colours():
    assert known_colour("Dark sea green") < known_colour("green") == "#6fbf73"
    assert (known_colour("#F80"), known_colour("plaid")) == ("#ff8800", None)
    assert len({colour_of("plaid", seat) for seat in range(12)}) == 12


def test_samples_and_surprises_are_legal():
    surprises = [random_creature(dice.seeded(seed)) for seed in range(300)]
    assert len(SAMPLES) == 8
    assert {made.power for made in surprises} == set(D26)
    for made in (*SAMPLES, *surprises):
        assert Claydonian.from_cells(made.cells()) == made
        assert made.hit_points >= 25
        assert not power_of(made.talent).why_unusable(len(made.strikes), len(made.missiles))


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_roster_file_gains_derived_columns_and_comes_back_whole(tmp_path, format):
    odd = lump(
        "=Odd",
        PowerName.MADE_UP,
        "large (3d6 on 5+)",
        power_name="Sneeze",
        own_hp=9,
        photo="data:image/jpeg;base64,AA==",
    )
    (tmp_path / "in.csv").write_text(
        "name,colour,legs,limbs,missiles,power\nGloop,green,3,normal; large,marble x3; golf ball,Regenerate\n"
    )
    with Library(tmp_path / "one") as library:
        assert [entry.sheet for entry in files.import_file(library, tmp_path / "in.csv")[1].entries] == [SAMPLES[0]]
        library.roster("clay").add(odd)
        out = tmp_path / f"out.{format}"
        out.write_bytes(files.export_roster(library.roster("clay"), files.RosterFormat(format)))
    if format == "csv":
        header, gloop, _ = out.read_text("utf-8-sig").splitlines()
        assert (header.split(",")[-4:-1], gloop.split(",")[-4:-1]) == (["move", "attacks", "hp"], ["3", "2", "42"])
    with Library(tmp_path / "two") as library:
        assert [entry.sheet for entry in files.import_file(library, out)[1].entries] == [SAMPLES[0], odd]


def test_a_figure_typed_over_a_derived_column_is_remarked_on(tmp_path):
    with Library(tmp_path) as library:
        source = text_source("name,legs,limbs,move,HP\nAnn,3,large,3,50\nBob,3,large,3,60\n")
        imported = previews.preview(library, source, previews.guessed(source))
    assert imported.remarks == (
        "The column “hp” is worked out from the others, and is not read: row 3 has “60”, and comes to 50.",
    )


@pytest.mark.parametrize(("campaign", "kills"), [("true", 1), ("false", 0)])
def test_a_campaign_keeps_kills_once_and_undo_takes_them_back(tmp_path, campaign, kills):
    with Library(tmp_path) as library:
        roster = library.roster("clay")
        brute, _ = roster.add(lump("Brute", limbs="killer x4")), roster.add(lump("Speck", own_hp=1, own_attacks=0))
        battle = library.battles.fight(line_up(roster, ["Brute", "Speck"], [], {"campaign": campaign}), seed=1)
        battle.undo()
        assert roster.entry(brute.id).sheet.kills == 0
        battle.redo()
        after = roster.entry(brute.id).sheet
        assert (after.kills, after.level, after.hit_points) == (kills, 1 + kills, 50 + 5 * kills)
