"""A creature's shape while it is sculpted from one can, and the changes that the can allows."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from claysim.api import Refused
from claysim.rulesets.clay import can, parts
from claysim.rulesets.clay.parts import Limb, Shot, Size
from claysim.rulesets.clay.sheet import Claydonian

SIZES, SHOTS = tuple(Size), tuple(Shot)


class PartKind(StrEnum):
    LIMB = "limb"
    LEG = "leg"
    MISSILE = "missile"


# More limbs give no more attacks, and more legs no more speed.
MOST = {PartKind.LIMB: parts.MOST_ATTACKS, PartKind.LEG: 8, PartKind.MISSILE: 12}
LARGEST = {PartKind.LIMB: len(SIZES), PartKind.LEG: 1, PartKind.MISSILE: len(SHOTS)}


@dataclass(frozen=True)
class Sculpture:
    """A part's size counts from 1, and a size of 0 is no part. Parts keep their places as they are resized."""

    legs: int
    limbs: tuple[Limb, ...]
    shots: tuple[Shot, ...]

    @classmethod
    def of(cls, sheet: Claydonian) -> Self:
        return cls(sheet.legs, tuple(parts.limbs_of(sheet.limbs)), tuple(parts.shots_of(sheet.missiles)))

    def onto(self, sheet: Claydonian) -> Claydonian:
        return sheet.but(legs=self.legs, limbs=parts.limb_rows(self.limbs), missiles=parts.missile_rows(self.shots))

    def sizes(self, kind: PartKind) -> list[int]:
        if kind == PartKind.LIMB:
            return [SIZES.index(limb.size) + 1 for limb in self.limbs]
        return [1] * self.legs if kind == PartKind.LEG else [SHOTS.index(shot) + 1 for shot in self.shots]

    def cost(self, kind: PartKind) -> int:
        """Return the percentage of the can that is in the parts of one kind."""
        if kind == PartKind.LIMB:
            return can.shape_cost(0, self.limbs)
        return self.legs * can.LEG if kind == PartKind.LEG else sum(shot.cost for shot in self.shots)

    @property
    def left(self) -> int:
        """The percentage of the can that is left for the body."""
        return 100 - sum(map(self.cost, PartKind))

    def resized(self, kind: PartKind, place: int, size: int) -> Self:
        """Return it with one part resized, removed, or added at the place after the last. Refuse what will not fit."""
        count, size = len(self.sizes(kind)), min(max(size, 0), LARGEST[kind])
        if size and place >= count >= MOST[kind]:
            raise Refused(f"{MOST[kind]} {kind}s are the most.")
        if kind == PartKind.LIMB:
            limb = (Limb.of(SIZES[size - 1]),) if size else ()
            changed = replace(self, limbs=self.limbs[:place] + limb + self.limbs[place + 1 :])
        elif kind == PartKind.MISSILE:
            shot = (SHOTS[size - 1],) if size else ()
            changed = replace(self, shots=self.shots[:place] + shot + self.shots[place + 1 :])
        else:
            changed = replace(self, legs=count + size - (place < count))
        if changed.left < 1:
            what = (
                "With no limbs it attacks with its whole body. That"
                if kind == PartKind.LIMB and not changed.limbs
                else "That"
            )
            raise Refused(
                f"{what} takes {self.left - changed.left}% more of the can, and only {self.left - 1}% can be spared."
            )
        return changed

    def describe(self, kind: PartKind, place: int) -> str:
        """Say what one part does and costs."""
        if kind == PartKind.LIMB:
            limb = self.limbs[place]
            return f"{limb.size.capitalize()} limb: {limb}, {can.limb_cost(limb)}% of the can"
        if kind == PartKind.MISSILE:
            shot = self.shots[place]
            return f"{shot.noun.capitalize()}: {shot.dice} once, {shot.cost}% of the can"
        return f"Leg: {can.LEG}% of the can. The first, third and fifth each add a span"
