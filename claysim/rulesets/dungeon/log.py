"""Dungeon's log lines. Players are not told a monster's hit points."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from claysim.api import Actor, Caption, Change, Line, Span, Strong, Throw, faces, line, secret, signed, who
from claysim.rulesets.dungeon.fighter import Fighter


def say(me: Actor, *words: Span) -> Line:
    return line(who(me), *words)


def referee(me: Actor, *words: Span) -> Line:
    return line("Referee:", who(me), *words)


def summed(throw: Throw, total: int) -> tuple[Span, ...]:
    """Show a throw's faces, and its total if that is not obvious."""
    if not throw.dice:
        return (Strong(str(total)),)
    bonus = total - sum(throw.faces)
    if len(throw.dice) == 1 and not bonus:
        return (faces(throw),)
    return faces(throw), signed(bonus) if bonus else "", "=", Strong(str(total))


def wound(spans: Sequence[Span], victim: Fighter, before: int) -> Line:
    """Build a line that says what happened, and then the victim's hit points."""
    if before == victim.hp == 0:
        return line(*spans, "· already down")
    down = Strong("Down!") if before > 0 >= victim.hp else ""
    name = replace(who(victim), text=f"{victim.name}:")
    told = line(*spans, "·", name, Change(before, victim.hp), "hit points", down)
    return secret(told, line(*spans, down)) if victim.is_monster else told


def hit_points(rolled: Sequence[Fighter]) -> Line:
    return secret(line("Hit points:", *_listed((who(me), "has", Strong(str(me.full))) for me in rolled)))


def _listed(entries: Iterable[Sequence[Span]]) -> list[Span]:
    return [span for entry in entries for span in ("·", *entry)][1:]


def initiative(rolled: Sequence[tuple[Actor, Throw]], first: Actor | None) -> Line:
    spans = (span for me, throw in rolled for span in (who(me), faces(throw)))
    verdict = ("A tie, so again",) if first is None else (who(first), "is first")
    caption = Caption("A tie" if first is None else f"{first.name} is first")
    return line("Initiative:", *spans, "·", *verdict, captions=(caption,))


def misses(missed: Sequence[tuple[Fighter, Throw, int]]) -> Line:
    return line("Misses:", *_listed((who(me), faces(throw), f"< {needs}") for me, throw, needs in missed))


def volley(me: Actor, hits: int, attacks: int) -> Line:
    words = f"{hits} of {attacks} {'hits' if hits == 1 else 'hit'}"
    return line(who(me), "attacks:", Strong(words), captions=(Caption(words),))


def save(me: Fighter, throw: Throw, needs: int, against: str) -> Line:
    verdict = "saves" if throw.total >= needs else Strong("fails")
    return line(who(me), faces(throw), f"needs {needs} against {against}, and", verdict)


def morale(me: Actor, throw: Throw, scores: Iterable[int], fled: Sequence[Fighter], why: str) -> Line:
    names = [who(each) for each in fled] if len(fled) <= 3 else [Strong(f"{len(fled)} of them")]
    verdict = (*names, "flees" if len(fled) == 1 else "flee") if fled else ("It holds",)
    rolled = (who(me), f"checks morale{why}:", *summed(throw, throw.total))
    against = f"against {' and '.join(map(str, sorted(set(scores))))}"
    return secret(line(*rolled, against, "·", *verdict), line(*rolled, "·", *verdict))


def named(fighters: Sequence[Fighter]) -> list[Span]:
    """List fighters by name, with `and` before the last."""
    names: list[Span] = [who(each) for each in fighters]
    return names if len(names) < 2 else [*_listed([name] for name in names[:-1]), "and", names[-1]]


def masked(told: Line, fighters: Sequence[Fighter]) -> Line:
    """Give the players a version of a line in which these fighters have the names that they are known by."""
    known = {each.name: each.public_name for each in fighters}
    real = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(known, key=len, reverse=True)))})(?!\w| \d+:?$)")

    def hide(text: str) -> str:
        return real.sub(lambda found: known[found[0]], text)

    def span(each: Span) -> Span:
        if isinstance(each, str):
            return hide(each)
        return replace(each, text=hide(each.text)) if hasattr(each, "text") else each

    public = told.for_players()
    captions = tuple(replace(each, text=hide(each.text)) for each in public.captions)
    public = replace(public, spans=tuple(map(span, public.spans)), captions=captions)
    return told if public == told else secret(told, public)


def sight(me: Fighter, what: str, throw: Throw | None, chance: int, sees: bool) -> Line:
    working = () if throw is None else (faces(throw), f"needs {chance} or less,")
    verdict = Strong("sees truly" if sees else "is deceived")
    told = say(me, f"({me.alignment}) looks at {what},", *working, "and", verdict)
    return secret(told, say(me, "looks through the Helm of Vision"))
