import json

import pytest

from claysim.cli.app import run


@pytest.fixture
def cli(tmp_path, capsys):
    def cli(*arguments, code=0):
        with pytest.raises(SystemExit) as end:
            run(["--data", str(tmp_path / "library"), *map(str, arguments)])
        printed = capsys.readouterr()
        assert end.value.code == code, printed
        return printed.err if code else json.loads(printed.out) if "--json" in arguments else printed.out

    for name, rows in {"front": "name,armies\nRed,2\nBlue,1\n", "grid": "name,kind,points\nToto,toad,40\n"}.items():
        (tmp_path / name).write_text(rows)
        cli("import", tmp_path / name)
    return cli


def test_the_first_warlord_attacks(cli):
    odds = cli("odds", "Red", "Blue", "--json")
    assert (odds["exact"], odds["wins"]) == (True, pytest.approx({"Red": 0.5, "Blue": 0.5}))
    assert cli("odds", "Blue", "Red", "--json")["wins"]["Blue"] == 0
    assert cli("odds", "Red", "Blue", "--option", "sea=true", "--json")["wins"]["Red"] == 0


def test_a_grid_is_played_with_real_dice_and_one_day_is_shown(cli):
    options = ("--option", "width=1", "--option", "height=1", "--option", "days=2")
    played = cli("fight", "Toto", *options, "--dice", "2 1 1 1", "--json")
    assert (played["finished"], played["winner"], played["rounds"]) == (True, None, 2)
    assert played["fighters"] == [{"name": "Toto", "hp": 25}]
    assert "T (1,1) Toto, toad, 40 points" in cli("show", played["battle"], "--round", 1)


def test_a_grids_odds_are_its_forecast(cli, tmp_path):
    odds = cli("odds", "Toto", "--option", "days=1", "--output", tmp_path / "odds.csv", "--json")
    assert (odds["exact"], odds["wins"]) == (True, {})
    assert odds["forecast"]["lost"] == pytest.approx({"Toto": 1 / 6 / 400})
    assert "tornadoes,1,0.1666666667" in (tmp_path / "odds.csv").read_text("utf-8")
    assert cli("odds", "Toto", "--runs", 20, "--json")["runs"] == 20
    assert "no chance to sweep" in cli("odds", "Toto", "--sweep", "Toto.points=1..3", code=1)


def test_colours_alone_play_a_whole_map(cli):
    played = cli("fight", "Green", "Yellow", "Purple", "--option", "mode=map", "--seed", 1, "--json")
    assert played["finished"]
    assert "Round 1\n  The map" in (shown := cli("show", played["battle"]))
    assert "A Green: " in shown
    odds = cli("odds", "Green", "Yellow", "Purple", "--option", "mode=map", "--option", "rounds=1")
    assert "1.0 rounds on average. More than two sides, so simulated: 100 battles" in odds
    assert "Green has no armies" in cli("fight", "Green", "Yellow", code=1)


def test_quiet_days_are_one_line(cli):
    days = ("--option", "days=4", "--option", "wind=calm")
    played = cli("fight", "Toto", *days, "--json")
    assert "Days 1 to 3\n  3 quiet days" in cli("show", played["battle"])
    assert "Calm: no tornado forms" in cli("show", played["battle"], "--round", 2)
