"""Turning a bestiary's rows into stat blocks. Whatever is assumed or not understood is noted on the sheet."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from claysim.api import Draft, Refused, Slot, fold_label, quoted
from claysim.rulesets.dungeon.imported_row import ImportedRow
from claysim.rulesets.dungeon.notation import (
    alignment,
    appearing,
    armour,
    asides,
    attacks,
    hit_dice,
    morale,
    routines,
    specials,
    traits,
)
from claysim.rulesets.dungeon.notation.namesakes import told_apart
from claysim.rulesets.dungeon.notation.numbers import normalised
from claysim.rulesets.dungeon.tables import CharacterClass

ASCENDING = f"Its armour classes are ascending. Each is kept as {armour.PIVOT} less its figure, so 10 becomes 9."
OR_WEAPON = "Where damage is dice “or by weapon”, the dice are taken."
NOT_READ = "Where {} could not be read, the text is kept in the notes."
FLAGGED = "Where a figure had to be assumed, the monster's sheet says so, under To check."

_ASCENDING_COLUMN = re.compile(r"aac|asc(?:ending)?ac|acasc(?:ending)?|ascendingarmou?rclass")
_SPECIAL_COLUMN = re.compile(
    r"s[adq]|(?:abilit(?:y|ies)|powers?|traits?|talents?|features?)\d*|actions"
    r"|sp(?:ec|ecial|c?l)?(?:at[tk]|def|qual|abil|power)\w*"
)
_LEVEL_COLUMN, _BONUS_COLUMN = re.compile("lv"), re.compile("attackbonus|atkbonus|b?ab")
_WORTH_COLUMN = re.compile("(?:level|cl|challengelevel)xp(?:value)?")
_DESCRIPTION_COLUMN = re.compile("desc(?:ription)?|combat")
_NEEDS_MAGIC_COLUMN = re.compile(r"(?:flags)?(?:special|magic(?:al)?)weapons?(?:required|needed|only)")
_AND_SPECIAL = re.compile(r"(?:\+|\bplus|\band|&) ?special\b", re.IGNORECASE)
_MILD = r"(?:sleep|weak|mild|non-?lethal|sick|nausea|blind|slow|paraly)[a-z]*"
_MILD_POISON = re.compile(
    rf"\b(?:poison|venom) \({_MILD}[a-z ]*\)|\b(?:{_MILD} ){{1,2}}(?:poison|venom)", re.IGNORECASE
)
_PLAYED = ("morale", "saves", "save", "thac0", "max_hp", "xp_value")  # fields that change a fight or its reward
_YES = re.compile("yes|true", re.IGNORECASE)
_SEE_BELOW = re.compile(rf"see (?:below|text|description)\.?|varies|variable|{_YES.pattern}", re.IGNORECASE)
_UNSAID = re.compile(rf"{_SEE_BELOW.pattern}|standard|false", re.IGNORECASE)
_WORTH_BY_HIT_POINTS = re.compile(r"(?:[\dIVX]+|[AB]) ?/ ?([\d,]+)(?: ?\+.*)?|([\d,]+) ?\+ ?\d+ ?(?:/|per ) ?hp")
_BY_HOUSE_RULE = "played by the house rule, not as described: {}"
_LONGEST_TRAITS = 6_000
_LONGEST_NOTES = 19_000  # with the columns that have no field; a sheet takes a little more


class _Scales(NamedTuple):
    """What only a whole file can tell of its figures."""

    ascending: bool
    morale_of_20: bool


def tidied(rows: list[Draft], slots: Mapping[str, Slot], for_adventurers: Collection[str]) -> list[Draft]:
    figures = (armour.bare(row.cells.get("ac", "")) for row in rows)
    ascending = armour.runs_upwards([figure for figure in figures if figure is not None])
    # Shadowdark measures in "near", and its armour classes ascend even where all are 10 or less.
    ascending = ascending or any(map(_is_shadowdark, rows))
    scales = _Scales(ascending, morale.is_out_of_20([row.cells.get("morale", "") for row in rows]))
    return told_apart([row if row.problems else _RowReader(row, slots).tidied(scales, for_adventurers) for row in rows])


def _is_shadowdark(row: Draft) -> bool:
    return re.match(r"(?:double )?near\b", row.cells.get("move", "")) is not None


class _RowReader(ImportedRow):
    def tidied(self, scales: _Scales, for_adventurers: Collection[str]) -> Draft:
        cells = self.cells
        ours = fold_label(cells.get("kind", "")) == CharacterClass.MONSTER  # as Claysim exports it
        monster = ours or not cells.get("kind") or bool(cells.get("hd") and not self.fits("kind"))
        if monster and not ours:
            self.remove_markup()
        for key, doubt in self.draft.doubts.items():
            self.flag(key, doubt)
        self._armour(scales.ascending)
        self._alignment()
        if monster and not ours:
            self._attack_bonus()
            self._abilities()
        self._routine()
        if monster and not ours:
            self._morale(scales.morale_of_20)
            self._monster(for_adventurers)
            self._shorten_extras()
        elif cells.get("hd"):
            self.read("hd", self._hit_dice)
        if not monster and not cells.get("damage") and "damage" not in self.draft.cells:
            cells["damage"] = attacks.BY_WEAPON
        if self.flags:
            cells["flags"] = "\n".join([*cells.get("flags", "").splitlines(), *self.flags])
        if self.flags or (cells.get("flags") and not ours and monster):
            self.remarks.append(FLAGGED)
        return replace(self.draft, cells=cells, extras=self.extras, doubts=self.doubts, remarks=tuple(self.remarks))

    def _monster(self, for_adventurers: Collection[str]) -> None:
        cells = self.cells
        for key in cells.keys() & {"max_hp", "hp"}:
            cells[key] = re.sub(r"(?i)(?<=\d)(?: ?hp)? (?:each|ea\.?|apiece)$", "", cells[key])
        points, stars = cells.get("max_hp") or cells.get("hp"), "*" in cells.get("hd", "")
        if points and not cells.get("hd"):
            points = re.sub(r"(?<=\d) \(.*\)$", "", normalised(points[:100]))  # as "22 (4d8+4)"
            cells["hd"] = self._level_as_hit_dice(points) or f"{points} hp"
        if not cells.get("xp_value") and (rated := self.extra(_WORTH_COLUMN)):
            cells["xp_value"] = rated
        if worth := _WORTH_BY_HIT_POINTS.fullmatch(cells.get("xp_value", "")):
            self.note("xp_value")
            cells["xp_value"] = worth[1] or worth[2]
        elif re.search(r"\bHD\b", cells.get("xp_value", "")):  # one for each size
            self.note("xp_value")
        if cells.get("saves", "").removesuffix("+").isdecimal() and not cells.get("save"):
            cells["save"] = cells.pop("saves").removesuffix("+")
        elif cells.get("save") and not self.fits("save") and not cells.get("saves"):
            cells["saves"] = cells.pop("save")  # as "F2"
        if cells.get("hd"):
            self.read("hd", self._hit_dice)
        self._uncounted_powers(stars)
        if cells.get("appearing"):
            self._appearing()
        for key, text in list(cells.items()):
            if text and key not in ("name", "notes") and (key in for_adventurers or not self.fits(key)):
                if key in _PLAYED and re.search(r"\d", text):
                    self.remarks.append(NOT_READ.format(quoted(self.slots[key].field.label)))
                self.note(key)

    def _uncounted_powers(self, stars: bool) -> None:
        """Flag each sign that the monster's powers are not as its specials have them."""
        routine = "; ".join(self.draft.cells.get(key, "") for key in ("attacks", "damage"))
        counted = set(specials.powers(self.cells.get("specials", "")) if self.fits("specials") else ())
        if not any(flag.startswith("Specials:") for flag in self.flags):
            self._missing_power(stars, routine, counted)
        if specials.Power.POISON in counted and (mild := _MILD_POISON.search(f"{routine}; {self.cells['specials']}")):
            self.flag("specials", _BY_HOUSE_RULE.format(quoted(mild[0])))
        if _YES.fullmatch(self.extra(_NEEDS_MAGIC_COLUMN)) and specials.Power.IMMUNITY not in counted:
            self.flag("specials", "it is marked as needing special weapons, but any weapon wounds it here")

    def _missing_power(self, stars: bool, routine: str, counted: set[specials.Power]) -> None:
        """Flag the first sign of a power that its specials lack."""
        typed = self.draft.cells
        prose = f"{typed.get('notes', '')} {self.extra(_DESCRIPTION_COLUMN, take=False)}"[:_LONGEST_TRAITS]
        explained = counted - {specials.Power.IMMUNITY} or typed.get("specials")
        if stars and not counted:
            self.flag("specials", "its hit dice are starred for a power that is not counted, so M may be too low")
        elif hinted := sorted(traits.mentioned(prose) - counted):
            self.flag("specials", f"its description speaks of {' and '.join(hinted)}, which is not counted")
        elif not explained and _AND_SPECIAL.search(routine):
            self.flag("specials", "the “special” that goes with its attacks is not counted, so M may be too low")

    def _shorten_extras(self) -> None:
        """Cut the longest column that has no field, if the notes could not hold them all."""
        lengths = {heading: len(heading) + len(text) + 3 for heading, text in self.extras.items()}
        if lengths and (over := sum(lengths.values()) + len(self.cells.get("notes", "")) - _LONGEST_NOTES) > 0:
            longest = max(lengths, key=lengths.__getitem__)
            self.extras[longest] = self.extras[longest][:-over]
            self.flag("notes", f"{quoted(longest)} is too long for them, and its end is left out")

    def _alignment(self) -> None:
        if (text := self.cells.get("alignment")) and not self.fits("alignment"):
            self.note("alignment")
            self.cells["alignment"] = alignment.reduced(text)
            self.remarks.append(alignment.REDUCED)

    def _morale(self, out_of_20: bool) -> None:
        text = self.cells.get("morale", "")
        if out_of_20 and (rating := morale.rating(text)):
            self.note("morale")
            self.cells["morale"] = str(morale.on_two_d6(rating))
            self.remarks.append(morale.OUT_OF_20)
        elif first := re.match(r"(\d+)\s*[^\d\s.,%]", text):
            self.note("morale")
            self.cells["morale"] = first[1]

    def _level_as_hit_dice(self, points: str) -> str:
        """Return a monster's level if its hit points are what so many dice might give, as in Shadowdark."""
        level = normalised((self.cells.get("level") or self.extra(_LEVEL_COLUMN, take=False))[:20])
        if not (level.isdecimal() and points.isdecimal() and len(level + points) < 9):
            return ""
        return level if 0 < 2 * int(level) <= int(points) <= 8 * int(level) + 5 else ""

    def _attack_bonus(self) -> None:
        """Turn a bonus to hit, in a cell of its own or among the attacks, into a THAC0."""
        cells, typed = self.cells, self.cells.get("attacks", "")
        if "s" in map(fold_label, self.extras) and re.fullmatch(r"[+-]?\d", cells.get("damage", "")) and "(" in typed:
            self.add_note(f"D: {cells.pop('damage')}")  # Shadowdark's dexterity, beside S for strength
        bare, bonuses = asides.without_bonuses(normalised(typed[:1_000], 1_000))
        if bonuses:
            cells["attacks"] = bare
        if len(set(bonuses)) > 1:
            self.flag("thac0", f"of the bonuses in {quoted(typed, 80)}, the first is taken")
        given = cells.pop("thac0") if cells.get("thac0", "").startswith("+") else self.extra(_BONUS_COLUMN, take=False)
        bonuses += map(int, re.findall(r"^[+-]?\d\d?$", given))
        if bonuses and not cells.get("thac0"):
            cells["thac0"] = str(armour.PIVOT - bonuses[0])
        elif given.startswith("+") and not cells.get("thac0") and not self.extra(_BONUS_COLUMN, take=False):
            self.add_note(f"Attack bonus: {given}")

    def _abilities(self) -> None:
        """Gather the specials from every column that lists some. Descriptions go to the notes."""
        columns = [heading for heading in self.extras if _SPECIAL_COLUMN.fullmatch(fold_label(heading))]
        texts = {"": self.cells.get("specials", "")} | {heading: self.extras.pop(heading) for heading in columns}
        for heading in columns:
            # JSON's {"specialAttacks": {"poison": "save or die"}} has come as a column "specialAttacks poison".
            group, _, title = heading.partition(" ")
            if title[:1].islower() and heading != traits.HEADING and _SPECIAL_COLUMN.fullmatch(fold_label(group)):
                texts[heading] = f"{title} ({texts[heading]})"
        found = [traits.read(text, described=heading == traits.HEADING) for heading, text in texts.items()]
        named = [special for each in found for special in each.specials if special]
        if unsaid := [special for special in named if _SEE_BELOW.fullmatch(special)]:
            self.flag("specials", f"what {quoted(unsaid[0])} refers to is not counted, so M may be too low")
        if any(each.poison_paralyses for each in found):
            for key in self.cells.keys() & {"attacks", "damage"}:
                self.cells[key] = re.sub(r"(?i)\b(?:poison|venom)\b", specials.Power.PARALYSIS, self.cells[key])
        if any(texts.values()):
            self.cells["specials"] = "; ".join(special for special in named if not _UNSAID.fullmatch(special))
        self.add_note("\n".join(note for each in found for note in each.notes)[:_LONGEST_TRAITS])
        # A longer heading is a path into nested JSON, and no ability's name.
        own = [title for title, text in self.extras.items() if title.count(" ") < 2 and traits.is_ability(title, text)]
        if unplayed := [title for each in found for title in each.unplayed] + own:
            self.flag("specials", f"not counted, and yours to play: {quoted(', '.join(unplayed), 120)}")
        if assumed := [title for each in found for title in each.assumed]:
            self.flag("specials", _BY_HOUSE_RULE.format(quoted(", ".join(assumed), 120)))
        if unclear := [words for each in found for words in each.unclear]:
            self.flag("specials", f"{quoted(unclear[0])} is read as something that it resists, but may be its own")

    def _hit_dice(self, text: str, doubts: list[str]) -> str:
        return str(self.slots["hd"].field.read(hit_dice.read(text, doubts).text))

    def _armour(self, ascending: bool) -> None:
        if not self.cells.get("ac") and (own := self.extra(_ASCENDING_COLUMN)):
            self.cells["ac"], ascending = own, True
        if self.cells.get("ac"):
            if ascending:
                self.remarks.append(ASCENDING)
            if armour.needs_magic(self.cells["ac"]):
                self.implied.append(specials.Power.IMMUNITY)
            self.read("ac", lambda text, doubts: str(armour.read(text, doubts, ascending=ascending)))

    def _routine(self) -> None:
        cells = self.cells
        counts, damage = cells.get("attacks", ""), cells.get("damage", "")
        more = self.implied

        def read(_: str, doubts: list[str]) -> str:
            routine = routines.read(counts, damage, doubts, always_counted=_is_shadowdark(self.draft))
            text = attacks.written(routine.modes)
            more.extend(routine.specials)
            return str(self.slots["damage"].field.read(text))

        if counts or damage:
            if re.search(r"\d\s+or\s+by\s+weapon", f"{counts} {damage}"):
                self.remarks.append(OR_WEAPON)
            cells["damage"] = ", ".join(filter(None, (counts, damage)))
            self.read("damage", read)
            cells["attacks"] = ""
        if more and fold_label(cells.get("kind", "")) != CharacterClass.MONSTER:
            cells.setdefault("specials", "")
            self.read("specials", lambda text, _: specials.joined(text, more))

    def _appearing(self) -> None:
        doubts: list[str] = []
        try:
            amount, more = appearing.read(self.cells["appearing"], doubts)
        except Refused:
            amount, more = "", True
        if more:
            self.note("appearing")
        self.cells["appearing"] = amount
        for doubt in doubts:
            self.flag("appearing", doubt)
