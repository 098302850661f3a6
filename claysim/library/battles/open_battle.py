"""Playing a saved battle. Each action is saved, and its result written to the sheets, before it is shown."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cached_property

import msgspec

from claysim import dice
from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.engine.capabilities import CoachedBySimulation
from claysim.engine.lineup import sheet_results, store_entrant
from claysim.engine.odds import Unsolved
from claysim.engine.record import Record
from claysim.engine.requests import Roll, Ruling
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import Player
from claysim.engine.steps import Seat, SheetResult
from claysim.errors import Refused
from claysim.library.battles import views
from claysim.library.battles.action_labels import action_label
from claysim.library.battles.lineup import find
from claysim.library.battles.views import Scene, View
from claysim.library.rosters.roster import Rosters
from claysim.rulesets import RULESETS
from claysim.sheets import Number
from claysim.sheets.difference import Difference
from claysim.store.battles import BattleFiles, Summary
from claysim.store.index import Index


class OpenBattle:
    def __init__(
        self, files: BattleFiles, record: Record, seats: tuple[Seat, ...], rosters: Rosters, index: Index
    ) -> None:
        self.id = files.id
        self.record = record
        self.ruleset = RULESETS.get(record.opening.ruleset)
        self.title = views.title(record.opening, self.ruleset)
        self._battle = None if self.ruleset is None else Battle(self.ruleset, record, seats)
        self._stored_seats = seats
        self._files, self._rosters, self._index = files, rosters, index
        self.detecting_damage = files.detecting_damage

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self._stored_seats if self._battle is None else self._battle.seats

    @cached_property
    def coached(self) -> bool:
        """Whether the coach has anything to say about this battle."""
        if self.ruleset is None or not self.record.opening.contested:
            return False
        state = msgspec.convert(self.record.opening.state, self.ruleset.state)
        solvable = self.ruleset.unsolvable(state) in (None, Unsolved.TOO_LARGE)
        return solvable or isinstance(self.ruleset, CoachedBySimulation)

    def use_bot(self, bot: Player | None) -> None:
        """Set the bot that plays automatic seats."""
        if self._battle is not None:
            self._battle.bot = bot

    def view(self) -> View:
        """Return the present view, with the whole log."""
        return self._view(0, views.scene(self.ruleset, self.record, self.record.position), cued=False)

    def look(self, position: int) -> Scene:
        """Return the scene at the end of the action that holds this position. Nothing changes."""
        position = min(self.record.action_end(max(position, 1)), self.record.position)
        with self._files.detecting_damage():
            return views.scene(self.ruleset, self.record, position, self.record.action_start(position))

    def advance(self) -> View:
        return self.act(Battle.advance)

    def choose(self, move: str, detail: str = "") -> View:
        return self.act(lambda battle: battle.choose(move, detail))

    def intervene(self, act: str, fighter: int | None = None, cells: Mapping[str, str] | None = None) -> View:
        """Do one of the scene's referee actions, with what was typed into its form."""
        return self.act(lambda battle: battle.intervene(act, fighter, cells))

    def enter(self, text: str) -> View:
        """Answer with what the player typed: the faces or total of real dice, or a ruling."""
        asks = self.record.asks
        if isinstance(asks, Ruling):
            value = Number(asks.prompt, low=asks.low, high=asks.high).read(text) or 0
            return self.act(lambda battle: battle.rule(value))
        if not isinstance(asks, Roll):
            raise Refused("The rules are not asking for a roll.")
        throws = dice.read_throws(dice.parse(asks.dice), text, most=1 + asks.following, faces_matter=asks.faces_matter)
        return self.act(lambda battle: battle.roll(*throws))

    def undo(self) -> View:
        return self._seek(self.record.action_start(self.record.position))

    def redo(self) -> View:
        return self._seek(self.record.action_end(self.record.position + 1))

    def go_back(self, position: int) -> View:
        """Undo as far as the position of a scene that `look` returned."""
        return self._seek(self.record.action_end(max(position, 1)))

    def seat(self, side: int, seat: Seat) -> View:
        def reseat(battle: Battle) -> None:
            battle.seats = (*battle.seats[:side], seat, *battle.seats[side + 1 :])

        return self.act(reseat)

    def use_own_dice(self, own: bool) -> View:
        """Switch real dice on or off for every seat but a bot's."""

        def reseat(battle: Battle) -> None:
            battle.seats = tuple(Seat(seat.bot, own and not seat.bot) for seat in battle.seats)

        return self.act(reseat)

    def play_out(self, actions: int | None = None) -> View:
        return self.act(lambda battle: bots.play_out(battle, actions=actions))

    def play_bots(self, actions: int) -> View:
        """Let bots play until a person is asked, or that many actions are played."""

        def play(battle: Battle) -> None:
            for _ in range(actions):
                if not views.bots_turn(self.record.asks, battle.seats):
                    return
                battle.advance()

        return self.act(play)

    def reinforce(self, text: str, side: int | None = None) -> View:
        """Add opponents, by name or typed, to the last side or to the one given."""

        def join(battle: Battle) -> None:
            opening = self.record.opening
            options = msgspec.convert(opening.options, battle.ruleset.options)
            newcomers = find(self._rosters[opening.ruleset], [text])
            joined = len(opening.sides) - 1 if side is None else side
            battle.join([store_entrant(new.sheet, joined, options) for new in newcomers])

        return self.act(join)

    def act(self, action: Callable[[Battle], None]) -> View:
        """Run an action on the battle, save it, and return the new view. Every change goes through here."""
        if self._battle is None:
            raise Refused(f"The ruleset {self.record.opening.ruleset} is not installed. The log can still be read.")
        before = self.record.position
        action(self._battle)
        since = min(before, self.record.position)
        scene = views.scene(self.ruleset, self.record, self.record.position, since)
        self.save(scene)
        return self._view(since, scene)

    def save(self, scene: Scene, earlier: Summary | None = None) -> None:
        """Save the battle, and then its result on the sheets. With `earlier`, it keeps that date and stays deleted."""
        standing = views.standing(self.ruleset, self.record, scene)
        opening, outcome = self.record.opening, scene.outcome
        sheets = {key: each.side for each in reversed(opening.entrants) if (key := each.sheet_id or each.copy_of)}
        summary = Summary(
            self.id,
            opening.ruleset,
            self.title,
            outcome is not None,
            standing,
            datetime.now(UTC) if earlier is None else earlier.played,
            deleted=earlier is not None and earlier.deleted,
            sheets=sheets,
            winner=None if outcome is None else outcome.winner,
            results=self._results(),
        )
        self._files.save(self.record, self.seats, summary)
        self._index.summaries[self.id] = summary
        if summary.results and self.ruleset is not None:
            self._rosters[opening.ruleset].write_back([summary])

    @property
    def linked(self) -> dict[str, int]:
        """The place among the entrants of each sheet that the result is written to, by the sheet's id."""
        entrants = reversed(list(enumerate(self.record.opening.entrants)))
        return {stored.sheet_id: place for place, stored in entrants if stored.sheet_id}

    def _results(self) -> dict[str, Difference | None]:
        last = self.record.position - 1
        step = self.record.steps[last]
        if step.outcome is not None and step.results is None and self.ruleset is not None:
            step = self.record.steps[last] = msgspec.structs.replace(step, results=self._format_1_results(self.ruleset))
            self._files.touch(last)
        changes = {result.entrant: result.changes for result in step.results or ()}
        return {sheet_id: changes.get(place) for sheet_id, place in self.linked.items()}

    def _format_1_results(self, ruleset: AnyRuleset) -> tuple[SheetResult, ...]:
        """Recover results that were not stored with their step. They are in the journals, unless a crash came first."""
        roster = self._rosters[ruleset.id]
        entries = {place: roster.entry(sheet) for sheet, place in self.linked.items() if roster.file_of(sheet)}
        notes = ((place, note) for place, entry in entries.items() for note in (*entry.withdrawn, *entry.journal))
        found = {place: SheetResult(place, note.owed) for place, note in notes if note.battle == self.id}
        if len(found) < len(self.linked):
            found = {
                each.entrant: each for each in sheet_results(ruleset, self.record.opening, self.record.state)
            } | found
        return tuple(found.values())

    def _seek(self, position: int) -> View:
        def seek(battle: Battle) -> None:
            # Opening a battle checks only where it stands. A step that was edited by hand is found on the way back.
            with self._files.detecting_damage(), battle.record.atomic():
                battle.record.seek_past_secrets(position)
                battle.state()

        return self.act(seek)

    def _view(self, log_from: int, scene: Scene, *, cued: bool = True) -> View:
        record, playable = self.record, self._battle is not None
        log = views.log(record, log_from)
        lines = [entry.line for entry in log] if cued else []
        return View(
            self.id,
            self.ruleset,
            self.title,
            record.opening.sides,
            self.seats,
            scene,
            log_from,
            log,
            playable and record.position > record.start,
            playable and record.position < len(record.steps),
            record.opening.entrants[0].sheet_id if record.opening.contested else None,
            record.opening.seats,
            tuple(cue for line in lines for cue in line.cues),
            tuple(cue for line in lines for cue in line.for_players().cues),
            action_label(record, record.action_start(record.position), scene) if record.position > record.start else "",
            action_label(record, record.position, scene),
            round_noun=record.opening.round_noun,
            coached=self.coached,
        )
