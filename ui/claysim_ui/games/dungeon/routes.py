"""The route to the Dungeon page."""

from dataclasses import dataclass
from enum import StrEnum, auto

from claysim_ui.core.routes import Route


class DungeonTab(StrEnum):
    ENCOUNTERS = auto()
    PARTY = auto()
    LOG = auto()
    RULES = auto()
    LEVELS = auto()
    COMPETITION = auto()


@dataclass(frozen=True)
class DungeonRoute(Route):
    page = "dungeon"
    names: tuple[str, ...] = ()  # of the sheets for a new encounter
    tab: DungeonTab | None = None  # by default, the one last shown
    award: str = ""  # a battle whose summary is to be opened
