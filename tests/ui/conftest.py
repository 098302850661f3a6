import pytest

from claysim.analysis.side_odds import SideAdviceCache
from claysim.campaigns.dungeon import encounters
from claysim.store.settings import DiceSpeed
from tests.ui.driving import User, turned_by_hand


@pytest.fixture(scope="session")
def qt_loop(qapp):
    return turned_by_hand(qapp)


@pytest.fixture
def user(qt_loop, qtbot, tmp_path, monkeypatch):
    """Somebody at the real window, with a new library, whose dice land at once."""
    monkeypatch.setattr("claysim_ui.games.dungeon.table.odds._PAUSE", 600_000)  # or each key would wait for the odds
    user = User(tmp_path / "library")
    user.context.change_settings(speed=DiceSpeed.INSTANT)
    yield user
    user.close()
    assert user.errors == []


@pytest.fixture(autouse=True)
def brief_simulations(monkeypatch):
    """The `user` waits for the coach, and for an encounter's odds, after every key."""
    monkeypatch.setattr(SideAdviceCache, "work", 1)
    monkeypatch.setattr(encounters, "MOST_RUNS", 30)
    monkeypatch.setattr(encounters, "RUNS_A_TRY", 20)
