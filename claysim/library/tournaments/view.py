"""An immutable snapshot of a tournament."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, groupby

import msgspec

from claysim.analysis import elo
from claysim.analysis.fixtures import knockout_round
from claysim.engine.ruleset import AnyRuleset, Ruleset
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup, LineupEntry
from claysim.library.rosters.roster import name_key
from claysim.library.tournaments.bouts import Bout, bouts_of, current_round, last_begun, next_ready
from claysim.library.tournaments.seal import dice_key
from claysim.library.tournaments.standings import Standing, league_places, tallies
from claysim.library.undo import UndoLabels
from claysim.rulesets import RULESETS
from claysim.sheets import Sheet
from claysim.store.tournaments import Entered, Format, Tournament
from claysim.text import counted


@dataclass(frozen=True)
class TournamentView:
    id: str
    head: Tournament
    entrants: tuple[Entered, ...]
    bouts: tuple[Bout, ...]
    first_ratings: tuple[float, ...]
    undo_labels: UndoLabels = field(default_factory=UndoLabels)
    until: int | None = None  # the round after which it is shown, if that is not the present

    @property
    def ruleset(self) -> AnyRuleset | None:
        return RULESETS.get(self.head.ruleset)

    @property
    def knockout(self) -> bool:
        return self.head.format == Format.KNOCKOUT

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(entrant.name for entrant in self.entrants)

    @property
    def finished(self) -> bool:
        return all(bout.decided for bout in self.bouts)

    @property
    def awaits_word(self) -> bool:
        """Whether it is sealed, and cannot be drawn until a reader has named a word."""
        return self.head.seal is not None and not self.head.seal.word

    @property
    def played(self) -> int:
        return sum(bout.fought for bout in self.bouts)

    @cached_property
    def rounds(self) -> dict[int, list[Bout]]:
        """Each round's bouts, in the order of the rounds."""
        in_order = sorted(self.bouts, key=lambda bout: bout.round)
        return {round: list(bouts) for round, bouts in groupby(in_order, key=lambda bout: bout.round)}

    @cached_property
    def current_round(self) -> int | None:
        return current_round(self.bouts)

    @cached_property
    def reached(self) -> int:
        """The last round that has a result to post, or 0. Walkovers that follow the last bout are posted with it."""
        if self.current_round is None:
            return max(last_begun(self.bouts), *(max(each.joined, each.left) for each in self.entrants))
        return max(last_begun(self.bouts), self.current_round - 1)

    @property
    def next_bout(self) -> Bout | None:
        return next((bout for bout in self.bouts if bout.under_way), None) or next_ready(self.bouts)

    def after_round(self, round: int, results_until: int | None = None) -> "TournamentView":
        """Return the tournament as it stood after a round, without the results, entries and withdrawals since."""
        there = (each for each in self.entrants if each.joined <= round)
        entrants = tuple(msgspec.structs.replace(each, left=0) if each.left > round else each for each in there)
        last = round if results_until is None else results_until
        fights = (fight for bout in self.bouts if bout.round <= last for fight in bout.fights)
        bouts = bouts_of(self.head.format, entrants, fights)
        ratings = self.first_ratings[: len(entrants)]
        return replace(self, entrants=entrants, bouts=bouts, first_ratings=ratings, until=round)

    @property
    def champions(self) -> list[str]:
        return [standing.name for standing in self.standings if standing.place == 1 and self.finished]

    @property
    def game(self) -> str:
        return self.head.ruleset if self.ruleset is None else self.ruleset.name

    @property
    def about(self) -> str:
        return f"{self.game} · {self.head.format} of {len(self.entrants)}"

    @property
    def progress(self) -> str:
        if self.awaits_word:
            return "Sealed, and waiting for a reader’s word"
        if not self.finished:
            real = [bout for bout in self.bouts if not bout.bye and not bout.absent]
            return f"{self.played} of {counted(len(real), 'bout')} fought"
        *others, last = self.champions
        return f"{', '.join(others)} and {last} share the title" if others else f"{last} is the champion"

    def round_name(self, round: int) -> str:
        return knockout_round(round, self.bouts[-1].round) if self.knockout else f"Round {round}"

    def bout_name(self, bout: Bout) -> str:
        """Return a name such as "Semi-final 2"."""
        name = self.round_name(bout.round)
        peers = [each.number for each in self.rounds[bout.round] if not each.bye]
        if bout.bye or len(peers) == 1:
            return name.removesuffix("s")
        return f"{name[:-1] if name.endswith('s') else f'{name}, bout'} {peers.index(bout.number) + 1}"

    def who(self, bout: Bout, place: int) -> str:
        """Name the upper or lower entrant of a bout, or the bout that they will come from."""
        if (entrant := bout.pair[place]) is not None:
            return self.names[entrant]
        return f"Winner of {self.bout_name(self.bouts[bout.feeders[place]]).lower()}" if bout.feeders else "Bye"

    def parts(self, bout: Bout) -> tuple[str, str, str, str]:
        """Describe a bout in four parts: a name, a verb, another name, and a remark."""
        if bout.bye:
            return self.who(bout, 0), "has a bye", "", ""
        first, second = [self.names[entrant] for entrant in bout.sides] or (self.who(bout, 0), self.who(bout, 1))
        if len(bout.absent) == 2:
            return first, "and", second, "both withdrawn"
        if bout.absent:
            winner, loser = (second, first) if bout.absent[0] == bout.sides[0] else (first, second)
            return winner, "has a walkover against", loser, "withdrawn"
        last = bout.fights[-1].result if bout.fights else None
        draws = f"after {counted(bout.draws, 'draw')}" if bout.draws else ""
        if not bout.decided or last is None:
            return first, "against", second, ", ".join(filter(None, ("under way" if bout.under_way else "", draws)))
        if bout.winner is None:
            return first, "draws with", second, ""
        if last.winner is None:
            return first, "goes through as the higher seed against", second, draws
        winner, loser = (second, first) if last.winner else (first, second)
        noun = (self.ruleset or Ruleset).round_noun.lower()
        length = counted(last.rounds, noun) if last.rounds else ""
        return winner, "beats", loser, ", ".join(filter(None, (length, draws)))

    def told(self, bout: Bout) -> str:
        *sentence, rest = self.parts(bout)
        return " ".join(filter(None, sentence)) + (f" ({rest})" if rest else "")

    @cached_property
    def ratings(self) -> dict[str, float]:
        """Each entrant's present rating, by `name_key`."""
        return dict(zip(map(name_key, self.names), elo.rated(self.first_ratings, self._games()), strict=True))

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        # A walkover is known weeks ahead, and is not scored until its round comes.
        until = self.until or (max(self.rounds) if self.finished else self.reached)
        tallied = tallies(len(self.entrants), (bout for bout in self.bouts if bout.round <= until or self.knockout))
        fell = {bout.loser: bout.round for bout in self.bouts if bout.loser is not None}
        if self.knockout:
            merits = [fell.get(entrant, len(self.bouts) + 1) for entrant in range(len(self.entrants))]
            notes = ["withdrawn" if each.left else "" for each in self.entrants]
            places = [(1 + sum(other > own for other in merits), note) for own, note in zip(merits, notes, strict=True)]
        else:
            places = league_places(self.entrants, tallied, self.head.tiebreaks)
        standings = (
            Standing(
                place,
                entrant,
                name,
                tally.won,
                tally.drawn,
                tally.lost,
                tally.margin,
                self.ratings[name_key(name)],
                self.ratings[name_key(name)] - self.first_ratings[entrant],
                self._fate(fell.get(entrant)),
                note,
            )
            for entrant, (name, tally, (place, note)) in enumerate(zip(self.names, tallied, places, strict=True))
        )
        # Ratings come from other tournaments, which a reader who checks this one does not have.
        return tuple(sorted(standings, key=lambda each: (each.place, 0 if self.head.tiebreaks else -each.rating)))

    def lineup(self, bout: Bout) -> Lineup:
        """Return the line-up of a bout's next fight. It is made of copies, so no sheet is changed."""
        sheets = enumerate(self.sheets(bout.sides))
        entries = (LineupEntry(sheet, side, copy_of=self.entrants[bout.sides[side]].copy_of) for side, sheet in sheets)
        key = "" if self.head.seal is None else dice_key(self.head.seal, bout)
        return Lineup(self.installed(), tuple(entries), self.options(), dice_key=key)

    def installed(self) -> AnyRuleset:
        if self.ruleset is None:
            raise Refused(f"The ruleset {self.head.ruleset} is not installed. The results can still be read.")
        return self.ruleset

    def options(self) -> dict[str, str]:
        known = self.installed().options.slots()
        return {key: text for key, text in self.head.options.items() if key in known}

    def sheets(self, entrants: Sequence[int]) -> list[Sheet]:
        try:
            return [msgspec.convert(self.entrants[each].sheet, self.installed().sheet) for each in entrants]
        except msgspec.ValidationError as error:
            raise Refused(f"A sheet in this tournament cannot be read ({error}). Its results are safe.") from None

    def _fate(self, fell: int | None) -> str:
        if fell is None or not self.knockout:
            return ("Champion" if self.finished else "Still in") if self.knockout else ""
        return self.round_name(fell)

    def _games(self) -> Iterator[tuple[int, int, float]]:
        for bout in chain.from_iterable(self.rounds.values()):
            for result in bout.results:
                yield bout.sides[0], bout.sides[1], 0.5 if result.winner is None else 1 - result.winner
