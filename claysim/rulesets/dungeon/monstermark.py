"""The Monstermark, Don Turnbull's measure of how dangerous a monster is."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from claysim.rulesets.dungeon import tables
from claysim.rulesets.dungeon.notation import attacks, hit_dice, specials
from claysim.rulesets.dungeon.notation.specials import Power
from claysim.rulesets.dungeon.tables import CharacterClass

_A_SWORD = 4.5


@dataclass(frozen=True)
class Monstermark:
    """A monster's rating M: the damage A that it deals in the D rounds it survives, times a multiplier."""

    hit_points: float
    armour: int
    level: int  # of the fighter who kills it: the first, or the lowest that can hit
    chance: float  # that the monster hits armour class 2
    damage: float  # a round
    multiplier: float
    judged: float | None = None  # the referee's own M
    immune: bool = False  # normal weapons cannot hurt it, so its D is only notional

    @property
    def d(self) -> float:
        """The rounds that a fighter takes to kill the monster."""
        return self.hit_points / (_A_SWORD * _fighters_chance(self.level, self.armour))

    @property
    def a(self) -> float:
        """The damage that the monster deals before it is killed."""
        return self.d * self.chance * self.damage

    @property
    def m(self) -> float:
        return self.a * self.multiplier if self.judged is None else self.judged

    @property
    def needs_judging(self) -> bool:
        return not self.damage and self.judged is None

    @property
    def m_text(self) -> str:
        return "?" if self.needs_judging else f"{self.m:,.1f}"

    @property
    def d_name(self) -> str:
        level = str(self.level).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) if self.level > 1 else ""
        return self._bracketed(f"D{level}")

    @property
    def d_text(self) -> str:
        return self._bracketed(f"{self.d:,.1f}")

    def _bracketed(self, text: str) -> str:
        return f"({text})" if self.immune else text

    @property
    def working(self) -> tuple[str, str, str]:
        faces = round(_fighters_chance(self.level, self.armour) * 20)
        return (
            f"{self.hit_points:.4g} × 40 ÷ (9 × {faces})",
            f"{self.d:,.1f} × {self.chance:g} × {self.damage:.4g}",
            f"{self.a:,.1f} × {self.multiplier:g}" if self.judged is None else "Your own figure",
        )


@lru_cache(maxsize=4096)
def rate(armour: int, hd: str, damage: str, powers: str, multiplier: float | None, judged: float | None) -> Monstermark:
    dice = hit_dice.parse(hd)
    return Monstermark(
        dice.hit_points,
        armour,
        next(level for level in count(1) if _fighters_chance(level, armour)),
        tables.chance(dice.needs),
        attacks.damage_a_round(attacks.parse(damage)),
        usual_multiplier(powers) if multiplier is None else multiplier,
        judged,
        Power.IMMUNITY in specials.powers(powers),
    )


def usual_multiplier(text: str) -> float:
    """Add up the multiplier for a monster's specials. Magic and immunity to normal weapons count once together."""
    powers = dict(specials.powers(text))
    if Power.MAGIC in powers:
        powers.pop(Power.IMMUNITY, None)
    return 1 + sum(special.multiplier - 1 for special in powers.values())


def _fighters_chance(level: int, armour: int) -> float:
    return tables.chance(tables.against(tables.adventurer_needs(CharacterClass.FIGHTER, level), armour))
