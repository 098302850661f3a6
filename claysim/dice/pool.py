"""A pool of like dice with its modifiers, and the dice as they land."""

import operator
from collections.abc import Callable
from functools import lru_cache

import msgspec

# For each die thrown. Fair dice never come near it; it is there so that a throw ends whatever gives the faces.
MOST_EXPLOSIONS = 100
FATE = 0  # the `sides` of a Fate die, whose faces are −1, 0 and 1

_SIGNS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Die(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """One die as it landed. A die that is not kept does not count towards the total."""

    sides: int
    face: int
    kept: bool = True
    counts_as: int | None = None  # where a min or a max overrules its face

    @property
    def shown(self) -> str:
        """What is printed on the face, and what it counts as if that differs."""
        return face_text(self.sides, self.face) + ("" if self.counts_as is None else f"→{self.counts_as}")


def face_text(sides: int, face: int) -> str:
    return {-1: "−", 1: "+"}.get(face, "0") if sides == FATE else str(face)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


class FaceTest(msgspec.Struct, frozen=True):
    """A test of a face, such as the >=8 of 5d10>=8."""

    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"

    def holds(self, face: int) -> bool:
        return bool(_SIGNS[self.sign](face, self.number))


class Pool(msgspec.Struct, frozen=True):
    """Like dice thrown together, such as the 4d6kh3 of 4d6kh3+2. Subtracted dice have a negative `times`.

    The modifiers apply in one order, however they were typed: reroll, explode, min and max, keep, count successes.
    """

    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    times: int = 1
    compounds: bool = False  # an extra die is added to the one that exploded
    explodes_from: int | None = None  # the lowest face that explodes, if that is not the top one
    keeps_extras: bool = False  # each extra die raises `keep` by one. Otherwise it competes for a place
    rerolls: tuple[FaceTest, ...] = ()
    once: bool = False
    least: int | None = None
    most: int | None = None
    success: FaceTest | None = None
    modified: bool = False  # it is more than a sum of every face. Stored, since each roll asks

    @property
    def simple(self) -> bool:
        """Whether the total is a sum of fair faces, with some dropped or all exploding."""
        if self.rerolls or self.success or self.explodes_from or self.sides == FATE:
            return False
        return self.least is None and self.most is None and not (self.explodes and self.selects)

    @property
    def selects(self) -> bool:
        """Whether some dice may be dropped."""
        return self.keep < self.count or (self.explodes and not self.compounds and not self.keeps_extras)

    @property
    def endless(self) -> bool:
        """Whether the total has no upper bound."""
        if self.compounds:
            return self.success is None and self.most is None
        return self.explodes and self.keeps_extras

    @property
    def text(self) -> str:
        """The spelling, without a sign."""
        rerolls = "".join(("ro" if self.once else "r") + str(test).removeprefix("=") for test in self.rerolls)
        mark = "!!" if self.compounds else "!" if self.explodes else ""
        mark += f">={self.explodes_from}" if self.explodes_from else ""
        rest = "".join(f"{name}{at}" for name, at in (("min", self.least), ("max", self.most)) if at is not None)
        if self.selects and self.keeps_extras:
            rest += f"d{'l' if self.highest else 'h'}{self.count - self.keep}"
        elif self.selects:
            rest += f"k{'h' if self.highest else 'l'}{self.keep}"
        success = str(self.success or "")
        # Straight after an !, a comparison would say which faces explode.
        modifiers = mark + rest + success if rest else success + mark
        times = f"*{abs(self.times)}" if abs(self.times) > 1 else ""
        return f"{self.count}{die_name(self.sides)}{rerolls}{modifiers}{times}"

    @property
    def extremes(self) -> tuple[int, int]:
        """What the worst and the best faces add to the total."""
        faces, extras = list(face_chances(self.sides, self.rerolls, self.once)), self._most_extras
        worst, best = faces[0], faces[-1] * (1 + extras * self.count if self.compounds else 1)
        most_dice = self.keep + (extras * self.count if self.keeps_extras else 0)
        if self.success is not None:
            return 0, most_dice * self.times
        return self.keep * self.score(worst) * self.times, most_dice * self.score(best) * self.times

    @property
    def explosion_chance(self) -> float:
        chances = face_chances(self.sides, self.rerolls, self.once)
        return sum(chance for face, chance in chances.items() if self.explodes_on(face))

    @property
    def _most_extras(self) -> int:
        if not self.explodes:
            return 0
        return MOST_EXPLOSIONS * (1 if self.simple else round(1 / (1 - self.explosion_chance)))

    def explodes_on(self, face: int) -> bool:
        return self.explodes and face >= (self.explodes_from or self.sides)

    def score(self, value: int) -> int:
        """Return what a kept die of this value adds, before `times`."""
        value = self._limited(value)
        return value if self.success is None else int(self.success.holds(value))

    def _limited(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def roll(self, face: Callable[[int], int]) -> tuple[int, list[Die]]:
        """Return what the pool adds to the total, and every die thrown. Extra dice follow the first `count`."""
        faces: list[int] = []
        groups: list[list[int]] = []  # the places in `faces` of each die, with those compounded into it
        due: list[list[int]] = [[] for _ in range(self.count)]
        most = self.count * (1 + self._most_extras)
        for group in due:
            faces += self._throw_one(face)
            if not group:
                groups.append(group)
            group.append(len(faces) - 1)
            if self.explodes_on(faces[-1]) and len(due) < most:
                due.append(group if self.compounds else [])
        valued = [(sum(faces[place] for place in group), group) for group in groups]
        valued.sort(key=operator.itemgetter(0), reverse=self.highest)
        kept = valued[: self.keep + (len(groups) - self.count if self.keeps_extras else 0)]
        counted = {place for value, group in kept if self.success is None or self.score(value) for place in group}
        total = self.times * sum(self.score(value) for value, _ in kept)
        limited = {group[-1]: self._limited(value) for value, group in kept if self._limited(value) != value}
        return total, [Die(self.sides, shown, at in counted, limited.get(at)) for at, shown in enumerate(faces)]

    def _throw_one(self, face: Callable[[int], int]) -> list[int]:
        """Return a die's face, after any that were rerolled."""
        if self.sides == FATE:
            return [face(3) - 2]
        faces = [face(self.sides)]
        most = 1 if self.once else MOST_EXPLOSIONS * self.sides
        while len(faces) <= most and any(test.holds(faces[-1]) for test in self.rerolls):
            faces.append(face(self.sides))
        return faces


@lru_cache(maxsize=64)
def face_chances(sides: int, rerolls: tuple[FaceTest, ...], once: bool) -> dict[int, float]:
    """Return the chance of each face that a die may end on, in ascending order."""
    faces = range(-1, 2) if sides == FATE else range(1, sides + 1)
    standing = [face for face in faces if not any(test.holds(face) for test in rerolls)]
    if not once:
        return {face: 1 / len(standing) for face in standing}
    again = (len(faces) - len(standing)) / len(faces) ** 2
    return dict.fromkeys(faces, again) | dict.fromkeys(standing, again + 1 / len(faces))
