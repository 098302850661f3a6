"""Makes a sample library in today's format: `python -m tests.samples.make_library`.

Run it before a release that brings a new format. Once a format is released, its sample never changes.
"""

import base64
import json
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from claysim.campaigns.dungeon import campaigns, notebook_file
from claysim.campaigns.dungeon.notebook import Encounter, Expedition, Group, Notebook, ScoreSheet
from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.book import KnownFight
from claysim.campaigns.gamebook.mapping import Exit
from claysim.campaigns.gamebook.rules_files import built_in
from claysim.campaigns.gamebook.shelf import Shelf
from claysim.engine.battle import Battle
from claysim.engine.steps import Seat
from claysim.library import Library
from claysim.library.battles.lineup import line_up, sample
from claysim.library.rosters import bulk, sheet_actions
from claysim.library.tournaments import TournamentPlan
from claysim.library.transfer import files
from claysim.rulesets import RULESETS
from claysim.rulesets.clay.samples import FRESH_CAN
from claysim.rulesets.dungeon import starters
from claysim.rulesets.dungeon.tables import Edition
from claysim.sheets.common_fields import PHOTO_PREFIX
from claysim.store.document import FORMAT
from claysim.store.settings import Theme
from claysim.store.tournaments import Format

SAMPLES = Path(__file__).parent
HEROES = """\
name,skill,health,luck,spells,items,counters,preset,notes
鹅 & <b>Zoë</b>,9,20,10,Mend (heals 3),Potion of Fortune x2; Rope,Fear 2,classic,=1+1
Deleted,1,1
"""


def contents(library):
    """What a person would find in a library, as plain data that does not depend on how it is stored."""
    battles = {}
    for summary in library.listed_battles():
        view = library.battles.open(summary.id).view()
        battles[summary.id] = {
            "title": view.title,
            "finished": summary.finished,
            "ruleset": summary.ruleset,
            "health": [card.health for card in view.scene.cards],
            "log": [str(logged.line) for logged in view.log],
        }
    sheets = {
        entry.id: entry.sheet.cells()
        | {"journal": [str(line) for note in entry.journal for line in note.lines], "in the bin": entry.binned}
        for ruleset in RULESETS
        for entry in (*library.roster(ruleset).entries(), *library.roster(ruleset).bin())
    }
    book = notebook_file.read(library)
    return {
        "theme": library.settings.value.theme,
        "rolls": [[roll.dice, roll.throw.total] for roll in library.dice.bag.history],
        "encounters": [[each.title, *each.party] for each in book.encounters]
        + [[each.name, each.edition] for each in campaigns.files(library).all().values()],
        "expeditions": [each.tally.name for each in book.expeditions],
        "tournaments": {
            view.head.name: [[each.name, each.won, each.lost] for each in view.standings]
            for view in library.tournaments.views()
        },
        "backups": [backup.id for backup in library.backups.all()],
        "books": {
            each.book.title: [each.book.notes, each.book.progress, *(attempt.name for attempt in each.attempts)]
            for each in Shelf(library).listed()
        },
        "sheets": sheets,
        "battles": battles,
    }


def in_mid_turn(battle):
    return battle.record.outcome is None and len(list(battle.record.this_turn())) > 1


def fill(library):
    library.settings.change(theme=Theme.DARK)
    library.dice.roll("4d6kh3")
    _play_a_book(library)
    _map_a_book(library)
    for ruleset in RULESETS:
        lineup = sample(library.roster(ruleset))
        _stop_in_mid_turn(library.battles.start(lineup, seed=2))
        # Cut short if need be, since a whole melee would make the sample several times as large.
        finished = library.battles.start(sample(library.roster(ruleset)), seed=1)
        if finished.play_out(actions=25).scene.outcome is None:
            finished.act(Battle.call)
    on_a_map = line_up(library.roster("warlord"), ["Red", "Blue"], (), {"mode": "map"})
    library.battles.start(on_a_map, seed=1).play_out(actions=14)
    _run_a_knockout(library)
    _run_a_sealed_league(library)
    _plan_a_dungeon(library)
    library.roster("clay").add(FRESH_CAN.but(name="Old Crumble", games=3, wins=1, fallen=True, statue=True))


def _stop_in_mid_turn(battle):
    """With a step to redo."""
    for seat in range(len(battle.seats)):
        battle.seat(seat, Seat(own_dice=True))  # so that it waits at every roll
    stops = []
    while battle.record.outcome is None and (battle.record.position < 12 or not stops):
        stops += [battle.record.position] * in_mid_turn(battle)
        battle.advance()
    battle.go_back(stops[-1])


def _photo():
    picture, file = QImage(8, 8, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(0xCC6633)
    assert picture.save(file, "JPEG")
    return PHOTO_PREFIX + base64.b64encode(file.data().data()).decode()


def _plan_a_dungeon(library):
    campaigns.create(library, "Tuesday", Edition.BASIC)
    party, monster = tuple(sheet.name for sheet in starters.PARTY[:2]), starters.BESTIARY[0].name
    saved = Encounter("The gatehouse", party, (Group(monster, 3),), autopilot=True)
    notebook_file.save(
        library, Notebook(encounters=(saved,), expeditions=(Expedition(ScoreSheet(name="Red Company")),))
    )


def _map_a_book(library):
    shelf = Shelf(library)
    book = shelf.add(built_in()["house-of-hell"])
    adventure = Adventure(library, book, shelf.begin(book, "Ines"))
    adventure.roll_hero()
    adventure.turn_to("1", "porch", [Exit("47", "N"), Exit("203")], KnownFight("Dog SKILL 7 STAMINA 6"))
    adventure.write_notes("Do not ring the bell.")


def _play_a_book(library):
    """A sheet with a journal, and a fight of several chapters with the referee's steps in it."""
    roster, imported = files.import_text(library, HEROES)
    hero, deleted = imported.entries
    bulk.to_the_bin(roster, [deleted.id])
    for key, text in {"tags": "caves; retired", "parties": "Red Company", "photo": _photo()}.items():
        roster.edit(hero.id, key, text)
    for deed in [("turn", "12"), ("bookmark",), ("luck",)]:
        sheet_actions.do(roster, hero.id, *deed)
    entered = line_up(roster, [hero.sheet.name], ["Orc 5 12 x2"], {"Orc 2.poison": "1"})
    battle = library.battles.start(entered, seed=3, seats=[Seat(own_dice=True), Seat(bot=True)])
    battle.choose("attack")
    battle.enter("7")
    battle.act(Battle.reroll)
    battle.act(lambda playing: playing.correct(0, "health", 15))
    battle.reinforce("Rat 3 6")
    battle.play_out()


def _run_a_knockout(library):
    """With a bye, a result that was taken back, and a final that followed from its replay."""
    mud = RULESETS["mud"]
    cup = library.tournaments.start(
        TournamentPlan(mud, (mud.sample_sheets * 2)[:3], options={"hit_points": "40"}), seed=4
    )
    cup.settle_all()
    cup.take_back(1)
    cup.settle_all()
    library.tournaments.start(TournamentPlan(mud, mud.sample_sheets, Format.DOUBLE_ROUND_ROBIN), seed=5)


def _run_a_sealed_league(library):
    """With a withdrawal, a late entrant, and enough fights for a chunk."""
    mud = RULESETS["mud"]
    field = [mud.sample_sheets[at % 2].but(name=f"Boxer {at}") for at in range(8)]
    plan = TournamentPlan(mud, field[:7], Format.DOUBLE_ROUND_ROBIN, options={"hit_points": "1"}, sealed=True)
    league = library.tournaments.start(plan)
    league.give_word("pickle")
    league.settle_rounds(9)
    league.withdraw(0)
    league.enter_late(field[7])
    league.settle_rounds(1)


if __name__ == "__main__":
    folder = SAMPLES / f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as scratch:
        with Library(Path(scratch)) as made:
            fill(made)
            found = json.dumps(contents(made), ensure_ascii=False, indent=1)
            assert made.folder.problems == []
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(scratch, folder / "library", ignore=shutil.ignore_patterns("*.lock"))
    (folder / "contents.json").write_text(found + "\n", encoding="utf-8", newline="\n")
