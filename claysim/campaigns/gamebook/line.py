"""Reads the one line in which a reader types everything. It changes nothing, so it also makes the preview."""

import re
from collections import Counter
from functools import lru_cache

from claysim import dice
from claysim.campaigns.gamebook import fights, sheet_lines
from claysim.campaigns.gamebook.book import NOTE, Book, KnownFight
from claysim.campaigns.gamebook.intents import DoAction, Intent, StartFight, TurnTo, WinBook
from claysim.campaigns.gamebook.mapping import COMPASS, Exit
from claysim.errors import Refused, quoted
from claysim.rulesets.gamebook import foes
from claysim.rulesets.gamebook.actions.pack import held
from claysim.rulesets.gamebook.fight import MOST_FOES
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer

EXAMPLES = {Preset.LONE_WOLF: "Giak 14 12", Preset.FABLED_LANDS: "Goblin 5 7 6"}

_NUMBER = r"0*(?P<number>(?:\d{0,2}:)?\d{1,4}[a-z]?)"
_TURN = re.compile(
    rf"(?:(?:turn to |go to )?{_NUMBER}\.?(?: (?P<note>[^>]*?))?)? ?(?:-?> ?(?P<exits>.*))?", re.IGNORECASE
)
_POINTS = {"north": "N", "south": "S", "east": "E", "west": "W"}
_EXIT = re.compile(rf"(?:(?P<point>[a-z-]+) ?)?{_NUMBER}", re.IGNORECASE)
_SUM = re.compile(r"\d{1,4}(?: ?[+-] ?\d{1,4})+")
_DICE = re.compile(r"(?:roll )?(\d*d[\d%].*)", re.IGNORECASE)
_WITH = re.compile(r"(.*\d\)?),? (?:with|in)(?: the)? (\D.*)", re.IGNORECASE)
_THREE_SCORES = re.compile(r"(?<=[^\d\s]) (\d+) (\d+) (\d+)\b")
_SAYS_TURN_TO = re.compile(rf"(?:turn|go) to {_NUMBER}\.?(?: ?>.*)?|note .*", re.IGNORECASE)
_COUNTED_FOES = re.compile(r"\d\d? [^\d.!?]{1,40}\d+\D{1,12}\d")
_LONGEST_TYPED = 300


def read_line(text: str, book: Book, hero: Adventurer) -> Intent:
    """Return what a line asks for, or raise `Refused` with the reason that it cannot be read."""
    if len(text) > foes.LONGEST_PASTE:
        raise Refused(f"That is longer than {foes.LONGEST_PASTE:,} characters. Paste one paragraph at a time.")
    line = " ".join(text.split())
    leads_on = foes.read_exits(line) and not _SAYS_TURN_TO.fullmatch(line)
    if len(line) > _LONGEST_TYPED or "\n" in text.strip() or leads_on:
        return _pasted(text, book, hero)
    if line.casefold() in ("win", "won"):
        return WinBook(f"{hero.name} wins {book.title}")
    if line.casefold() == "fight":
        here = book.by_number.get(hero.paragraph)
        if here is None or here.fight is None:
            raise Refused(f"No fight is known here. Type the foe, as in {example_foe(hero)}.")
        return _fight(here.fight, book, hero)
    if rolled := _DICE.fullmatch(line):
        return DoAction(f"roll {dice.parse(rolled[1]).text}", "dice", rolled[1])
    if _SUM.fullmatch(line):
        total = sum(map(int, re.findall(r"-?\d+", line.replace(" ", ""))))
        if not 0 < total < 10_000:
            raise Refused(f"That comes to {total}, which is no paragraph.")
        line = str(total)
    if action := sheet_lines.read(line, hero):
        return action
    turn = _TURN.fullmatch(line)
    counted = turn and turn["exits"] is None and _COUNTED_FOES.match(line) and 1 < int(turn["number"]) <= MOST_FOES
    if (not turn or counted) and (fight := _typed_fight(line, book, hero, strict=not turn)):
        return _fight(fight, book, hero)
    if turn:
        return _turn(turn, book, hero)
    if foes.is_prose(line):
        return _pasted(text, book, hero)
    raise Refused(
        f"{quoted(line)} is not a paragraph, a change or a foe. "
        f"Try 112, -2 {hero.label('health').lower()}, +Rope, 1d6 or {example_foe(hero)}."
    )


def example_foe(hero: Adventurer) -> str:
    return EXAMPLES.get(hero.preset, "Orc 6 5")


def read_foes(text: str, hero: Adventurer) -> list[Adventurer]:
    """Read foes as the hero's book means them. In Fabled Lands, three bare numbers are combat, defence and stamina."""
    if hero.preset == Preset.FABLED_LANDS:
        text = _THREE_SCORES.sub(r" COMBAT \1 DEFENCE \2 STAMINA \3", text)
    return foes.read_foes(text)


@lru_cache(maxsize=1024)
def foe_names(fight: KnownFight, *, scores: bool = False) -> str:
    """Name a fight's foes briefly, as in `Orc × 2 and Troll`."""

    def scores_of(foe: Adventurer) -> str:
        return f" ({', '.join(str(each) for each in (foe.skill, foe.defence, foe.health) if each is not None)})"

    kinds = Counter((foe.name, scores_of(foe) if scores else "") for foe in foes.read_foes(fight.foes))
    return " and ".join(
        name + (f" × {count}" if count > 1 else "") + numbers for (name, numbers), count in kinds.items()
    )


def _in_volume(number: str, here: str) -> str:
    """Return a paragraph's id. In a series `2:217` enters book 2, later numbers stay there, and `:45` comes back."""
    volume, _, plain = (number if ":" in number else f"{here.rpartition(':')[0]}:{number}").partition(":")
    return f"{volume}:{plain}".removeprefix(":").casefold()


def _as_known(found: list[Adventurer], book: Book, number: str) -> KnownFight | None:
    """Return the fight with these foes, and the options that a paragraph remembers for them."""
    written, known = foes.write_foes(found), book.by_number.get(number)
    if known is not None and known.fight is not None and known.fight.foes.casefold() == written.casefold():
        return KnownFight(written, known.fight.options)
    return KnownFight(written) if found else None


def _typed_fight(line: str, book: Book, hero: Adventurer, *, strict: bool) -> KnownFight | None:
    helpers = []
    if with_whom := _WITH.fullmatch(line):
        line = with_whom[1]
        for name in re.split(r", ?| and ", with_whom[2]):
            if (companion := held(hero.companions, name)) is None or not companion.health:
                raise Refused(f"{hero.name} has no companion called {quoted(name)} who can fight.")
            helpers.append(companion.name)
    try:
        fight = _as_known(read_foes(re.sub(r"(?i)^fight ", "", line), hero), book, hero.paragraph)
    except Refused:
        if strict:
            raise
        return None
    return fight.but(options=fight.options | {"companion": ", ".join(helpers)}) if fight and helpers else fight


def _fight(fight: KnownFight, book: Book, hero: Adventurer) -> StartFight:
    lineup = fights.lineup(book.rules, hero, fight)
    lineup.opening(0)  # refuses what the fight itself would
    helpers = f", with {names}" if (names := lineup.options.get("companion")) else ""
    remembered = ", on the options of last time" if fight.options.keys() - {"companion"} else ""
    return StartFight(f"fight {foe_names(fight, scores=True)}{helpers}{remembered}", fight)


def _turn(turn: re.Match[str], book: Book, hero: Adventurer) -> TurnTo:
    number = _in_volume(turn["number"], hero.paragraph) if turn["number"] else hero.paragraph.casefold()
    if not number:
        raise Refused("Turn to a paragraph first, as in 1 > 47, 203.")
    try:
        note = NOTE.read(turn["note"] or "")
    except Refused as refusal:
        raise Refused(f"The note {refusal}.") from None
    exits = tuple(_exit(each, number) for each in re.split(r" ?[,;] ?| or |(?<=\d) ", turn["exits"] or "") if each)
    if turn["exits"] is not None and not exits:
        raise Refused("Type the exits after the >, as in 47, N 203.")
    known = book.by_number.get(number)
    words = [f"note “{note}”"] if note else []
    words += [f"note the way{'s' if len(exits) > 1 else ''} to {', '.join(each.to for each in exits)}"] if exits else []
    if number != hero.paragraph or not words:
        where = "" if known is None or not known.note or note else f" ({known.note})"
        if known is not None and known.fight is not None:
            where += f", where you met {foe_names(known.fight, scores=True)}"
        if known is not None and known.deaths:
            where += ", where a hero died"
        if ticked := sheet_lines.ticks(hero, number):
            where += f", where you ticked {ticked} boxes" if ticked > 1 else ", where you ticked the box"
        words.insert(0, f"turn to {number}{where}")
    return TurnTo("; ".join(words), number, note, exits)


def _exit(text: str, here: str) -> Exit:
    found = _EXIT.fullmatch(text)
    point = (found["point"] or "").casefold().replace("-", "") if found else ""
    for word, letter in _POINTS.items():
        point = point.replace(word, letter)
    if found is None or (point and point.upper() not in COMPASS):
        raise Refused(f"{quoted(text)} is not an exit. Write a paragraph, perhaps after a compass point: N 203.")
    return Exit(_in_volume(found["number"], here), point.upper())


def _pasted(text: str, book: Book, hero: Adventurer) -> Intent:
    """Find the foes and exits in a paragraph of the book. A number at its head is the paragraph's."""
    first, _, rest = text.strip().partition("\n")
    if not rest and not _COUNTED_FOES.match(first):
        first, _, rest = first.partition(" ")
    numbered = re.fullmatch(_NUMBER, first.strip().rstrip("."), re.IGNORECASE)
    number, prose = (_in_volume(numbered["number"], hero.paragraph), rest) if numbered else (hero.paragraph, text)
    fight = _as_known(read_foes(prose, hero), book, number)
    exits = [_in_volume(each, number) for each in foes.read_exits(prose)]
    if fight is not None and not (numbered or (exits and number)):
        return _fight(fight, book, hero)
    if not (numbered or exits):
        raise Refused("There is no foe and no “turn to” in that text.")
    if not number:
        raise Refused("Turn to a paragraph first, so that the map knows where these ways lead from.")
    found = [f"the fight with {foe_names(fight)}"] if fight else []
    found += [f"the way{'s' if len(exits) > 1 else ''} to {', '.join(exits)}"] if exits else []
    words = [] if number == hero.paragraph and found else [f"turn to {number}"]
    words += [f"note {' and '.join(found)}"] if found else []
    return TurnTo("; ".join(words), number, "", tuple(map(Exit, exits)), fight, pasted=True)
