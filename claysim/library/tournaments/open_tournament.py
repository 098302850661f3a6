"""Running one tournament: beginning and settling its bouts, and taking results back."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from claysim.analysis.elo import FIRST_RATING
from claysim.engine.solver import Player
from claysim.engine.steps import Seat
from claysim.errors import Refused, quoted
from claysim.library.battles.battles import Battles
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.changes import TOURNAMENTS
from claysim.library.rosters.roster import name_key
from claysim.library.tournaments.bouts import Bout, bouts_of, current_round, next_ready, refreshed
from claysim.library.tournaments.bouts_command import BoutsCommand
from claysim.library.tournaments.entrants import NEEDS_WORD, reinstated, with_late_entrant, without
from claysim.library.tournaments.entry import read_name
from claysim.library.tournaments.results import result_of, seed_of
from claysim.library.tournaments.seal import drawn, read_word
from claysim.library.tournaments.view import TournamentView
from claysim.library.undo import Edit, Swap, UndoStack
from claysim.sheets import Sheet
from claysim.store.document import Unreadable
from claysim.store.tournaments import BoutBattle, Entered, Seal, TournamentFile

_ACTIONS_AT_ONCE = 300


class OpenTournament:
    """One tournament. `peers` are all of the library's, since entrants bring their ratings from earlier ones."""

    def __init__(
        self, file: TournamentFile, battles: Battles, undo: UndoStack, peers: Collection["OpenTournament"]
    ) -> None:
        self.id, self.file, self._topic = file.id, file, f"{TOURNAMENTS}/{file.id}"
        self._battles, self._undo, self._peers = battles, undo, peers
        self._bouts: tuple[Bout, ...] = ()

    def view(self, first_ratings: tuple[float, ...] | None = None) -> TournamentView:
        if first_ratings is None:
            own = (view for view in history(self._peers, self.file.head.ruleset) if view.id == self.id)
            return next(own, None) or self.view((FIRST_RATING,) * len(self.file.entrants))
        labels = self._undo.labels(self._topic, self._last_fight())
        return TournamentView(self.id, self.file.head, self.file.entrants, self.bouts(), first_ratings, labels)

    def bouts(self) -> tuple[Bout, ...]:
        """Return the bouts, brought up to date with whatever was played or undone in their battles."""
        return self._caught_up(self.file.fights)

    def rename(self, name: str) -> None:
        self.file.change(name=read_name(name) or self.file.head.name)

    def give_word(self, text: str) -> None:
        """Take a reader's word, and make a sealed tournament's draw from it. Giving the same word again is harmless."""
        seal, word = self.file.head.seal, read_word(text)
        if seal is None:
            raise Refused("This tournament is not sealed, so it takes no word.")
        if seal.word not in ("", word):
            raise Refused(f"The word is already {quoted(seal.word)}, and cannot be changed.")
        if not seal.word:
            seal = replace(seal, word=word)
            self._change("Give the word", drawn(seal, self.file.entrants), seal)

    def enter_late(self, sheet: Sheet, sheet_id: str | None = None) -> None:
        self._change(f"Add {sheet.name}", with_late_entrant(self._present(), sheet, sheet_id))

    def withdraw(self, entrant: int) -> None:
        """Withdraw an entrant. A bout of theirs that is under way is taken back."""
        changed, label = without(self._present(), entrant), f"Withdraw {self.file.entrants[entrant].name}"
        begun = (fight.battle for bout in self.bouts() if bout.ready and entrant in bout.sides for fight in bout.fights)
        with self._undo.group(self._topic, label):
            (command := BoutsCommand(self, withdrawn=frozenset(begun))).redo()
            self._undo.push(self._topic, label, command)
            self._change(label, changed)

    def reinstate(self, entrant: int) -> None:
        self._change(f"Bring back {self.file.entrants[entrant].name}", reinstated(self._present(), entrant))

    def play(self, number: int, seat: Seat) -> str:
        """Return the id of a bout's battle, starting it if need be, with both sides in such a seat."""
        bout = self._ready(number)
        seat = seat if self.file.head.seal is None else Seat(bot=True)  # a reader can play again only what bots did
        opened = self._battle(bout, seat, f"Begin {self._title(bout)}", None)
        for place, taken in enumerate(opened.seats):
            if taken.bot != seat.bot:
                opened.seat(place, seat)
        return opened.id

    def settle(
        self, number: int | None, merge_key: object, bot: Player | None = None, last_round: int | None = None
    ) -> bool:
        """Let bots play part of one bout, or with None of the next up to `last_round`. Return whether there is more."""
        bout = next_ready(self.bouts(), last_round) if number is None else self._ready(number)
        if bout is None:
            return False
        several = "every bout" if last_round is None else f"round {last_round}"
        label = f"Settle {several if number is None else self._title(bout)}"
        opened = self._battle(bout, Seat(), label, merge_key)
        before = opened.record.position
        opened.use_bot(bot)
        opened.play_out(_ACTIONS_AT_ONCE)
        moved = {opened.id: (before, opened.record.position)}
        self._undo.push(self._topic, label, BoutsCommand(self, moved=moved), merge_key)
        bouts = self._caught_up({n: fight for n, fight in self.file.fights.items() if fight.battle == opened.id})
        return next_ready(bouts, last_round) is not None if number is None else bouts[number].ready

    def settle_all(self, last_round: int | None = None) -> None:
        merge_key = object()
        while self.settle(None, merge_key, last_round=last_round):
            pass

    def settle_rounds(self, count: int) -> None:
        """Settle so many rounds, beginning with the first that is unfinished."""
        for _ in range(count):
            if (round := current_round(self.bouts())) is None:
                return
            self.settle_all(round)

    def take_back(self, number: int) -> int:
        """Make a bout unfought. Return how many later bouts were taken back with it."""
        before = self.bouts()
        if battles := frozenset(fight.battle for fight in before[number].fights):
            (command := BoutsCommand(self, withdrawn=battles)).redo()
            self._undo.push(self._topic, f"Take back {self._title(before[number])}", command)
        pairs = zip(before[number + 1 :], self.bouts()[number + 1 :], strict=True)
        return sum(bool(was.fights) and not now.fights for was, now in pairs)

    @property
    def last_edit(self) -> Edit | None:
        return self._undo.undoable(self._topic)

    def undo(self) -> None:
        """Undo the latest edit. When this run has none left, undo goes on through the fights, the latest first."""
        self._undo.undo(self._topic, self._last_fight())

    def redo(self) -> None:
        self._undo.redo(self._topic)

    def _present(self) -> TournamentView:
        """Return a view without ratings or labels, which is quick to make."""
        return TournamentView(self.id, self.file.head, self.file.entrants, self.bouts(), ())

    def _change(self, label: str, entered: Sequence[Entered], seal: Seal | None = None) -> None:
        def save(value: tuple[Sequence[Entered], Seal | None]) -> None:
            self.file.change(value[0], seal=value[1])
            self._bouts = ()

        before = self.file.entrants, self.file.head.seal
        (command := Swap(save, before, (entered, seal or self.file.head.seal))).redo()
        self._undo.push(self._topic, label, command)

    def _caught_up(self, fights: Mapping[int, BoutBattle]) -> tuple[Bout, ...]:
        """Return the bouts, after copying any new results of these fights from their battles."""
        if changed := {n: seen for n, fight in fights.items() if (seen := self._updated(fight)) is not fight}:
            self._put(changed)
        if not self._bouts:
            self._bouts = bouts_of(self.file.head.format, self.file.entrants, self.file.fights.values())
        return self._bouts

    def _put(self, fights: Mapping[int, BoutBattle]) -> None:
        """Save fights, and work out again only the bouts that they bear on."""
        file, numbers = self.file, {fight.bout for fight in fights.values()}
        file.put(fights)
        if self._bouts:
            self._bouts = refreshed(self._bouts, numbers, file.head.format, file.entrants, file.fights.values())

    def _last_fight(self) -> Edit | None:
        counting = {fight.battle: bout for bout in self.bouts() for fight in bout.fights}
        for fight in reversed(self.file.fights.values()):
            if fight.battle in counting:
                command = BoutsCommand(self, frozenset([fight.battle]))
                return Edit(self._title(counting[fight.battle]), {self._topic}, [command])
        return None

    def _ready(self, number: int) -> Bout:
        bout = self.bouts()[number]
        if not bout.ready:
            why = "has been decided. Take its result back first" if bout.decided else "waits for an earlier one"
            raise Refused(f"That bout {why}.")
        return bout

    def _battle(self, bout: Bout, seat: Seat, label: str, merge_key: object) -> OpenBattle:
        if bout.under_way and (opened := self._opened(bout.fights[-1].battle)) is not None:
            return opened
        if (view := TournamentView(self.id, self.file.head, self.file.entrants, self._bouts, ())).awaits_word:
            raise Refused(NEEDS_WORD)
        # The dice follow from the bout, so that taking it back is no way to a reroll.
        seed = seed_of(self.file.head, bout)
        lineup = view.lineup(bout)
        # The battle is saved first: cut off here, it is only a battle that nobody has played.
        opened = self._battles.start(lineup, seed, [seat] * len(lineup.opening(seed).seats))
        self._put({len(self.file.fights) + 1: BoutBattle(opened.id, bout.number, bout.marks)})
        self._undo.push(self._topic, label, BoutsCommand(self, frozenset([opened.id])), merge_key)
        return opened

    def _opened(self, battle: str) -> OpenBattle | None:
        try:
            return None if self._battles.summary(battle) is None else self._battles.open(battle)
        except Unreadable:
            return None

    def _updated(self, fight: BoutBattle) -> BoutBattle:
        summary = self._battles.summary(fight.battle)
        if summary is None or summary.played == fight.seen or (fight.result is None and not summary.finished):
            return fight
        if (opened := self._opened(fight.battle)) is None:
            return fight
        result = result_of(fight.battle, opened.ruleset, opened.record)
        updated = replace(fight, result=result, seen=None if result is None else summary.played)
        return fight if updated == fight else updated

    def set_withdrawn(self, battles: Collection[str], restore: Collection[str]) -> None:
        touched = (
            (n, fight) for n, fight in self.file.fights.items() if fight.battle in battles or fight.battle in restore
        )
        self._put({number: replace(fight, withdrawn=fight.battle in battles) for number, fight in touched})

    def move(self, battle: str, start: int, end: int) -> None:
        """Move a battle from one position to another, unless it has been played differently since."""
        opened = self._opened(battle)
        if opened is not None and opened.record.position == start and end <= len(opened.record.steps):
            opened.act(lambda battle: battle.record.seek(end))

    def _title(self, bout: Bout) -> str:
        return " against ".join(self.file.entrants[entrant].name for entrant in bout.sides)


def history(tournaments: Iterable[OpenTournament], ruleset: str = "") -> Iterator[TournamentView]:
    """Yield the tournaments in the order they were begun. A name carries its rating from one to the next."""
    ratings: dict[str, dict[str, float]] = {}
    for each in sorted(tournaments, key=lambda each: each.file.head.begun):
        head = each.file.head
        if not head.deleted and ruleset in ("", head.ruleset):
            known = ratings.setdefault(head.ruleset, {})
            view = each.view(tuple(known.get(name_key(e.name), FIRST_RATING) for e in each.file.entrants))
            yield view
            known |= view.ratings
