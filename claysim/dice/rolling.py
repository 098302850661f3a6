"""Where faces come from: a seed, a key, or a list given beforehand."""

import hashlib
import itertools
import random
from collections.abc import Callable, Iterable

from claysim.errors import Refused


class OutOfDice(Exception):
    """Another die was asked for after the last scripted face."""


def new_seed() -> int:
    """Return an unpredictable seed, short enough to pass to a friend."""
    return random.SystemRandom().randrange(1, 1_000_000_000)


def seeded(seed: int, number: int = 0) -> Callable[[int], int]:
    """Return a source of faces for roll `number` of the battle with this seed, the same on every computer."""
    # Python promises that text seeds and random() never change; it makes no such promise for randint().
    fraction = random.Random(f"{seed}/{number}").random

    def face(sides: int) -> int:
        return int(fraction() * sides) + 1

    return face


def hashed(key: str, number: int) -> Callable[[int], int]:
    """Return a source of faces for roll `number` that anybody who has the key can check with SHA-256 alone."""
    dice = itertools.count(1)

    def face(sides: int) -> int:
        digest = hashlib.sha256(f"{key}:{number}:{next(dice)}".encode()).hexdigest()
        return int(digest[:12], 16) % sides + 1

    return face


def scripted(faces: Iterable[int]) -> Callable[[int], int]:
    """Return a source that gives these faces in order, then raises `OutOfDice`. An impossible face is refused."""
    remaining = iter(faces)

    def face(sides: int) -> int:
        shown = next(remaining, None)
        if shown is None:
            raise OutOfDice
        if shown == 0 and sides in (10, 100):
            # Real dice print these faces as 0 and 00.
            return sides
        if not 1 <= shown <= sides:
            raise Refused(f"A d{sides} has no {shown}. Type a face from 1 to {sides}.")
        return shown

    return face
