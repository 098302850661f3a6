"""Reads the typed lines that change the hero's sheet: `-4 stamina`, `+Rope`, `#Anchor`, `test fear`, `cast ZAP`."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from claysim import dice
from claysim.campaigns.gamebook.intents import DoAction, DoActions
from claysim.campaigns.gamebook.phrasing import item_reworded, reworded
from claysim.errors import Refused, quoted
from claysim.rulesets.gamebook import actions, kai_gear, tallies
from claysim.rulesets.gamebook.actions import numbers
from claysim.rulesets.gamebook.actions.pack import held, read_row, with_item
from claysim.rulesets.gamebook.companions import UnrolledCompanion
from claysim.rulesets.gamebook.counters import AMOUNT, Tested, split_score
from claysim.rulesets.gamebook.gear import Effect, Item, Spell
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.rulesets.gamebook.tallies import SheetNumber
from claysim.sheets import Row

_UNSIGNED = r"(?:\d*d\d+(?:[+\-]\d+)?|\d{1,6})"
_CHANGES = (
    re.compile(rf"(?P<sign>[+-]) ?(?P<amount>{_UNSIGNED})(?: (?P<name>\D.*?))?(?: points?)?", re.IGNORECASE),
    re.compile(rf"(?P<name>[^\d+-]\D*?) ?(?P<sign>[+-]) ?(?P<amount>{_UNSIGNED})", re.IGNORECASE),
)
_SCORE_ENDING = re.compile(r"\d ?/ ?\d|(?<= )\d*d\d+(?:[+-]\d+)?$")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3} )")
_OUTSIDE_BRACKETS = r"(?![^(]*\))"
_SEPARATOR = re.compile(rf"((?:[,;] and |[,;] ?| and | (?=[+#-]\w)){_OUTSIDE_BRACKETS})", re.IGNORECASE)
_NO_SCORE = re.compile(r"[+-]\d+ (?:attack(?: strength)?|damage)", re.IGNORECASE)
_BY_A_WORD = {"pick": "number", "random": "number"}

R = TypeVar("R", bound=Row)


def read(line: str, hero: Adventurer) -> DoAction | DoActions | None:
    """Return the sheet actions that a line asks for, or None if it is some other kind of line."""
    found = [action for part in _parts(line, hero) if (action := _read(part, hero))]
    changed = [each.action.partition(":")[2] for each in found if each.action.startswith(("change:", "set:"))]
    if twice := next((key for key in changed if changed.count(key) > 1), None):
        raise Refused(f"{tallies.keyed(hero, twice).label} is changed twice. Type one change at a time.")
    for action in found:
        actions.check(hero, action.action)
    if found and (warning := _overload(found, hero)):
        found[-1] = replace(found[-1], preview=f"{found[-1].preview}. {warning}")
    return DoActions(tuple(found)) if len(found) > 1 else next(iter(found), None)


def ticks(hero: Adventurer, paragraph: str) -> int:
    """Count the boxes that the hero has ticked at a paragraph. Each is kept as a codeword."""
    return sum(bool(re.fullmatch(rf"Tick \d+ at {re.escape(paragraph)}", word.name)) for word in hero.codewords)


def _overload(found: Iterable[DoAction], hero: Adventurer) -> str:
    """Warn of what a line would take further over Lone Wolf's limits. A roll counts as its highest."""
    if hero.preset != Preset.LONE_WOLF:
        return ""
    after, counts, rolled = hero, {"gold": hero.gold, "provisions": hero.provisions}, False
    for each in found:
        kind, _, key = each.action.partition(":")
        if kind == "gain":
            after = with_item(after, read_row(Item, each.detail))
        elif kind == "lose":
            lost = Item(name=each.detail) if held(hero.items, each.detail) else read_row(Item, each.detail)
            left = (item.but(count=item.count - lost.count) if item.name == lost.name else item for item in after.items)
            after = after.but(items=tuple(left))
        elif kind == "set" and key in counts:
            counts[key] = int(each.detail)
        elif kind == "change" and key in counts:
            amount = dice.parse(each.detail[1:])
            counts[key] += -amount.low if each.detail.startswith("-") else amount.high or 0
            rolled |= amount.count > 0
    before = kai_gear.excesses(hero.items, hero.provisions, hero.gold)
    return " ".join(
        f"That {'may make' if rolled else 'makes'} {count} {what}, and the book allows {most}."
        for what, (count, most) in kai_gear.excesses(after.items, counts["provisions"], counts["gold"]).items()
        if count > before.get(what, (0, 0))[0]
    )


def _parts(line: str, hero: Adventurer) -> Iterator[str]:
    """Split `+8 gold, +2 luck and a rope` into changes. A part with no sign takes that of the one before."""
    line = line.replace("−", "-").replace("–", "-")
    whole = reworded(line)
    if not re.match(r"[+#]|-(?!>)", whole) or held((*hero.items, *hero.codewords), whole[1:]):
        yield whole
        return
    part, *rest = _SEPARATOR.split(_THOUSANDS.sub("", line))
    for separator, following in zip(rest[::2], rest[1::2], strict=True):
        done, signed = reworded(part), reworded(following).startswith(("+", "-", "#"))
        changed = _CHANGES[0].fullmatch(done)
        after_a_score = changed and tallies.named(hero, changed["name"] or hero.label("health"))
        if UnrolledCompanion.split(f"{done}{separator}{following}")[1] and not (signed or after_a_score):
            apart = False  # as in `+Mungo SKILL 7, STAMINA 9`
        elif separator == " " or _NO_SCORE.fullmatch(following):  # `+Sword +2 skill` and `+Helm, +1 attack` are items
            apart = bool(after_a_score)
        else:
            apart = bool(after_a_score or signed or separator.strip().casefold() != "and" or following[:1].isdigit())
        if apart and following:
            yield done
            part = following if signed else done[0] + following
        elif following:
            part += separator + following
    yield reworded(part)


def _read(line: str, hero: Adventurer) -> DoAction | None:
    verb, _, rest = line.partition(" ")
    verb = verb.casefold()
    if verb in ("restore", "-all") and (number := tallies.named(hero, re.sub(r"(?i)^your ", "", rest))):
        return _to_the_end(number, hero, restore=verb == "restore")
    changed = next(filter(None, (pattern.fullmatch(line) for pattern in _CHANGES)), None)
    if changed and (action := _change(changed, hero)):
        return action
    if line.startswith(("#", "+#")):
        return _codeword(line.lstrip("+# "), hero)
    if line.startswith("-") and not line.startswith("->"):
        return _loss(line[1:].strip(), hero)
    if line.startswith("+"):
        return _gain(line[1:].strip(), hero)
    if not rest:
        if verb in ("die", "dead", "died") and not hero.killed_by:
            return DoAction(f"{hero.name} dies here", "die")
        if verb == "tick" and hero.paragraph:
            box = ticks(hero, hero.paragraph) + 1
            return DoAction(f"tick box {box} at {hero.paragraph}", "codeword", f"Tick {box} at {hero.paragraph}")
        if verb == "d":
            return DoAction("roll a die", "dice", "1d6")
        move = next(
            (move for move in actions.offered(hero) if _BY_A_WORD.get(verb, verb) in (move.id, move.key.casefold())),
            None,
        )
        return None if move is None else DoAction(f"{move.label.lower()} ({move.detail.lower()})", move.id)
    if verb == "test":
        return _test(rest, hero)
    if verb == "note":
        return DoAction("write that in the journal", "note", rest)
    if verb == "cast":
        spell = _meant(hero.spells, rest)
        if spell is None:
            raise _unknown(rest, "a spell of yours", hero.spells, "Learn one with +ZAP (costs 4), or +spell Fire x2.")
        return DoAction(f"cast {spell.name}{spell.suffix()}", f"cast:{spell.name}")
    if verb in ("use", "drink"):
        if (item := _meant(hero.items, rest)) is None:
            raise _unknown(rest, "in the pack", hero.items)
        if item.lasts:
            return DoAction(f"{'take up' if item.away else 'put away'} {item.name}", "wield", item.name)
        if item.effect != Effect.NONE and f"use:{item.name}" not in {move.id for move in actions.offered(hero)}:
            raise Refused(f"{item.name} is for a fight, where it is one of the moves.")
        return DoAction(f"use up {item.name}", f"use:{item.name}")
    return _score(line, hero, new=False)


def _change(changed: re.Match[str], hero: Adventurer) -> DoAction | None:
    sign, amount, name = changed["sign"], changed["amount"], changed["name"] or hero.label("health")
    number, rolled = tallies.named(hero, name), "d" in amount.casefold()
    if number is None:
        labels = [each.label for each in tallies.every(hero)]
        if held(hero.items, name) and not rolled:
            return None
        if rolled or _closest(name, labels) or changed.re is _CHANGES[1]:
            raise _unknown(name, "a score on this sheet", labels, f"Add it with {name.capitalize()} = 0.")
        # One small word is taken for a score that the book has just brought in, and anything else for an item.
        new = sign == "+" and name.isalpha() and name.islower() and not name.endswith("s")
        return (
            DoAction(f"add a score, {name.capitalize()} {amount}", "score", f"{name.capitalize()} {amount}")
            if new
            else None
        )
    if rolled:
        words = (
            f"roll {dice.parse(amount).text} and {'lose' if sign == '-' else 'gain'} that much {number.label.lower()}"
        )
        return DoAction(words, f"change:{number.key}", sign + amount)
    after = number.clamped(number.value + int(sign + amount))
    if after == number.value:
        advice = f" If the book allows it, type: {name} {after + int(amount)}" if sign == "+" and number.limit else ""
        raise Refused(f"{number.label} cannot go {'below' if sign == '-' else 'above'} {after}.{advice}")
    lacking = after - number.value - int(sign + amount) if number.key in ("gold", "provisions") else 0
    words = _from_to(number, after, hero) + (f", which is {lacking} short" if lacking > 0 else "")
    return DoAction(words, f"change:{number.key}", sign + amount)


def _to_the_end(number: SheetNumber, hero: Adventurer, *, restore: bool) -> DoAction:
    """Restore a score to its initial value, or else lose all of it."""
    after = number.limit if restore else 0
    if after is None or (restore and number.dreaded):
        raise Refused(f"{number.label} has no initial value to go back to. Type it, as in {number.label.lower()} 7.")
    if after == number.value:
        raise Refused(f"{number.label} is {after} already.")
    return DoAction(_from_to(number, after, hero), f"set:{number.key}", str(after))


def _from_to(number: SheetNumber, after: int, hero: Adventurer) -> str:
    fatal = tallies.with_value(hero, number.key, after).killed_by and not hero.killed_by
    raised = ", which raises its maximum too" if number.limit is not None and after > number.limit else ""
    return f"{number.label.lower()} {number.value} → {after}" + (", which is death" if fatal else raised)


def _score(text: str, hero: Adventurer, *, new: bool) -> DoAction | None:
    """Read `Fear 0/9`, `Magic 2d6+6` or `gold 12`. `Orc 6` is no score, unless it is known to be `new`."""
    name, suffix = split_score(text)
    if not suffix or re.search(r"\d", name):
        return None
    score, number = numbers.read_score(text), tallies.named(hero, name)
    plain = re.fullmatch(AMOUNT, suffix.strip()) and not score.roll
    if number is not None and plain:
        return DoAction(_from_to(number, score.value, hero), f"set:{number.key}", str(score.value))
    like_a_foe = score.limit is not None and score.value > score.limit
    if number is None and not new and "=" not in text and (plain or like_a_foe):
        return None
    return DoAction(f"{'add a score,' if number is None else 'set'} {score.name}{score.suffix()}", "score", text)


def _test(text: str, hero: Adventurer) -> DoAction:
    found = re.fullmatch(r"(?:your )?(.*?)(?: (?:at |against |difficulty |at difficulty )?(\d{1,3}))?", text, re.I)
    assert found is not None
    number = tallies.named(hero, found[1])
    if number is None:
        raise _unknown(found[1], "a score on this sheet", [each.label for each in tallies.every(hero)])
    name = number.label.lower()
    if not found[2] and number.test == Tested.ABOVE:
        raise Refused(f"Give the difficulty too, as in: test {name} 10.")
    needs = (
        f"2d6 + {tallies.with_tools(hero, number)} must be above {found[2]}"
        if found[2]
        else f"2d6 must be {number.value} or less"
    )
    return DoAction(f"test {name}: {needs}", f"test:{number.key}", found[2] or "")


def _codeword(word: str, hero: Adventurer) -> DoAction:
    if not word:
        raise Refused("Type the codeword after the #, as in #Anchor.")
    if any(each.name.casefold() == word.casefold() for each in hero.codewords):
        raise Refused(f"{hero.name} has the codeword {quoted(word)} already.")
    return DoAction(f"gain the codeword {word}", "codeword", word)


def _gain(text: str, hero: Adventurer) -> DoAction:
    if not text:
        raise Refused("Type what is gained, as in +Rope or +15 gold.")
    kind, _, rest = text.partition(" ")
    kind = kind.casefold() if rest else ""
    if kind == "score":
        text = rest if split_score(rest)[1] else f"{rest} 0"
    is_score = kind == "score" or (_SCORE_ENDING.search(text) and not UnrolledCompanion.split(text)[1])
    if is_score and (score := _score(text, hero, new=True)):
        return score
    if kind in ("ally", "companion") or UnrolledCompanion.split(text)[1]:
        text = rest if kind in ("ally", "companion") else text
        companion = read_row(UnrolledCompanion, text)
        return DoAction(f"be joined by {companion.name}{companion.suffix()}", "join", text)
    if (kind == "spell" and not rest.casefold().startswith(("of ", "book"))) or re.search(
        r"(?i)\bcosts? ?\d+[^()]*\)$", text
    ):
        text = rest if kind == "spell" else text
        spell = read_row(Spell, text)
        return DoAction(f"learn the spell {spell.name}{spell.suffix()}", "learn", text)
    item = read_row(Item, text := item_reworded(text))
    return DoAction(
        f"gain {item.name}{f' × {item.count}' if item.count > 1 else ''}{_use_of(item, hero)}", "gain", text
    )


def _use_of(item: Item, hero: Adventurer) -> str:
    """Say what an item will do, or that it will do nothing although its name has a figure in it."""
    if item.effect == Effect.RECOVERS:
        return f": {item.does} that has no fight"
    if item.effect != Effect.NONE:
        return f": {item.does}" + (" in every fight" if item.lasts else ", used up when it is used")
    if any(each.test == Tested.ABOVE and item.bonus_to(each.label) for each in tallies.scores(hero)):
        return ", which counts in tests"
    has_figure = re.search(r"(?i)[+-] ?\d|\(.*(?:[a-z].*\d|\d.*[a-z]).*\)$", item.name)
    return ", only as a name. Effects are written (attack +2), (armour 1) or (heals 4)" if has_figure else ""


def _loss(text: str, hero: Adventurer) -> DoAction:
    if not text:
        raise Refused(f"Type what is lost, as in -Rope or -2 {hero.label('health').lower()}.")
    lost = Item(name=text) if held(hero.items, text) else read_row(Item, text)
    others = (*hero.codewords, *hero.spells, *hero.companions, *hero.counters)
    if item := held(hero.items, lost.name) or (None if held(others, text) else _meant(hero.items, lost.name)):
        if lost.count > item.count:
            raise Refused(f"The pack holds only {item.count} of {quoted(item.name)}.")
        detail = item.name + (f" x{lost.count}" if lost.count > 1 else "")
        left = f", leaving {item.count - lost.count}" if item.count > lost.count else ""
        return DoAction(f"lose {item.name}{f' × {lost.count}' if lost.count > 1 else ''}{left}", "lose", detail)
    lists = (
        (hero.codewords, "lose the codeword", "erase"),
        (hero.spells, "forget the spell", "unlearn"),
        (hero.companions, "part from", "part"),
        (hero.counters, "stop counting", "unscore"),
    )
    for rows, words, action in lists:
        if row := held(rows, text.lstrip("# ")):
            return DoAction(f"{words} {row.name}", action, row.name)
    raise _unknown(lost.name, "on this sheet", (*hero.items, *hero.codewords, *hero.spells, *hero.companions))


def _meant(rows: tuple[R, ...], name: str) -> R | None:
    """Find an entry by its name, or by whole words that are in no other's: `potion` for `Potion of Skill`."""
    if (row := held(rows, name)) is not None:
        return row
    found = [row for row in rows if re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", row.name)]
    if len(found) > 1:
        raise Refused(f"Which one: {' or '.join(row.name for row in found[:4])}?")
    return next(iter(found), None)


def _closest(name: str, names: Iterable[str]) -> str:
    known = {each.casefold(): each for each in names}
    return next((known[each] for each in difflib.get_close_matches(name.casefold(), known, 1, 0.78)), "")


def _unknown(name: str, what: str, known: Iterable[Row | str], advice: str = "") -> Refused:
    close = _closest(name, (each if isinstance(each, str) else each.name for each in known))
    return Refused(f"{quoted(name)} is not {what}. {f'Did you mean {close}?' if close else advice}".strip())
