"""Routes: which page to open and what to show on it. Pass one to `AppContext.go`.

Every field has a default, so that any page can be opened from its name alone.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar


class Route:
    """The base of every route. Each page has one subclass."""

    page: ClassVar[str]  # the page's name, which is stored in the settings


@dataclass(frozen=True)
class PageEntry:
    """Declares a page without importing it. Give `label` and `icon` for a button in the sidebar, or else `under`."""

    route: type[Route]
    source: str  # the page's class, as "module:Class" within claysim_ui
    label: str = ""
    icon: str = ""
    under: type[Route] | None = None  # the page whose button is lit while this one shows


class HomeRoute(Route):
    page = "home"


class RosterAction(Enum):
    NEW = auto()
    FOCUS_PANEL = auto()  # start work in the game's own part of the sheet
    SHOW_FLAGGED = auto()
    EXPORT = auto()
    PRINT = auto()


@dataclass(frozen=True)
class RosterRoute(Route):
    page = "roster"
    ruleset: str = ""  # by default, the one last shown
    sheets: tuple[str, ...] = ()  # the ids to select
    action: RosterAction | None = None


@dataclass(frozen=True)
class BattlesRoute(Route):
    page = "battles"
    select: str = ""  # a battle's id
    of_sheet: str = ""  # list only the battles of the sheet with this id
    new: bool = False  # offer to start a battle


class BattleAction(Enum):
    REPLAY = auto()
    ROLL = auto()  # make the first move, if there is only one to choose from


@dataclass(frozen=True)
class BattleRoute(Route):
    page = "battle"
    battle: str = ""  # by default, the one last shown
    action: BattleAction | None = None


@dataclass(frozen=True)
class TournamentsRoute(Route):
    page = "tournaments"
    select: str = ""  # a tournament's id
    delete: bool = False  # delete the selected one


@dataclass(frozen=True)
class TournamentRoute(Route):
    page = "tournament"
    tournament: str = ""  # by default, the one last shown


@dataclass(frozen=True)
class LabRoute(Route):
    page = "lab"
    ruleset: str = ""  # by default, the one last shown


@dataclass(frozen=True)
class DiceRoute(Route):
    page = "dice"
    roll: str = ""  # dice to roll on arrival, such as "4d6kh3"


class SettingsRoute(Route):
    page = "settings"
