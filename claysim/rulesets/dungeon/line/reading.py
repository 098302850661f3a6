"""Reading a typed line. Every word must be understood, or the line is refused."""

import re
from dataclasses import replace

from claysim.api import Refused, quoted
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.line import names, vocabulary
from claysim.rulesets.dungeon.line.entry import INITIATIVE_FIRST, LONGEST, TAKES_A_TURN, Selection, TypedLine, Verb
from claysim.rulesets.dungeon.options import Option, Use, option_names, options

_LARGEST = 9_999
_NOTE = re.compile(r"note\b:?(.*)", re.IGNORECASE)
_FREE_TEXT = re.compile(
    r'(?:^|\s)(?:(?:shown )?(as)|(says)|(is not|isn.t|is no longer|not)|(is|are))\s(.*)|["“](.*?)["”]?$', re.I
)


def read(fight: Fight, selection: Selection, text: str) -> TypedLine:
    if len(text := " ".join(text.split())) > LONGEST:
        raise Refused(f"A line holds at most {LONGEST} characters.")
    if note := _NOTE.fullmatch(text):
        return TypedLine(Verb.NOTE, words=note[1].strip())
    return _LineReader(fight, selection).read(text)


class _LineReader:
    def __init__(self, fight: Fight, selection: Selection) -> None:
        self.fight, self.selection = fight, selection
        self.actor, self.option = selection.acting(fight), selection.option
        self.subject: Fighter | None = None  # a friend named first: the actor if the line takes a turn, else a target
        self.verb: Verb | None = None
        self.targets: list[Fighter] = []
        self.numbers: list[int] = []
        self.signed: list[str] = []
        self.dice = self.words = self._text = ""
        self.hit: bool | None = None
        self.bonus = 0
        self.dealt = self.named_option = False  # it says "6 damage" or "6 to"; it names a weapon or a spell

    def read(self, text: str) -> TypedLine:
        self._text = text.casefold()
        typed = list(names.tokens(self._without_free_text(text)))
        if ":" in typed:
            typed = self._after_the_actor(typed)
        at = 0
        while at < len(typed):
            at += self._take(typed, at)
        return self._entry(bool(text))

    def _without_free_text(self, text: str) -> str:
        """Take the end of the line, where that is a name, a condition or a spell's words in the user's own spelling."""
        if (found := _FREE_TEXT.search(text)) is None:
            return text
        self.words = (found[5] or found[6] or "").strip()
        if found[4] and (rounds := re.fullmatch(r"(.*?)(?: for)? (\d{1,3})(?: rounds?)?", self.words)):
            self.words, self.numbers = rounds[1], [int(rounds[2])]
        if found[4] and self.words.casefold() in vocabulary.VERBS:  # "the party is surprised"
            text, self.words = f"{text[: found.start()]} {self.words}", ""
            return text
        self.verb = Verb.RENAME if found[1] else Verb.LIFT if found[3] else Verb.AFFLICT if found[4] else None
        return text[: found.start()]

    def _after_the_actor(self, typed: list[str]) -> list[str]:
        at = typed.index(":")
        used = self._take_fighters(typed[:at], lists=False) if at else 0
        if used != at or len(self.targets) != 1:
            raise Refused("Before the colon, name the one combatant who acts.")
        self._set_actor(self.targets.pop())
        return typed[at + 1 :]

    def _set_actor(self, me: Fighter) -> None:
        if me is not self.actor:
            self.actor, self.option = me, None

    def _take(self, typed: list[str], at: int) -> int:
        """Read one thing at this place, and return how many tokens it took."""
        token, rest = typed[at], typed[at:]
        if token[-1].isdecimal():
            self._take_number(token)
            return 1
        (long, _), _ = names.best_kinds(self.fight, rest)
        spell, option = self._best_option(rest)
        if max(long, spell[0]) < 2 and (owner := self._only_owner(rest, words=2)) is not None:
            self._set_actor(owner)  # "magic missile" is a spell, though "magic" is a save
            spell, option = self._best_option(rest)
        if max(long, spell[0]) < 2 and (used := self._take_keyword(rest)):
            return used
        is_tag = names.tagged(self.fight, token) is not None and long < 2
        if option is not None and len(token) > 1 and not is_tag and spell > names.best_kinds(self.fight, rest)[0]:
            self.option, self.named_option = option, True
            return spell[0]
        if not (used := self._take_fighters(rest, lists=self._takes_several(typed))):
            if (owner := self._only_owner(rest, words=1)) is not None:
                self._set_actor(owner)
                return self._take(typed, at)
            raise Refused(
                f"{quoted(token)} is no combatant, weapon, spell or command. "
                "F1 lists the commands. To log it anyway, begin with “note”."
            )
        me, chosen = self.actor, self._chosen()
        is_friend = me is not None and len(self.targets) == 1 and self.targets[0].side == me.side
        if not at and is_friend and (chosen is None or chosen.use == Use.WEAPON):
            self.subject = self.targets[0]
            self._set_actor(self.subject)
        return used

    def _only_owner(self, rest: list[str], words: int) -> Fighter | None:
        """Return the one other combatant with a weapon or spell that so many words name, so `sleep` finds its caster.

        Return None if the line has already said who acts or with what. Refuse it if the owner's turn is over.
        """
        if self.subject or self.named_option or ":" in self._text or len(rest) < words:
            return None
        fight, said = self.fight, " ".join(rest[:words])
        others = (me for me in fight.fighters if me is not self.actor and me.able and (me.weapons or me.spells))
        owners = [me for me in others if any(_match(rest, name)[0] >= words for name in option_names(me))]
        if not owners or (len(said) < 3 and not self._has_initials(owners[0], said)):
            return None
        if not fight.order:
            raise Refused(INITIATIVE_FIRST)
        side = None if self.actor is None else self.actor.side
        waiting = [me for me in owners if me.side == side and me.acted < fight.round]
        if len(waiting := fight.front_rank(waiting) or waiting) > 1:
            raise Refused(f"Whose {quoted(said)}? Begin with a name: {', '.join(me.name for me in waiting[:4])}.")
        if not waiting:
            name = owners[0].name
            raise Refused(f"It is not {name}'s turn. To act out of turn, begin with “{name.casefold()}:”.")
        return waiting[0]

    @staticmethod
    def _has_initials(me: Fighter, said: str) -> bool:
        return len(said) > 1 and said in map(names.initials, option_names(me))

    def _take_number(self, token: str) -> None:
        if "." in token or any(int(digits) > _LARGEST for digits in re.findall(r"\d+", token)):
            raise Refused(f"{quoted(token)} is not a whole number up to {_LARGEST:,}.")
        if token[0] == "#":
            self.option, self.named_option = int(token[1:]) - 1, True
        elif token[0] in "+-":
            if self.signed:
                raise Refused("Type one number with a sign, and not two.")
            self.signed.append(token)
        elif "d" in token:
            if self.dice:
                raise Refused("Type one set of dice, such as 2d6+1.")
            self.dice = token
        elif (pair := names.PAIR.fullmatch(token)) and not self.numbers:
            self.numbers.append(int(pair[1]))
            self.bonus += int(pair[2])
        else:
            self.numbers.append(sum(map(int, pair.groups())) if pair else int(token))

    def _take_keyword(self, rest: list[str]) -> int:
        for used in (2, 1):
            phrase = " ".join(rest[:used])
            if len(rest) >= used and phrase in vocabulary.VERBS:
                verb, words = vocabulary.VERBS[phrase]
                if self.verb not in (None, verb):
                    raise Refused(f"Enter one thing at a time: {quoted(phrase)} is a second.")
                self.verb, self.words = verb, words or self.words
                return used
        token = rest[0]
        if token == vocabulary.HIT_POINTS and self.verb is None and not self.numbers and _is_figure(rest[1:]):
            self.verb, self.words = Verb.SET, token
        elif token in vocabulary.VERDICTS:
            self.hit = vocabulary.VERDICTS[token]
        elif token in vocabulary.RANGES:
            self.bonus += vocabulary.RANGES[token]
        elif token in vocabulary.DEALT:
            self.dealt = self.dealt or token != "to" or bool(self.numbers or self.dice)
        elif token in vocabulary.THREATS and self.verb in (Verb.SAVE, None) and not self._best_option(rest)[0][0]:
            self.verb, self.words = Verb.SAVE, token
        elif token in vocabulary.SIDES:
            sides = vocabulary.SIDES[token]
            self.targets += (me for me in self.fight.fighters if me.standing and min(me.side, 1) in sides)
        else:
            return int(token in vocabulary.FILLERS)
        return 1

    def _take_fighters(self, rest: list[str], *, lists: bool) -> int:
        (long, _), kinds = names.best_kinds(self.fight, rest)
        numbered = len(rest) > 1 and any(me.name == f"{me.species} {rest[1]}" for kind in kinds for me in kind)
        # "g3" is Goblin 3, though g alone is a tag.
        if (
            long < 2
            and (me := names.tagged(self.fight, rest[0]))
            and not (numbered and f"{rest[0]}{rest[1]}" in self._text)
        ):
            found, used = [me], 1
        elif long:
            found, used = names.take_named(self.fight, rest, lists=lists)
        else:
            return 0
        self.targets += found
        return used

    def _options(self) -> list[Option]:
        return [] if self.actor is None else options(self.fight, self.actor)

    def _chosen(self) -> Option | None:
        own = self._options()
        if self.option is not None and not 0 <= self.option < len(own):
            raise Refused(f"There is no weapon or spell number {self.option + 1} to use.")
        return None if self.option is None else own[self.option]

    def _best_option(self, rest: list[str]) -> tuple[tuple[int, int], int | None]:
        own = self._options()
        scores = [_match(rest, option.name) for option in own]
        if not (best := max(scores, default=(0, 0)))[0]:
            return best, None
        alike = list(dict.fromkeys(option.name for option, score in zip(own, scores, strict=True) if score == best))
        if len(alike) > 1 and len(rest[0]) > 2 and rest[0] not in vocabulary.KEYWORDS:
            raise Refused(f"{quoted(' '.join(rest[: best[0]]))} could be {' or '.join(alike)}. Which one?")
        return (best, scores.index(best)) if len(alike) == 1 else ((0, 0), None)

    def _takes_several(self, typed: list[str]) -> bool:
        chosen = self._chosen()
        commanded = self.verb is not None or any(each in vocabulary.VERBS or each[0] in "+-" for each in typed)
        return commanded or (self.dealt and len(self.numbers) < 2) or (chosen is not None and chosen.several)

    def _entry(self, typed: bool) -> TypedLine:
        verb, amount = self._meaning(typed)
        named = [me for me in self.targets if verb not in (*TAKES_A_TURN, Verb.SELECT) or me is not self.subject]
        # What was picked for one combatant's turn does not carry over to another's.
        picked = self.selection.targets if self.subject is None or verb != Verb.SELECT else ()
        targets = tuple(dict.fromkeys(me.place for me in named)) or picked
        actor = None if self.actor is None else self.actor.place
        entry = TypedLine(
            verb, actor, self.option, targets, tuple(self.numbers), amount, self.hit, self.bonus, self.words
        )
        if not amount and self.dice:
            raise Refused(f"To deal dice of damage, type “{self.dice} to” and a name.")
        return (
            replace(entry, numbers=()) if amount else replace(entry, bonus=self.bonus + sum(map(_bonus, self.signed)))
        )

    def _meaning(self, typed: bool) -> tuple[Verb, str]:
        """Decide what the line does, and for damage or healing, how much."""
        amounts = [*map(str, self.numbers), *filter(None, [self.dice]), *self.signed]
        chosen = self._chosen()
        magic = chosen is not None and chosen.use != Use.WEAPON
        plain = self.verb is None and self.hit is None and not self.named_option and len(amounts) == 1
        if self.verb == Verb.HEAL or (plain and (self.signed or (self.dealt and not magic))):
            if len(amounts) != 1 or self.bonus:
                raise Refused("Say how many hit points, once: “pip +4”, or “6 to goblin 3”.")
            return Verb.HEAL if self.verb or amounts[0][0] == "+" else Verb.DAMAGE, amounts[0].lstrip("+-")
        if self.verb == Verb.SET and self.signed and not self.numbers:  # an armour class below 0
            self.numbers.append(_bonus(self.signed.pop()))
        if self.verb is not None and self.verb != Verb.ATTACK:
            return self.verb, ""
        if magic:
            return Verb.USE, ""
        attacks = not typed or self.verb or amounts or self.hit is not None or self.named_option or self.bonus
        return Verb.ATTACK if attacks else Verb.SELECT, ""


def _match(rest: list[str], option: str) -> tuple[int, int]:
    """Match a weapon or spell as a name is matched, or else by its initials or the end of its name."""
    if (found := names.match(rest, option))[0]:
        return found
    by_initials = len(rest[0]) > 1 and rest[0] == names.initials(option) and rest[0] not in vocabulary.KEYWORDS
    return (1, 0) if by_initials or (len(rest[0]) > 2 and option.casefold().endswith(rest[0])) else found


def _is_figure(rest: list[str]) -> bool:
    return bool(rest) and rest[0].isdecimal()


def _bonus(token: str) -> int:
    if "d" in token:
        raise Refused(f"{quoted(token)} cannot be a bonus. Type a number, such as +2.")
    return int(token)
