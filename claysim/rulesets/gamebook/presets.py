"""The families of books, and what each calls its scores."""

from enum import StrEnum


class Preset(StrEnum):
    GOOSE = "goose"
    CLASSIC = "classic"
    LONE_WOLF = "lone-wolf"
    FABLED_LANDS = "fabled-lands"

    def word(self, score: str) -> str:
        """Return what books of this family call a score."""
        return _WORDS[self].get(score, score.capitalize())

    @property
    def has_luck(self) -> bool:
        """Whether its heroes have skill, health and luck, and fight by comparing attack strengths."""
        return self in (Preset.GOOSE, Preset.CLASSIC)


_WORDS = {
    Preset.GOOSE: {"skill": "Skillz"},
    Preset.CLASSIC: {"health": "Stamina"},
    Preset.LONE_WOLF: {"skill": "Combat skill", "health": "Endurance", "provisions": "Meals"},
    Preset.FABLED_LANDS: {"skill": "Combat", "health": "Stamina", "gold": "Shards"},
}
PRESETS = {
    Preset.GOOSE: "Goose",
    Preset.CLASSIC: "Classic",
    Preset.LONE_WOLF: "Lone Wolf",
    Preset.FABLED_LANDS: "Fabled Lands",
}
CREDIT = (
    "Classic follows Fighting Fantasy, by Steve Jackson and Ian Livingstone. Lone Wolf is by Joe Dever, "
    "and Fabled Lands by Dave Morris and Jamie Thomson."
)
