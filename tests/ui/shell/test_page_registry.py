import runpy
from dataclasses import replace

from claysim_ui.core.routes import HomeRoute, PageEntry, Route
from claysim_ui.shell import page_registry
from claysim_ui.shell.page_registry import route_to
from claysim_ui.widgets import game_parts


def test_each_stored_page_name_still_has_a_route():
    stored = ["home", "roster", "dungeon", "battles", "battle", "tournaments", "tournament", "lab", "dice", "settings"]
    assert [route_to(name).page for name in stored] == stored
    assert isinstance(route_to("gone"), HomeRoute)


def test_a_games_page_lights_its_button(user):
    user.go("dungeon")
    assert user.window.sidebar.buttons["dungeon"].isChecked()


def test_a_game_can_put_a_page_in_the_sidebar(monkeypatch):
    class BooksRoute(Route):
        page = "books"

    real, books = game_parts.parts_by_id, (PageEntry(BooksRoute, "games.gamebook.books:BooksPage", "Books", "book"),)
    monkeypatch.setattr(
        game_parts, "parts_by_id", lambda game: replace(real(game), pages=books if game == "gamebook" else ())
    )
    assert list(runpy.run_path(page_registry.__file__)["IN_THE_SIDEBAR"])[-3:] == ["dice", "books", "settings"]
