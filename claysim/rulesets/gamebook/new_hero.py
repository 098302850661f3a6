"""Making a hero as a book's rules say: rolling the scores, packing the kit, and taking what the reader chose."""

from collections.abc import Mapping, Sequence

from claysim.api import Refused, Row, Table, Text, quoted
from claysim.rulesets.gamebook import kai_gear, log, tallies
from claysim.rulesets.gamebook.actions import numbers, pack
from claysim.rulesets.gamebook.book_rules import MOST_PICKS, BookRules, Gift, StartingChoice
from claysim.rulesets.gamebook.counters import Counter
from claysim.rulesets.gamebook.gear import Item
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer

Picks = Mapping[str, Sequence[str]]  # by the name of a choice, the labels of what is taken

_LONGEST_CODEWORD = Text("").most
_THREE_SCORES = ("Skill 1d6+6", "Stamina 2d6+12", "Luck 1d6+6")
_USUAL = {
    Preset.GOOSE: _THREE_SCORES,
    Preset.CLASSIC: _THREE_SCORES,
    Preset.LONE_WOLF: ("Combat skill 1d10+10", "Endurance 1d10+20"),
    Preset.FABLED_LANDS: ("Rank 1", "Stamina 9"),
}


def starting_scores(rules: BookRules) -> list[Counter]:
    """Return the system's scores and the book's own, but not those that a choice settles."""
    hero = rules.blank_hero("")

    def key(score: Counter) -> str:
        return score.name.casefold() if (field := tallies.named(hero, score.name)) is None else field.key

    def settled(choice: StartingChoice) -> set[str]:
        given = [[rules.part(choice, text) for text in parts] for parts in choice.alternatives.values()]
        return set.intersection(*({key(part) for part in parts if isinstance(part, Counter)} for parts in given))

    listed = (*map(numbers.read_score, _USUAL[rules.system]), *(score.counter for score in rules.scores))
    chosen = {each for choice in rules.choices for each in settled(choice)}
    return [score for name, score in {key(score): score for score in listed}.items() if name not in chosen]


async def roll(rules: BookRules, sheet: Adventurer, table: Table, *, veteran: bool = False) -> Adventurer:
    """Give a hero what the book's rules do. A `veteran` of another book gets only what they lack."""
    table.tell(log.note, "Goes on into" if veteran else "Sets out into", sheet.book or rules.title)
    for score in starting_scores(rules):
        if not (veteran and tallies.named(sheet, score.name)):
            sheet = await numbers.give_score(sheet, score, table, together=True)
    for companion in rules.companions:
        if not pack.held(sheet.companions, companion.name):
            sheet = await pack.with_companion(sheet, companion, table)
    for item in rules.items:
        sheet = sheet if pack.held(sheet.items, item.name) else pack.with_item(sheet, item)
    for spell in rules.spells:
        sheet = sheet if pack.held(sheet.spells, spell.name) else pack.with_spell(sheet, spell)
    return sheet


def allowance(choice: StartingChoice, sheet: Adventurer) -> int:
    """Return how many things the hero may take."""
    if choice.picks.isdecimal():
        return int(choice.picks)
    score = tallies.named(sheet, choice.picks)
    return 0 if score is None else min(max(score.value, 0), MOST_PICKS)


async def choose(rules: BookRules, picks: Picks, sheet: Adventurer, table: Table) -> Adventurer:
    """Give a hero what the reader picked. A spell gets one use for each time that it is picked."""
    for choice in rules.choices:
        taken = picks.get(choice.name, ())
        if len(taken) > (most := allowance(choice, sheet)):
            raise Refused(f"{choice.name}: the book allows {most}, not {len(taken)}.")
        if strange := next((label for label in taken if label not in choice.alternatives), None):
            raise Refused(f"{choice.name}: {quoted(strange)} is not on offer.")
        parts = [rules.part(choice, text) for label in taken for text in choice.alternatives[label]]
        if not taken and any(
            isinstance(rules.part(choice, t), Counter) for each in choice.alternatives.values() for t in each
        ):
            raise Refused(f"{choice.name}: choose one, since it gives the hero's scores.")
        counted = (
            f"{label} x{taken.count(label)}" if taken.count(label) > 1 else label for label in dict.fromkeys(taken)
        )
        table.tell(log.note, f"{choice.name}:", ", ".join(counted) or "nothing")
        for part in parts:
            if isinstance(part, Counter):
                sheet = await numbers.give_score(sheet, part, table)
            elif isinstance(part, Item):
                sheet = pack.with_item(sheet, await _with_its_weapon(part, sheet, table))
            else:
                once = choice.gives == Gift.SPELLS and not part.has_price
                sheet = pack.with_spell(sheet, part.but(uses=1) if once else part)
        sheet = _with_labels(sheet, choice, taken)
    return sheet


def _with_labels(sheet: Adventurer, choice: StartingChoice, taken: Sequence[str]) -> Adventurer:
    """Keep the label of each labelled pick as a codeword, as in `Profession: Rogue`, since the book may ask."""
    for label in taken:
        word = Row(name=f"{choice.name}: {label}"[:_LONGEST_CODEWORD].rstrip())
        if label not in choice.alternatives[label] and not pack.held(sheet.codewords, word.name):
            sheet = pack.with_codeword(sheet, word)
    return sheet


async def _with_its_weapon(item: Item, sheet: Adventurer, table: Table) -> Item:
    """Pick the weapon of Lone Wolf's Weaponskill with a random number. Any other item stays as it is."""
    if sheet.preset != Preset.LONE_WOLF or item.name != kai_gear.WEAPONSKILL:
        return item
    throw = await numbers.roll(sheet, "1d10", "the weapon of Weaponskill", table)
    item = item.but(name=f"{item.name} in {kai_gear.SKILLED_WEAPONS[throw.total]}")
    table.tell(log.note, f"Picks {throw.total}:", item.name)
    return item


async def follow(rules: BookRules, sheet: Adventurer, table: Table) -> Adventurer:
    """Bring a hero in mid-adventure into line with changed rules. New scores wait on the sheet to be rolled."""
    table.tell(log.note, "The book's rules are changed")
    sheet = sheet.but(preset=rules.system)
    for score in (rule.counter for rule in rules.scores):
        if tallies.named(sheet, score.name) is None:
            sheet = sheet.but(counters=(*sheet.counters, score))
        elif old := pack.held(sheet.counters, score.name):
            new = old.but(test=score.test, fatal=score.fatal)
            if old.limit is None:
                new = new.but(limit=score.limit, limit_roll=score.limit_roll)
            sheet = sheet.but(counters=tuple(new if each is old else each for each in sheet.counters))
    return sheet
