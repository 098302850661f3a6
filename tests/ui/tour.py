"""A walk through every page, stage, menu and dialog. Each leg yields the name of a stop, and the window that shows it.

To look at them all: `python -m tests.ui.tour FOLDER`. `--help` gives the themes and sizes.
"""

import argparse
import shutil
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from claysim.api import Uncontested, supports
from claysim.campaigns.dungeon import notebook_file
from claysim.campaigns.dungeon.notebook import Encounter, Expedition, Group, Notebook, ScoreSheet
from claysim.exchange.posts import PostFormat, written
from claysim.library.battles.lineup import line_up, sample
from claysim.library.rosters import bulk
from claysim.library.tournaments import Format, TournamentPlan
from claysim.library.tournaments.post import Coverage, tournament_post
from claysim.library.transfer import export_library
from claysim.rulesets import RULESETS
from claysim.store.backups import Reason
from claysim.store.settings import DiceSpeed, Theme
from claysim_ui.core.routes import RosterAction
from claysim_ui.dialogs.importing import sources
from claysim_ui.dialogs.lineup.new_tournament import ask_for_tournament
from claysim_ui.kit.dialogs import Message
from claysim_ui.pages.tournaments.menus import LateEntry
from claysim_ui.pages.tournaments.verify_dialog import VerifyDialog
from claysim_ui.shell.page_registry import IN_THE_SIDEBAR
from claysim_ui.shell.quit_dialog import QuitDialog
from tests.ui.driving import User, turned_by_hand
from tests.ui.games.gamebook.reader import Reader

LONG = "<b>Sir</b> Reginald Featherstonehaugh-Cholmondeley & Zoë of the Nine Wet Marshes"
TABLE = f"name,skill,health,luck,hat\nFlorence,7,14,9,straw\n{LONG},9,20,10,\nOgre,lots,30,,\n"


def dialog(user, name):
    user.wait()
    yield name, user.dialog
    user.dialog.reject()
    user.wait()


def menu(user, name, button):
    user.click(button)
    yield name, QApplication.activePopupWidget()
    QApplication.activePopupWidget().close()
    user.wait()


def long_named(sheet):
    return sheet.but(name=f"{sheet.name} {LONG}")


def play(user, lineup, actions):
    def start(library):
        opened = library.battles.start(lineup(library), seed=2)
        opened.play_out(actions=actions)
        return opened.id

    return user.go("battle", user.ask(start))


def empty(user):
    for name in IN_THE_SIDEBAR:
        user.go(name)
        yield name, user.window
    user.go("lab", "clay")
    yield "lab with no report", user.window
    page = user.go("dungeon")
    for tab in page.tabs.buttons:
        page.show_tab(tab, focus=True)
        yield tab, user.window
    user.window.window_actions.open_backups()
    yield from dialog(user, "backups")
    user.context.palette_wanted.emit()
    user.type("zzz")
    yield from dialog(user, "nothing found")
    user.go("roster", action=RosterAction.PRINT)
    yield from dialog(user, "print")


def sheets(user, key):
    ruleset = RULESETS[key]
    made = [*ruleset.sample_sheets, long_named(ruleset.sample_sheets[0])]
    ids = user.ask(lambda library: bulk.add(library.roster(key), made))
    user.go("roster", key, (ids[1],))
    yield "sheet", user.window
    user.ask(lambda library: bulk.label(library.roster(key), ids[-1:], "tags", "caves; " + LONG[:30]))
    page = user.go("roster", key, (ids[-1],))
    yield "long sheet", user.window
    page.fight()
    user.wait()
    if user.dialog is not None:
        getattr(user.dialog, "editor", user.dialog).options.toggle()
        yield from dialog(user, "new battle")
    user.go("lab", key)
    yield "lab", user.window


def battles(user, key):
    def long_lineup(library):
        lineup = sample(library.roster(key))
        renamed = (replace(each, sheet=long_named(each.sheet), sheet_id=None, sample=False) for each in lineup.entries)
        return replace(lineup, entries=tuple(renamed))

    page = play(user, lambda library: sample(library.roster(key)), 1 if key == "warlord" else 3)
    yield "battle", user.window
    user.click(page.players.switch)
    page.players.window.resize(user.window.size())
    user.wait()
    yield "player view", page.players.window
    user.click(page.players.switch)
    page = play(user, long_lineup, 1 if key == "warlord" else 2)
    yield "long battle", user.window
    yield from menu(user, "more", page.more)
    if dials := page.controller.view.scene.dials:
        page.referee.correct(dials[0].fighter)
        yield from dialog(user, "correct")
    for act in [act for act in page.controller.view.scene.acts if act.listed and act.form.slots()][:1]:
        page.referee.intervene(act, next(iter(act.fighters), None))
        yield from dialog(user, "act")
    user.click(page.my_dice)
    for _ in range(6):
        if page.bar.question.typing is None:
            user.press("Space")
    if page.bar.question.typing is not None:
        user.type("99 99 99 99\n")
        yield "my dice", user.window
    if page.controller.view.scene.outcome is None:
        user.click(page.more)
        user.pick("End it now", *[] if supports(RULESETS[key], Uncontested) else [""])
    yield "ended", user.window


def game(user, key):
    yield from sheets(user, key)
    yield from battles(user, key)


def boards(user):
    """The views that only one ruleset has."""
    play(user, lambda library: replace(sample(library.roster("clay")), options={"mode": "table"}, bots=()), 0)
    yield "clay at a table", user.window
    user.go("roster", "clay")
    user.click("Sculpt")
    user.press("A", "Up", "L", "L", "L", "M", "M", "Up")
    yield "clay sculpting", user.window
    user.click("Fight")
    user.click("At a real table")
    user.click("New model")
    yield "clay new model", user.dialog
    user.click("Cancel")
    user.click("Cancel")
    steady = {"bots": "steady"}
    user.go(
        "battle",
        user.ask(
            lambda library: (
                library.battles.fight(line_up(library.roster("clay"), ["Gloop", "Wobble", "Snatch"], [], steady), 1).id
            )
        ),
    )
    yield "clay results", user.window
    user.press("S", "Down", "Down")
    user.click("Dry into a statue")
    yield "clay campaign", user.window
    page = play(user, lambda library: sample(library.roster("tornado")), 2)
    user.click(page.table.stage.forecast_button)
    yield "tornado forecast", user.window
    user.go("home")
    user.click("Play on a map")
    yield from dialog(user, "warlord seating")
    names = ["Red", "Blue", "Green", "Yellow", "Purple", "Orange"]
    play(user, lambda library: line_up(library.roster("warlord"), names, (), {"mode": "map"}), 90)
    yield "warlord map", user.window
    saved = Encounter(LONG, ("Aldric", "Berrin", "Wren"), (Group("Orc", 2), Group("Goblin", 1)))
    book = Notebook(
        encounters=(saved,), expeditions=(Expedition(ScoreSheet(name="Red Company")), Expedition(ScoreSheet(name=LONG)))
    )
    user.ask(lambda library: bulk.add(library.roster("dungeon"), RULESETS["dungeon"].sample_sheets))
    user.ask(lambda library: notebook_file.save(library, book))
    page = user.go("dungeon")
    for tab in page.tabs.buttons:
        page.show_tab(tab, focus=True)
        yield tab, user.window
    page.show_tab("party", focus=True)
    user.click("Add")
    user.pick("A new hireling")
    yield from dialog(user, "new hireling")
    for button in ("Award treasure", "New campaign"):
        user.click(button)
        yield from dialog(user, button.lower())


def tournaments(user):
    mud = RULESETS["mud"]
    names = ["Abe", "Alf", LONG, "Big Face", "Toby", "Buddy", "Latamire"]
    field = [mud.sample_sheets[at % 2].but(name=name) for at, name in enumerate(names)]
    ask_for_tournament(user.page, user.context, mud, names)
    yield from dialog(user, "new")
    for format, name, count in ((Format.KNOCKOUT, LONG, 7), (Format.ROUND_ROBIN, "League", 4)):
        plan = TournamentPlan(mud, field[:count], format, name=name, options={"hit_points": "30"})
        page = user.go("tournament", user.ask(lambda library, plan=plan: library.tournaments.start(plan, 1).id))
        user.press("S", "S")
        yield format.value, user.window
    user.click("Standings")
    yield "standings", user.window
    page.post()
    yield from dialog(user, "post")
    yield from sealed_league(user, TournamentPlan(mud, field[:5], Format.ROUND_ROBIN, sealed=True))
    for name in ("tournaments", "battles", "home"):
        user.go(name)
        yield name, user.window


def sealed_league(user, plan):
    def everything(library):
        return written(tournament_post(page.view, Coverage.EVERYTHING, library.battles), PostFormat.TEXT)

    plan = replace(plan, options={"hit_points": "60"})
    page = user.go("tournament", user.ask(lambda library: library.tournaments.start(plan).id))
    yield "sealed", user.window
    page.ask_for_word()
    yield from dialog(user, "word")
    user.ask(lambda library: library.tournaments.open(page.view.id).give_word("pickle"))
    user.wait()
    user.press("R")
    user.click("Discord")
    user.type("600", into=user.dialog.limit)
    yield from dialog(user, "post in parts")
    yield from menu(user, "entrants", user.button("Entrants"))
    LateEntry(page, user.context, plan.ruleset, page.view).open()
    yield from dialog(user, "late entrant")
    user.ask(lambda library: library.tournaments.open(page.view.id).withdraw(0))
    user.wait()
    yield "walkovers", user.window
    user.press("A")
    user.click("Standings")
    yield "tie-breaks", user.window
    VerifyDialog(page, user.context, user.ask(everything).replace(" throws [", " throws [1", 1)).open()
    yield from dialog(user, "verify")


def library(user):
    gamebook = RULESETS["gamebook"]
    ids = user.ask(lambda library: bulk.add(library.roster("clay"), RULESETS["clay"].sample_sheets))
    page = user.go("roster", "clay", tuple(ids[:3]))
    yield "several sheets", user.window
    yield from menu(user, "filters", page.sheets.filters)
    page.print()
    yield from dialog(user, "print")
    user.click(page.sheets.shape)
    page.delete()
    user.wait()
    yield "cards", user.window
    page.sheets.ask(bin=True)
    user.wait()
    yield "bin", user.window
    page.sheets.ask(bin=False, search="zzz")
    user.wait()
    yield "nothing found", user.window
    sources.ask_for_paste(page, user.context, RULESETS["mud"])
    yield from dialog(user, "paste")
    user.context.spawn(sources.open_text(page, user.context, gamebook, TABLE))
    yield from dialog(user, "import")
    user.window.window_actions.export_library()
    yield from dialog(user, "export library")
    parcel = user.folder.with_name("friend.claysim")
    user.ask(lambda library: export_library.pack(library, parcel, None))
    user.ask(lambda library: bulk.set_field(library.roster("clay"), ids[3:4], "notes", "Edited since"))
    user.window.window_actions.open_file(parcel)
    yield from dialog(user, "import library")
    copy = shutil.copy(user.folder / "rosters/clay/0001.json", user.folder / "rosters/clay/0001-LAPTOP.json")
    user.ask(lambda library: bulk.set_field(library.roster("clay"), ids[3:4], "notes", LONG))
    user.restart()
    yield "conflict warning", user.window
    user.click("Compare…")
    yield from dialog(user, "conflict copy")
    copy.unlink()
    user.click("Understood")
    QuitDialog(user.window, user.context, lambda: None).open()
    yield from dialog(user, "unsaved changes")
    user.ask(lambda library: library.backups.make(Reason.ASKED))
    user.ask(lambda library: bulk.add(library.roster("gamebook"), [long_named(gamebook.sample_sheets[0])]))
    user.window.window_actions.open_backups()
    yield from dialog(user, "backups")
    user.context.palette_wanted.emit()
    user.type("s")
    yield from dialog(user, "find anything")
    for topic in ("gamebook", "keys"):
        user.context.help_wanted.emit(topic)
        yield from dialog(user, f"help on {topic}")
    Message(user.window, "Something went wrong", f"{LONG}. " * 4).open()
    yield from dialog(user, "message")
    user.go("dice", "4d6kh3")
    user.type("2d\n")
    yield "dice", user.window
    user.go("dice", "3#4dF")
    user.type("d66", into=user.page.entry)
    yield "dice read two ways", user.window


def books(user):
    reader = Reader(user).start("The Citadel of Chaos", LONG)
    yield "choices", user.dialog
    for button in ("Fire", "Set out", "Set out"):
        user.click(button)
    reader.says("1 gate > 7, W 18", "+Rune sword (attack +2)", "#Anchor", "+Ferryman 7 8", "b")
    reader.pastes(14)
    user.press("Return")
    yield "adventure", user.window
    reader.page.commands.ask_for_fight()
    yield from dialog(user, "fight")
    page = user.go("books")
    yield "shelf", user.window
    user.click(page.start)
    yield from dialog(user, "start")
    user.click(page.rules)
    user.pick("Change the rules")
    yield from dialog(user, "rules")


LEGS = {leg.__name__: leg for leg in (empty, books, boards, tournaments, library)} | {
    key: partial(game, key=key) for key in RULESETS
}


def photograph():
    parser = argparse.ArgumentParser(description="Save a picture of every stop. QT_SCALE_FACTOR=2 gives them at 200%.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("legs", nargs="*", help=", ".join(LEGS))
    parser.add_argument("--theme", type=Theme, choices=list(Theme), default=Theme.DARK)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 800))
    parser.add_argument("--text", type=int, default=100, help="per cent")
    asked = parser.parse_intermixed_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    turned_by_hand(QApplication(["claysim", "-platform", "offscreen"]))
    for leg in asked.legs or LEGS:
        with tempfile.TemporaryDirectory() as scratch:
            user = User(Path(scratch, "library"))
            user.context.change_settings(speed=DiceSpeed.INSTANT, theme=asked.theme, text_size=asked.text)
            user.window.resize(*asked.size)
            for number, (name, window) in enumerate(LEGS[leg](user)):
                user.wait()
                window.grab().save(str(asked.folder / f"{leg}-{number:02}-{name.replace(' ', '-')}.png"))
            user.close()


if __name__ == "__main__":
    photograph()
