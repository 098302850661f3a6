"""Reads one pool of dice with its modifiers: 4d6kh3, 2d6ro<3, 5d10>=8, 4dF, 3d6!!."""

import re

from msgspec.structs import replace

from claysim.dice.pool import FATE, FaceTest, Pool, face_chances
from claysim.errors import Refused, quoted

MOST_SIDES = 10_000
LARGEST_NUMBER = 1_000_000
MOST_THROWS_OF_A_DIE = 100  # on average, with its rerolls and explosions

_DICE = re.compile(r"(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%|f(?![a-z]{3}))?")
_SIGN = r"(?:[<>]=?|=)"
_MODIFIER = re.compile(
    rf" ?(?:(?P<explode>!!?)(?: ?(?P<explode_sign>{_SIGN}) ?(?P<explode_on>[0-9]+))?"
    r"|(?P<choose>k[hl]?|d[hl]|d(?= ?[0-9])) ?(?P<chosen>[0-9]*)"
    rf"|(?P<reroll>r[or]?)(?: ?(?P<reroll_sign>{_SIGN})? ?(?P<reroll_on>[0-9]+))?"
    r"|(?P<limit>min?|max?) ?(?P<limit_at>[0-9]+)"
    rf"|(?:cs ?)?(?P<success>{_SIGN}) ?(?P<success_on>[0-9]+))"
)
_KINDS = ("explode", "choose", "reroll", "limit", "success")


def read_pool(line: str, at: int) -> tuple[Pool, int] | None:
    """Return the pool that starts at a place in a line, and where it ends, or None if no dice start there."""
    found = _DICE.match(line, at)
    if found is None or (not found["count"] and not found["sides"] and line[found.end() :][:1].isalpha()):
        return None
    pool, at = _bare(found["count"], found["sides"]), found.end()
    seen: dict[str, re.Match[str]] = {}
    while modifier := _MODIFIER.match(line, at):
        kind = next(kind for kind in _KINDS if modifier[kind])
        kind = modifier["limit"][:2] if kind == "limit" else kind
        if kind in seen and kind != "reroll":
            raise Refused(f"{quoted(seen[kind][0])} and {quoted(modifier[0])} cannot both apply to the same dice.")
        seen[kind], at = modifier, modifier.end()
        pool = _modified(pool, modifier)
    if "choose" in seen:
        pool = _choosing(pool, seen["choose"]["choose"], int(seen["choose"]["chosen"] or 1))
    if "success" in seen and "cs" in seen["success"][0] and pool.keep == 1:
        raise Refused(
            f"{quoted(seen['success'][0].strip())} marks a critical in some rollers, and counts successes in others. "
            "Leave it out for the total, or leave out the cs to count."
        )
    _check(pool)
    return replace(pool, modified=pool.explodes or pool.selects or not pool.simple), at


def throws_of_a_die(pool: Pool) -> float:
    """Return how often each die of a pool is thrown on average, or refuse if that is for ever."""
    if not pool.rerolls and not pool.explodes:
        return 1
    if not (standing := face_chances(pool.sides, pool.rerolls, pool.once)):
        raise Refused("Every face would be rerolled, for ever.")
    if all(map(pool.explodes_on, standing)):
        raise Refused("Every face would explode for ever.")
    return pool.sides / len(standing) / (1 - pool.explosion_chance)


def check_size(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise Refused(f"Numbers go up to {LARGEST_NUMBER:,}.")
    return number


def _bare(counted: str, sided: str | None) -> Pool:
    if not sided:
        raise Refused("Dice need sides, as in 2d6.")
    if (count := int(counted or 1)) < 1:
        raise Refused("Roll at least one die.")
    if sided == "f":
        return Pool(count, FATE, keep=count)
    if (sides := 100 if sided == "%" else int(sided)) < 1:
        raise Refused("A die needs at least one side.")
    if sides > MOST_SIDES:
        raise Refused(f"A die has at most {MOST_SIDES:,} sides.")
    return Pool(count, sides, keep=count)


def _modified(pool: Pool, found: re.Match[str]) -> Pool:
    if pool.sides == FATE and (found["explode"] or found["reroll"]):
        raise Refused("Fate dice neither explode nor are rerolled.")
    if found["explode"]:
        compounds, lowest = found["explode"] == "!!", _lowest_exploding(pool, found)
        return replace(pool, explodes=True, compounds=compounds, keeps_extras=not compounds, explodes_from=lowest)
    if found["reroll"]:
        if pool.rerolls and pool.once != (found["reroll"] == "ro"):
            raise Refused("Reroll once, with ro, or until the face changes, with r, but not both.")
        test = FaceTest(found["reroll_sign"] or "=", check_size(int(found["reroll_on"] or 1)))
        if not any(map(test.holds, range(1, pool.sides + 1))):
            raise Refused(f"No face of a d{pool.sides} is rerolled by {quoted(found[0])}.")
        return replace(pool, rerolls=(*pool.rerolls, test), once=found["reroll"] == "ro")
    if found["limit"]:
        limit = check_size(int(found["limit_at"]))
        return replace(pool, least=limit) if found["limit"].startswith("mi") else replace(pool, most=limit)
    if found["success"]:
        return replace(pool, success=FaceTest(found["success"], check_size(int(found["success_on"]))))
    return pool


def _lowest_exploding(pool: Pool, found: re.Match[str]) -> int | None:
    if not (sign := found["explode_sign"]):
        return None
    lowest = max(int(found["explode_on"]) + (1 if sign == ">" else 0), 1)
    if sign.startswith("<") or lowest > pool.sides or (sign == "=" and lowest != pool.sides):
        counting = f"{pool.count}d{pool.sides}{sign}{found['explode_on']}{found['explode']}"
        raise Refused(f"Only the highest faces can explode. To count successes, write {counting}.")
    return None if lowest == pool.sides else lowest


def _choosing(pool: Pool, how: str, chosen: int) -> Pool:
    dropping = how.startswith("d")
    if chosen > pool.count:
        raise Refused(f"It {'drops' if dropping else 'keeps'} more dice than the {pool.count} that it rolls.")
    keep = pool.count - chosen if dropping else chosen
    if keep < 1:
        raise Refused("Keep at least one die.")
    pool = replace(pool, keep=keep, keeps_extras=pool.keeps_extras and dropping)
    return replace(pool, highest=not pool.selects or how in ("k", "kh", "d", "dl"))


def _check(pool: Pool) -> None:
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise Refused(f"Its min, {pool.least}, is above its max, {pool.most}.")
    if round(throws_of_a_die(pool)) > MOST_THROWS_OF_A_DIE:
        raise Refused(f"Each die would be thrown again more than {MOST_THROWS_OF_A_DIE} times, on average.")
