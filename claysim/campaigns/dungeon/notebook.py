"""Encounters, and the referee's notebook of dungeon levels and a competition. These structs are a file format."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from claysim import dice
from claysim.errors import Refused, quoted
from claysim.rulesets.dungeon.fields import Decimal
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.sheets import Form, Number, Switch, Text

BANDS = (5.0, 15.0, 40.0, 100.0, 200.0, 350.0)  # the M at which each level after the first begins
_MOST_LEVELS = 30


def write_bands(bands: Sequence[float]) -> str:
    return ", ".join(f"{band:.10g}" for band in bands)


class Group(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int = 1
    hit_points: tuple[int, ...] = ()  # of the first so many, and 0 for one that goes by its sheet


class Encounter(Struct, frozen=True, omit_defaults=True):
    """A party against monsters. It holds only names, so each fight uses the sheets as they then are."""

    name: str = ""
    party: tuple[str, ...] = ()
    monsters: tuple[Group, ...] = ()
    options: dict[str, str] = {}
    autopilot: bool = False  # a bot plays the monsters
    notes: str = ""
    gold: int = 0
    treasure: str = ""  # besides gold
    id: str = ""

    @property
    def title(self) -> str:
        groups = (group.name if group.count == 1 else f"{group.name} × {group.count}" for group in self.monsters)
        return self.name or ", ".join(groups) or "New encounter"

    @property
    def is_blank(self) -> bool:
        return not (self.monsters or self.name or self.notes or self.gold or self.treasure)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.party, *(group.name for group in self.monsters))

    def renamed(self, names: Mapping[str, str]) -> "Encounter":
        monsters = tuple(replace(group, name=names.get(group.name, group.name)) for group in self.monsters)
        return replace(self, party=tuple(names.get(name, name) for name in self.party), monsters=monsters)

    def count(self, monster: str) -> int:
        return sum(group.count for group in self.monsters if group.name == monster)

    def having(self, monster: str, count: int) -> "Encounter":
        groups = {group.name: group for group in self.monsters}
        groups[monster] = replace(groups.get(monster, Group(monster)), count=min(count, MOST_FIGHTERS - 1))
        return replace(self, monsters=tuple(group for group in groups.values() if group.count > 0))

    def joined_by(self, more: Group) -> "Encounter":
        """Add monsters, after any of their kind that it has."""
        had = next((group for group in self.monsters if group.name == more.name), Group(more.name, 0))
        known = (*had.hit_points, *[0] * had.count)[: had.count]
        points = known + more.hit_points if more.hit_points else had.hit_points[: had.count]
        groups = self.having(more.name, had.count + more.count).monsters
        return replace(
            self, monsters=tuple(replace(g, hit_points=points) if g.name == more.name else g for g in groups)
        )


def _weight(label: str) -> Number:
    return Number(label, high=1_000_000)


class Weights(Form, frozen=True, kw_only=True):
    depth: Annotated[int, _weight("A level, each survivor")] = 10
    treasure: Annotated[int, _weight("100 gold pieces")] = 1
    kills: Annotated[int, _weight("A kill")] = 2
    found: Annotated[int, _weight("An item found")] = 1
    identified: Annotated[int, _weight("An item identified")] = 3
    prize: Annotated[int, _weight("The prize")] = 100
    minutes: Annotated[int, Number("Minutes allowed", low=1, high=1_440)] = 60


class ScoreSheet(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Party")]
    depth: Annotated[int, Number("Deepest level", high=99)] = 0
    survivors: Annotated[int, Number("Survivors")] = 0
    treasure: Annotated[int, Number("Gold pieces", high=999_999_999)] = 0
    kills: Annotated[int, Number("Other kills", high=99_999, help="Besides those of the fights run here")] = 0
    found: Annotated[int, Number("Magic items found")] = 0
    identified: Annotated[int, Number("Of them identified")] = 0
    prize: Annotated[bool, Switch("Has the prize")] = False


class Expedition(Struct, frozen=True):
    """One party's run in a competition. Its clock uses the time of day, so it runs while the app is closed."""

    tally: ScoreSheet
    began: datetime | None = None
    out: datetime | None = None
    battles: tuple[str, ...] = ()

    @property
    def inside(self) -> bool:
        return self.began is not None and self.out is None

    def with_clock_toggled(self, now: datetime) -> "Expedition":
        """Stop the clock, or start it. A party that goes back in keeps the time that it has used."""
        if self.inside:
            return replace(self, out=now)
        return replace(self, began=now - (self.out - self.began) if self.out and self.began else now, out=None)

    def status(self, weights: Weights, now: datetime) -> str:
        if self.time_left(weights, now) < timedelta():
            return "Not out in time"
        return "In the dungeon" if self.inside else "Out in time" if self.out else "Not begun"

    def time_left(self, weights: Weights, now: datetime) -> timedelta:
        return timedelta(minutes=weights.minutes) - ((self.out or now) - self.began if self.began else timedelta())

    def score(self, weights: Weights, now: datetime, kills_in_battles: int = 0) -> int:
        if self.time_left(weights, now) < timedelta():
            return 0
        tally = self.tally
        return (
            tally.depth * tally.survivors * weights.depth
            + tally.treasure * weights.treasure // 100
            + (tally.kills + kills_in_battles) * weights.kills
            + tally.found * weights.found
            + tally.identified * weights.identified
            + tally.prize * weights.prize
        )


class Notebook(Struct, frozen=True):
    encounters: tuple[Encounter, ...] = ()  # from before there were campaigns, until the first campaign is saved
    open: int = 0  # the one of those that was on screen
    campaign: str = ""  # the id of the one on screen
    levels: str = write_bands(BANDS)  # as text, since merging two libraries joins their lists
    weights: Weights = Weights()
    expeditions: tuple[Expedition, ...] = ()
    sheets: dict[str, str] = {}  # in the file only: the id of each sheet that is named, to follow it to a new name

    @property
    def bands(self) -> tuple[float, ...]:
        try:
            return read_bands(self.levels)
        except Refused:
            return BANDS

    def with_expedition(self, index: int, run: Expedition | None) -> "Notebook":
        """Replace or add an expedition, or with None remove it."""
        own = () if run is None else (run,)
        return replace(self, expeditions=self.expeditions[:index] + own + self.expeditions[index + 1 :])


def level_of(m: float, bands: Sequence[float]) -> int:
    return bisect_right(bands, m) + 1


def read_bands(text: str) -> tuple[float, ...]:
    words = text.replace(";", " ").replace(",", " ").split()
    bands = tuple(Decimal("", high=1_000_000).read(word) or 0 for word in words)
    if not 0 < len(bands) < _MOST_LEVELS or sorted({0, *bands}) != [0, *bands]:
        raise Refused(f"{quoted(text)} is not 1 to {_MOST_LEVELS - 1} rising figures, such as 5, 15, 40")
    return bands


def wandering(bestiary: Sequence[StatBlock], level: int, bands: Sequence[float], face: Callable[[int], int]) -> Group:
    """Roll a wandering monster of this level, in its number appearing. One with no M yet is never picked."""
    marks = ((sheet, sheet.mark) for sheet in bestiary)
    fit = [sheet for sheet, mark in marks if mark and not mark.needs_judging and level_of(mark.m, bands) == level]
    if not fit:
        raise Refused(f"The bestiary has no monster of level {level}.")
    sheet = fit[face(len(fit)) - 1]
    return Group(sheet.name, max(dice.parse(sheet.appearing or "1").roll(face).total, 1))
