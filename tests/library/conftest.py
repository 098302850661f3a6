import pytest

from claysim.library import Library
from claysim.library.battles.lineup import line_up


class App:
    """A library as somebody uses it, over restarts."""

    def __init__(self, path):
        self.path, self.library = path, Library(path)

    def restart(self):
        self.library.close()
        self.library = Library(self.path)

    @property
    def heroes(self):
        return self.library.roster("gamebook")

    def sheet(self, name="florence"):
        return self.heroes.by_name()[name].sheet

    def start(self, *names, seats=(), **options):
        return self.library.battles.start(line_up(self.heroes, names, [], options), seed=1, seats=seats)

    def reopen(self, battle):
        self.restart()
        return self.library.battles.open(battle.id)


@pytest.fixture
def app(tmp_path):
    app = App(tmp_path)
    yield app
    app.library.close()
