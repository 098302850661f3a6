"""A book's rules, as data: its combat system, scores, kit, choices, companions and standing fight options."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from claysim import dice
from claysim.api import BadFields, Field, Form, Number, Pick, Refused, Row, Rows, Text, fold_label, quoted
from claysim.rulesets.gamebook import counters, tallies
from claysim.rulesets.gamebook.actions.pack import read_row
from claysim.rulesets.gamebook.companions import UnrolledCompanion
from claysim.rulesets.gamebook.counters import Amount, Counter, Fatal, Tested
from claysim.rulesets.gamebook.gear import Item, Spell
from claysim.rulesets.gamebook.presets import PRESETS, Preset
from claysim.rulesets.gamebook.sheet import Adventurer, new_sheet
from claysim.rulesets.gamebook.terms import Terms

MOST_PICKS = 99


class ScoreRule(Row, frozen=True, kw_only=True):
    start: Annotated[str, Amount("Starts at", help="A number, or dice")] = "0"
    limit: Annotated[
        str, Amount("Limit", help="A number, or dice. If it is empty, a rolled score is its own limit")
    ] = ""
    test: Annotated[Tested, counters.TESTED] = Tested.UNDER
    fatal: Annotated[Fatal, counters.FATAL] = Fatal.NEVER

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return counters.split_score(text)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        if not suffix and re.search(r"\d|[()/]", name):
            raise BadFields({"score": "is not written as Faith 1d6+3, or Fear 0/9 (death at its limit)"})
        return cls.from_cells(counters.score_cells(suffix) | {"name": name})

    def suffix(self) -> str:
        return counters.score_suffix(self.start or 0, self.limit, self.test, self.fatal)

    @property
    def counter(self) -> Counter:
        return Counter.from_notation(self.name, self.suffix())


class Gift(StrEnum):
    ITEMS = "items"
    SPELLS = "spells"


class StartingChoice(Row, frozen=True, kw_only=True):
    """Something that the reader picks for a new hero: `Potion: 1 from Potion of Skill | Potion of Fortune`."""

    picks: Annotated[str, Text("How many", help="A number, or the name of a score")] = "1"
    gives: Annotated[Gift, Pick("Of", among={gift: gift.capitalize() for gift in Gift})] = Gift.ITEMS
    among: Annotated[str, Text("From", most=5_000, help="Put | between them")] = ""

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        name, colon, rest = text.partition(":")
        return name, colon + rest

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        found = re.fullmatch(r": ?(?P<picks>.+?)(?: (?P<gives>spells|items))? from (?P<among>.+)", suffix, re.I)
        if found is None:
            raise BadFields({"choice": "is not written as Weapon: 1 from Axe | Bow"})
        return cls.from_cells({"name": name} | found.groupdict(""))

    def suffix(self) -> str:
        return f": {self.picks or 1}{' spells' if self.gives == Gift.SPELLS else ''} from {self.among}"

    @property
    def alternatives(self) -> dict[str, list[str]]:
        """What each alternative gives, by its label. One of several parts is written `Label = part & part`."""
        split = (each.rpartition(" = ") for each in self.among.split("|") if each.strip())
        return {(label or parts).strip(): [part.strip() for part in parts.split(" & ")] for label, _, parts in split}


@dataclass(frozen=True, eq=False)
class FightOptions(Field):
    """Options of a fight, written `foe_damage=1, doubles=hero`."""

    def read(self, text: str) -> str:
        return ", ".join(f"{key}={value}" for key, value in read_options(text).items())


def read_options(text: str) -> dict[str, str]:
    cells = {}
    for part in filter(str.strip, re.split(r"[,;](?=[^,;]*=)", text)):
        label, equals, value = part.partition("=")
        if not equals or (key := Terms.key_for(label)) is None:
            raise Refused(
                f"{quoted(part.strip())} is not an option such as foe_damage=1. There are: {', '.join(Terms.slots())}"
            )
        cells[key] = value
    return Terms.from_cells(cells).differences()


def _rows(label: str, row: type[Row], example: str, most: int = 200) -> Rows:
    return Rows(label, row=row, example=example, section=label, most=most)


class BookRules(Form, frozen=True, kw_only=True):
    title: Annotated[str, Text("Title")]
    system: Annotated[Preset, Pick("Combat system", among=PRESETS)] = Preset.CLASSIC
    paragraphs: Annotated[int | None, Number("Paragraphs", low=1, high=9_999, blank="Unknown")] = None
    credit: Annotated[str, Text("Credit", most=300)] = ""
    scores: Annotated[tuple[ScoreRule, ...], _rows("Scores", ScoreRule, "Faith 1d6+3", 40)] = ()
    items: Annotated[tuple[Item, ...], _rows("Starting kit", Item, "Sword")] = ()
    spells: Annotated[tuple[Spell, ...], _rows("Spells", Spell, "ZAP (costs 4)")] = ()
    choices: Annotated[
        tuple[StartingChoice, ...], _rows("Choices", StartingChoice, "Weapon: 1 from Axe | Bow", 20)
    ] = ()
    companions: Annotated[
        tuple[UnrolledCompanion, ...], _rows("Companions", UnrolledCompanion, "Hound 1d6+4 2d6+6", 20)
    ] = ()
    options: Annotated[
        str, FightOptions("Options of every fight", section="Fights", help="As in foe_damage=1, doubles=hero")
    ] = ""

    def blank_hero(self, name: str) -> Adventurer:
        """Return a hero who has yet to be rolled."""
        return new_sheet(name, 0, 1, preset=self.system)

    def part(self, choice: StartingChoice, text: str) -> Counter | Spell | Item:
        """Read one thing that a choice gives. It is a score if the system or the book has one of that name."""
        name, amount = counters.split_score(text)
        declared = fold_label(name) in {fold_label(score.name) for score in self.scores}
        if amount and (declared or tallies.named(self.blank_hero(""), name)):
            return read_row(ScoreRule, text).counter
        spell = read_row(Spell, text)
        return spell if choice.gives == Gift.SPELLS or spell.cost else read_row(Item, text)

    def check(self, row: Row) -> None:
        """Refuse a score or a choice that does not fit the rest of the rules."""
        if isinstance(row, ScoreRule):
            self._check_score(row.counter)
        elif isinstance(row, StartingChoice):
            names = {fold_label(score.name) for score in self.scores}
            if not (fold_label(row.picks) in names or (row.picks.isdecimal() and 0 < int(row.picks) <= MOST_PICKS)):
                raise Refused(f"{row.name}: {quoted(row.picks)} is neither a score nor from 1 to {MOST_PICKS}.")
            if not row.alternatives:
                raise Refused(f"{row.name}: there is nothing to choose from.")
            for part in (self.part(row, text) for parts in row.alternatives.values() for text in parts):
                if isinstance(part, Counter):
                    self._check_score(part)

    def checked(self) -> Self:
        for row in (*self.scores, *self.choices):
            self.check(row)
        return self

    def _check_score(self, score: Counter) -> None:
        if score.fatal == Fatal.AT_LIMIT and score.limit is None and not score.limit_roll:
            raise Refused(f"{score.name} is fatal at its limit, so it needs one, as in {score.name} 0/9.")
        start, hero = dice.parse(score.roll or str(score.value)), self.blank_hero("")
        if (field := tallies.named(hero, score.name)) is not None:
            if field.key == "health" and start.low < 1:
                raise Refused(f"{score.name} must start at 1 or more.")
            tallies.with_value(hero, field.key, start.high or 0)
