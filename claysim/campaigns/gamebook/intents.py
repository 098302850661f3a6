"""What a line that the reader types can ask for. Each knows how to say what Enter will do."""

from dataclasses import dataclass

from claysim.campaigns.gamebook.book import KnownFight
from claysim.campaigns.gamebook.mapping import Exit


@dataclass(frozen=True)
class TurnTo:
    """Turn to a paragraph and note what is there, or only note it if the hero is there already."""

    preview: str
    paragraph: str
    note: str = ""
    exits: tuple[Exit, ...] = ()
    fight: KnownFight | None = None
    pasted: bool = False  # found among prose, so its fight and exits are offered as buttons


@dataclass(frozen=True)
class DoAction:
    preview: str
    action: str  # the id of a sheet action
    detail: str = ""


@dataclass(frozen=True)
class DoActions:
    """Several sheet actions from one line, which are one entry in the journal and one undo."""

    actions: tuple[DoAction, ...]

    @property
    def preview(self) -> str:
        return "; ".join(each.preview for each in self.actions)


@dataclass(frozen=True)
class StartFight:
    preview: str
    fight: KnownFight


@dataclass(frozen=True)
class WinBook:
    preview: str


Intent = TurnTo | DoAction | DoActions | StartFight | WinBook
