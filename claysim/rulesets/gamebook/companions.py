"""Companions: an ally, a crew or a car, each written as `Ferryman 7 8` or `Car: firepower 9 armour 30 (instead)`."""

import re
from enum import StrEnum
from typing import Annotated, Self

from claysim.api import BadFields, Number, Pick, Row, Text
from claysim.rulesets.gamebook.counters import AMOUNT, Amount


class Role(StrEnum):
    """Where a companion stands in a fight."""

    BESIDE = "beside"
    FIRST = "first"
    INSTEAD = "instead"
    ASIDE = "aside"


ROLES = {
    Role.BESIDE: "Beside the hero",
    Role.FIRST: "First",
    Role.INSTEAD: "In the hero's place",
    Role.ASIDE: "Not at all",
}

_NOTE = rf"(?:{'|'.join(Role)}|damage {AMOUNT})"
_HEALTH = rf"(?P<health>{AMOUNT})(?:/(?P<initial_health>\d+))?(?: \((?P<notes>{_NOTE}(?:, ?{_NOTE})?)\))?"
_WRITTEN = (
    re.compile(
        rf"(?P<name>.+?)(?P<suffix>: (?P<skill_word>\D+?) (?P<skill>{AMOUNT}),? (?P<health_word>\D+?) {_HEALTH})", re.I
    ),
    re.compile(rf"(?P<name>.+?)(?P<suffix> (?:skill )?(?P<skill>{AMOUNT}),? (?:stamina )?{_HEALTH})", re.I),
)


def _matched(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(text) for pattern in _WRITTEN)), None)


class CompanionRow(Row, frozen=True, kw_only=True):
    """What a companion on a sheet has in common with one in a book's rules, whose scores are still dice."""

    skill_word: Annotated[str, Text("Skill is called", most=30)] = ""
    health_word: Annotated[str, Text("Health is called", most=30)] = ""
    role: Annotated[Role, Pick("Fights", among=ROLES)] = Role.BESIDE
    damage: Annotated[str, Amount("Damage", help="What each blow deals in its fights, if not the usual")] = ""

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        found = _matched(text)
        return (found["name"], found["suffix"]) if found else (text, "")

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        if (found := _matched(f"companion{suffix}")) is None:
            raise BadFields({"name": "needs two scores after it, as in Ferryman 7 8"})
        cells = {key: text for key, text in found.groupdict().items() if text and key in cls.slots()}
        for note in filter(None, (found["notes"] or "").casefold().split(",")):
            cells["damage" if "damage" in note else "role"] = note.replace("damage", "")
        return cls.from_cells(cells | {"name": name})

    def written(self, skill: object, health: object) -> str:
        notes = ([] if self.role == Role.BESIDE else [str(self.role)]) + (
            [f"damage {self.damage}"] if self.damage else []
        )
        scores = f" {skill} {health}"
        if self.skill_word or self.health_word:
            scores = f": {self.skill_word or 'skill'} {skill} {self.health_word or 'stamina'} {health}"
        return scores + (f" ({', '.join(notes)})" if notes else "")


class Companion(CompanionRow, frozen=True, kw_only=True):
    skill: Annotated[int, Number("Skill", high=99)] = 0
    health: Annotated[int, Number("Health", high=10_000, ceiling="initial_health")] = 0
    initial_health: Annotated[int, Number("Initial", high=10_000)] = 0

    def suffix(self) -> str:
        hurt = self.health != self.initial_health
        return self.written(self.skill, f"{self.health}/{self.initial_health}" if hurt else self.health)


class UnrolledCompanion(CompanionRow, frozen=True, kw_only=True):
    skill: Annotated[str, Amount("Skill")] = "0"
    health: Annotated[str, Amount("Health")] = "0"

    def suffix(self) -> str:
        return self.written(self.skill or 0, self.health or 0)
