"""The gamebook's log lines, for fights and for the sheet's journal."""

from claysim.api import Caption, Change, Line, Span, Strong, Throw, faces, line, signed, who
from claysim.rulesets.gamebook.fight import Fighter
from claysim.rulesets.gamebook.gear import BONUSES, Item, Spell


def attack(fighter: Fighter, throw: Throw, strength: int, *, against: int | None = None, pairs: int) -> Line:
    """Tell an attack strength. The more `pairs` of rolls share the tray, the shorter its captions are."""
    alone, brief = pairs == 1, f"{fighter.name}: {strength}" if pairs == 2 else str(strength)
    working = f"{signed(strength - throw.total)} = {strength}"
    captions = [Caption(f"{throw.total} {working}" if alone else brief, fighter.side)]
    if against is not None:
        verdict = "beats" if strength > against else "loses to" if strength < against else "ties with"
        working = f"{working} {verdict} {against}"
        captions = (
            [*captions, Caption(verdict)] if alone else [Caption(f"{strength} {verdict} {against}", fighter.side)]
        )
    return line(who(fighter), faces(throw), working, captions=tuple(captions))


def random_number(fighter: Fighter, throw: Throw, ratio: int | None = None) -> Line:
    words = f"picks {throw.total % 10}" + ("" if ratio is None else f" at a combat ratio of {ratio:+}")
    return line(who(fighter), faces(throw), words, captions=(Caption(words.capitalize(), fighter.side),))


def strikes(striker: Fighter, throw: Throw, combat: int, defence: int) -> Line:
    total = throw.total + combat
    result = f"{total - defence} damage" if total > defence else "a miss"
    caption = Caption(f"{total} against {defence}: {result}", striker.side)
    return line(
        who(striker),
        faces(throw),
        f"{signed(combat)} = {total} against defence {defence}: {result}",
        captions=(caption,),
    )


def armour(fighter: Fighter, damage: int) -> Line:
    return line(f"Armour {fighter.armour}: a blow of {damage} deals {max(damage - fighter.armour, 0)}")


def casts(hero: Fighter, spell: Spell) -> Line:
    return line(who(hero), "casts", Strong(spell.name), "" if spell.uses is None else f"({spell.uses - 1} left)")


def misses(foe: Fighter | None) -> Line:
    return line("Both miss") if foe is None else line(who(foe), "misses")


def double(killer: Fighter) -> Line:
    return line(who(killer), "rolled a double:", Strong("a killing blow"))


def opening_blow(striker: Fighter) -> Line:
    return line(who(striker), "strikes first")


def damage(striker: Fighter, dice: str, throw: Throw) -> Line:
    caption = Caption(f"{throw.total} damage", striker.side)
    return line(who(striker), f"rolls {dice}", *_working(throw), "damage", captions=(caption,))


def poisoned(hero: Fighter, extra: int) -> Line:
    return line("Poison:", who(hero), f"loses {extra} more unless lucky")


def flees(hero: Fighter) -> Line:
    return line(who(hero), "turns to run")


def cast(hero: Fighter, spell: Spell, throw: Throw, sixes: int) -> Line:
    result = ("no six", "one six", "two sixes")[sixes]
    caption = Caption(f"{spell.name}: {result}", hero.side)
    return line(who(hero), f"casts {spell.name}", faces(throw), result, captions=(caption,))


def used(hero: Fighter, item: Item) -> Line:
    lasting = item.effect in BONUSES
    return line(who(hero), f"uses {item.name}" + (f": {item.does} for this fight" if lasting else ""))


def tested(hero: Fighter, score: str, throw: Throw, needed: int, verdict: str) -> Line:
    caption = Caption(f"{throw.total} against {needed}: {verdict.lower()}", hero.side)
    return line(
        who(hero), f"tests {score}", *_working(throw), f"against {needed}:", Strong(verdict), captions=(caption,)
    )


def score(fighter: Fighter, score: str, before: int) -> Line:
    return line(who(fighter), "" if score == "health" else score, Change(before, getattr(fighter, score)))


def tested_above(hero: Fighter, score: str, throw: Throw, ability: int, difficulty: int) -> Line:
    total = throw.total + ability
    verdict = "Success" if total > difficulty else "Failure"
    caption = Caption(f"{total} against {difficulty}: {verdict.lower()}", hero.side)
    working = f"{signed(ability)} = {total} against {difficulty}:"
    return line(who(hero), f"tests {score}", faces(throw), working, Strong(verdict), captions=(caption,))


def new_score(label: str, throw: Throw) -> Line:
    spans = (faces(throw), "makes") if throw.dice else ()
    captions = (Caption(f"{label} {throw.total}", 0),) if throw.dice else ()
    return line(label, *spans, Strong(str(throw.total)), captions=captions)


def rolled(dice: str, throw: Throw) -> Line:
    return line(f"Rolls {dice}", *_working(throw), captions=(Caption(str(throw.total), 0),))


def tally(label: str, before: int, after: int, throw: Throw | None = None) -> Line:
    if throw is None:
        return line(label, Change(before, after))
    caption = Caption(f"{label} {before} → {after}", 0)
    return line(label, *_working(throw), "·", Change(before, after), captions=(caption,))


def dies(name: str, cause: str) -> Line:
    return line(Strong(f"{name} dies of {cause.lower()}" if cause else f"{name} is dead"))


def note(words: str, subject: str = "") -> Line:
    return line(words, Strong(subject) if subject else "")


def _working(throw: Throw) -> tuple[Span, ...]:
    return (faces(throw), f"= {throw.total}") if throw.dice else (faces(throw),)
