"""The adventure sheet. A foe is the same sheet with less filled in."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Struct

from claysim.api import Draft, Number, Pick, Recorded, Row, Rows, Sheet, Text
from claysim.rulesets.gamebook import importing, kai_gear
from claysim.rulesets.gamebook.companions import Companion
from claysim.rulesets.gamebook.counters import Counter
from claysim.rulesets.gamebook.gear import GOOSE_JUICE, HONK_BLAST, POTIONS, Effect, Item, Spell
from claysim.rulesets.gamebook.presets import PRESETS, Preset

MOST_SCORE, MOST_HEALTH = 99, 10_000
SCORES = ("skill", "health", "luck")
ABILITIES = ("charisma", "magic_ability", "sanctity", "scouting", "thievery")  # of Fabled Lands, beside combat


class Bookmark(Struct, frozen=True):
    paragraph: str
    sheet: dict[str, Any]


def _score(score: str, high: int, *aliases: str) -> Number:
    names = tuple(f"{when}{name}" for name in (score, *aliases) for when in ("", "current "))
    return Number(score.capitalize(), high=high, ceiling=f"initial_{score}", aliases=names, listed=True)


def _initial(score: str, high: int, *aliases: str) -> Number:
    names = tuple(f"{when} {name}" for name in (score, *aliases) for when in ("initial", "max", "starting"))
    return Number(f"Initial {score}", high=high, aliases=names)


def _ability(label: str) -> Number:
    return Number(label, high=MOST_SCORE, section="Abilities")


SPELLS = Rows(
    "Spells", row=Spell, example="Fireball (deals 6)", known=(HONK_BLAST,), section="Spells", aliases=("spell", "magic")
)
ITEMS = Rows(
    "Items",
    row=Item,
    example="Salve x2 (heals 4)",
    known=(GOOSE_JUICE, *POTIONS),
    section="Items",
    aliases=("item", "inventory", "equipment"),
)
COUNTERS = Rows("Counters", row=Counter, example="Fear 0/9", section="Counters")
CODEWORDS = Rows("Codewords", row=Row, example="Anchor", section="Codewords", most=1_000)
COMPANIONS = Rows("Companions", row=Companion, example="Ferryman 7 8", section="Companions", most=20)
_DEFENCE = Number("Defence", high=999, section="Abilities", blank="Combat + rank + armour", aliases=("defense",))


class Adventurer(Sheet, frozen=True, kw_only=True):
    skill: Annotated[int, _score("skill", MOST_SCORE, "skillz", "combat skill", "combat")]
    health: Annotated[int, _score("health", MOST_HEALTH, "stamina", "hp", "hit points", "endurance")]
    luck: Annotated[int, _score("luck", MOST_SCORE)] = 0
    spells: Annotated[tuple[Spell, ...], SPELLS] = ()
    items: Annotated[tuple[Item, ...], ITEMS] = ()
    initial_skill: Annotated[int, _initial("skill", MOST_SCORE, "skillz", "combat skill")]
    initial_health: Annotated[int, _initial("health", MOST_HEALTH, "stamina", "hp", "endurance")]
    initial_luck: Annotated[int, _initial("luck", MOST_SCORE)] = 0
    gold: Annotated[int, Number("Gold", high=999_999, section="Pack", aliases=("gold pieces", "gp"))] = 0
    provisions: Annotated[int, Number("Provisions", section="Pack", aliases=("meals",))] = 0
    counters: Annotated[tuple[Counter, ...], COUNTERS] = ()
    preset: Annotated[Preset, Pick("Rules", among=PRESETS, section="Book")] = Preset.GOOSE
    book: Annotated[str, Text("Title", section="Book", aliases=("book title",))] = ""
    paragraph: Annotated[str, Text("Paragraph", most=20, section="Book", often_a_number=True)] = ""
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""
    trail: Annotated[tuple[str, ...], Recorded("Trail", shape=tuple[str, ...])] = ()
    bookmarks: Annotated[tuple[Bookmark, ...], Recorded("Bookmarks", shape=tuple[Bookmark, ...])] = ()
    codewords: Annotated[tuple[Row, ...], CODEWORDS] = ()
    companions: Annotated[tuple[Companion, ...], COMPANIONS] = ()
    rank: Annotated[int, _ability("Rank")] = 0
    defence: Annotated[int | None, _DEFENCE] = None
    charisma: Annotated[int, _ability("Charisma")] = 0
    magic_ability: Annotated[int, _ability("Magic")] = 0  # a column called "magic" has always meant the spells
    sanctity: Annotated[int, _ability("Sanctity")] = 0
    scouting: Annotated[int, _ability("Scouting")] = 0
    thievery: Annotated[int, _ability("Thievery")] = 0

    @classmethod
    def tidied(cls, rows: list[Draft]) -> list[Draft]:
        return [importing.tidied(row) for row in rows]

    @classmethod
    def from_cells(cls, cells: Mapping[str, str]) -> Self:
        """Read a sheet. A defence that the rules give anyway is not kept, so that it follows rank and armour."""
        sheet = super().from_cells(cells)
        return sheet.but(defence=None) if sheet.implied() == {"defence": sheet.cell("defence")} else sheet

    def implied(self) -> dict[str, str]:
        if self.preset != Preset.FABLED_LANDS or not self.rank:
            return {}
        usual = self.skill + self.rank + self.bonus(Effect.ARMOUR)
        return {"defence": str(usual)} if self.defence in (None, usual) else {}

    def label(self, key: str) -> str:
        if key.removeprefix("initial_") not in (*SCORES, "gold", "provisions"):
            return super().label(key)
        word = self.preset.word(key.removeprefix("initial_"))
        return f"Initial {word.lower()}" if key.startswith("initial_") else word

    def shows(self, key: str) -> bool:
        if key in ("rank", "defence", *ABILITIES):
            return self.preset == Preset.FABLED_LANDS or bool(getattr(self, key))
        return key not in ("luck", "initial_luck") or self.preset.has_luck or self.initial_luck > 0

    def in_use(self, effect: Effect) -> list[Item]:
        """Return the equipment that gives one bonus now. In Fabled Lands that is only the best, and any penalties."""
        items = [item for item in self.items if item.effect == effect and item.lasts and not item.away]
        if self.preset == Preset.LONE_WOLF:
            return [item for item in items if not kai_gear.missing_weapon(item, self.items)]
        if self.preset != Preset.FABLED_LANDS:
            return items
        best = max(items, key=lambda item: item.amount, default=None)
        return [item for item in items if item is best or item.amount < 0]

    def bonus(self, effect: Effect) -> int:
        return sum(item.amount for item in self.in_use(effect))

    @property
    def killed_by(self) -> str:
        """The score that has killed the hero, or an empty string while they live."""
        if self.health <= 0:
            return self.label("health")
        return next((counter.name for counter in self.counters if counter.kills), "")


def new_sheet(name: str, skill: int, health: int, luck: int = 0, **rest: Any) -> Adventurer:
    """Make a sheet whose scores are all at their initial values."""
    initial: dict[str, Any] = {"initial_skill": skill, "initial_health": health, "initial_luck": luck}
    return Adventurer(name=name, skill=skill, health=health, luck=luck, **(initial | rest))
