"""Makes the manual's pictures by playing in the real window: `python -m docs.make_pictures [NAME...]`."""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageQt
from PySide6.QtCore import QVariantAnimation
from PySide6.QtWidgets import QApplication

from claysim.library.battles.lineup import line_up, sample
from claysim.library.rosters import bulk
from claysim.library.tournaments import TournamentPlan
from claysim.rulesets import RULESETS
from claysim.store.settings import DiceSpeed, Theme
from tests.ui.driving import User, turned_by_hand, wait_until
from tests.ui.games.gamebook.reader import Reader

IMAGES = Path(__file__).with_name("images")
SCALE = 1.5
LARGEST_PNG = 340_000
GIF_WIDTH, FRAME, PAUSE = 960, 40, 1_100  # pixels, and milliseconds
DUEL, MOVES = 31, "AHAAH"  # a seed, and keys that win it: attacks and Honk Blasts
TABLE = 2  # a seed at which the party is first
WAR = 153  # actions played
BOXERS = "Bog Clod Dredge Fen Gunk Loam Marl Mire Muck Ooze Peat Quag Silt Sludge Slurry Sump"


def grab(user):
    return ImageQt.fromqimage(user.window.grab().toImage()).convert("RGB")


def begin(user, ruleset, seed):
    started = user.ask(lambda library: library.battles.start(sample(library.roster(ruleset)), seed=seed).id)
    return user.go("battle", started)


def battle(user):
    begin(user, "gamebook", seed=7)
    user.press(*"AHAA")


def home(user):
    battle(user)
    with patch("claysim_ui.pages.home.moment_name", return_value="Yesterday, 21:30"):
        user.go("home")


def adventure(user):
    reader = Reader(user).start("The Drowned Tower")
    for hero in ("", "Orla"):
        user.click("Potion of Strength x2")
        user.click("Set out")
        if not hero:
            reader.says("1 jetty > 7, 18", "18 boathouse > 15, 23", "15 cellar", "dead", "", "Orla")
    reader.says("1", "7 hall > 14, 22")
    reader.pastes(14)
    reader.says("", "3", "+Rune sword (attack +2)", "#Anchor", "Fear 0/9", "+2 fear", "b", "12 stair > E 4, 21")
    reader.says("-1d6 stamina", "test luck")
    user.type("21 three doors > 6, 19, 26")


def arena(user):
    page = begin(user, "clay", seed=2)
    while page.table.stage.arena.picker is None or page.controller.scene.state.round < 2:
        user.press("Space")


def table(user):
    with patch("claysim_ui.games.dungeon.table.odds._PAUSE", 0):
        begin(user, "dungeon", seed=TABLE)
        user.press("Return")
        user.type("17 6\n")
        user.press("Return")
        user.type("sleep orcs")


def warlord(user):
    def start(library):
        lineup = line_up(library.roster("warlord"), ["Red", "Blue", "Green", "Yellow"], (), {"mode": "map"})
        battle = library.battles.start(lineup, seed=2)
        battle.play_out(actions=WAR)
        return battle.id

    user.go("battle", user.ask(start))


def roster(user):
    ids = user.ask(lambda library: bulk.add(library.roster("dungeon"), RULESETS["dungeon"].sample_sheets))
    for key in RULESETS.keys() - {"dungeon"}:
        user.ask(lambda library, key=key: bulk.add(library.roster(key), RULESETS[key].sample_sheets))
    troll = ids[[sheet.name for sheet in RULESETS["dungeon"].sample_sheets].index("Troll")]
    page = user.go("roster", "dungeon", (troll,))
    user.type("hd>3", into=page.sheets.search)
    page.sheets.ask(sort="monstermark", descending=True)
    user.wait()
    page.setFocus()


def lab(user):
    page = user.go("lab", "gamebook")
    user.click("Sweep")
    across, down = page.editor.axes
    user.type("5..12", across.values)
    user.type("4, 12, 20, 28, 36, 44, 52, 60\n", down.values)
    page.setFocus()


def tournament(user):
    mud = RULESETS["mud"]
    abilities = ("heal", "rage", "mega punch", "defend")
    field = [
        mud.sheet.from_cells({"name": name, "ability": abilities[at % 4]}) for at, name in enumerate(BOXERS.split())
    ]
    plan = TournamentPlan(mud, field, name="The Mudflats Cup")
    user.go("tournament", user.ask(lambda library: library.tournaments.start(plan, 3).id))
    user.press(*"S" * 10)
    user.window.toast.hide()


def fight(user):
    """Each frame with how long it stays. The clocks are stepped by hand, so a slow machine makes the same film."""
    page = begin(user, "gamebook", seed=DUEL)
    user.context.change_settings(speed=DiceSpeed.NORMAL)
    tray, frames = page.table.tray, round(user.context.cast_seconds * 1000 / FRAME)
    yield grab(user), PAUSE
    for key in MOVES:
        with patch.object(tray, "_progress", return_value=0.0) as progress:
            user.press(key, wait=False)
            wait_until(lambda: tray.rolling)
            for frame in range(frames):
                progress.return_value = frame / frames
                tray._advance()
                yield grab(user), FRAME
        tray.skip()
        user.wait()
        bars = [each for each in page.table.stage.findChildren(QVariantAnimation) if each.state() == each.State.Running]
        for time in range(0, max((bar.duration() for bar in bars), default=0) + 2 * FRAME, 2 * FRAME):
            for bar in bars:
                bar.setCurrentTime(time)
            yield grab(user), 2 * FRAME
        yield grab(user), PAUSE
    yield grab(user), 2 * PAUSE


def save_still(picture, path):
    """In full colour if that is small enough, or else in as many colours as will fit."""
    picture.save(path, optimize=True)
    for shades in (127, 96, 64, 48, 32):
        if path.stat().st_size > LARGEST_PNG:
            in_palette(picture, palette_of([picture], shades)).save(path, optimize=True)


def palette_of(pictures, shades):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (width, height * len(pictures)))
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (0, at * height))
    # One way of choosing is true to the large gradients, and the other to small bright things.
    ways = (Image.Quantize.MEDIANCUT, shades), (Image.Quantize.MAXCOVERAGE, 128)
    return np.concatenate([np.reshape(sheet.quantize(most, way).getpalette(), (-1, 3))[:most] for way, most in ways])


def in_palette(picture, palette):
    """Each pixel takes its nearest colour. Pillow's own search is rough enough to tint the dark greys."""
    shifts = np.array([16, 8, 0])
    colours, places = np.unique((np.asarray(picture, np.int32) << shifts).sum(axis=2), return_inverse=True)
    nearest = ((palette**2).sum(axis=1) - 2 * (colours[:, None] >> shifts & 255) @ palette.T).argmin(axis=1)
    indexed = Image.fromarray(nearest[places].reshape(picture.height, picture.width).astype(np.uint8))
    indexed.putpalette(palette.astype(np.uint8).tobytes())
    return indexed


def save_film(frames, path):
    """With one palette and no dithering, so that each frame holds only what has changed."""
    pictures, times = [], []
    for picture, time in frames:
        pictures.append(picture.resize((GIF_WIDTH, GIF_WIDTH * picture.height // picture.width), Image.LANCZOS))
        times.append(time)
    palette = palette_of(pictures[:: len(pictures) // 5], 96)
    first, *rest = (in_palette(picture, palette) for picture in pictures)
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)


SCENES = {
    scene.__name__: scene for scene in (battle, home, adventure, arena, table, warlord, roster, lab, tournament, fight)
}
IN_THE_LIGHT = (roster, adventure)


def make(scene):
    ids = (f"{number:012}" for number in count(1))
    # A sheet's dice follow from its id, and where dice land from the tray's own seed.
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch("claysim.library.rosters.roster.new_id", ids.__next__),
        patch("claysim.library.rosters.bulk.new_id", ids.__next__),
        patch("claysim.campaigns.gamebook.shelf.new_id", lambda: next(ids)[2:]),
        patch("claysim_ui.widgets.tray.widget.Random", lambda _: Random(1)),
    ):
        user = User(Path(scratch))
        user.context.change_settings(
            speed=DiceSpeed.INSTANT, theme=Theme.LIGHT if scene in IN_THE_LIGHT else Theme.DARK
        )
        user.window.menuBar().hide()  # it differs from system to system
        if (frames := scene(user)) is None:
            user.wait()
            save_still(grab(user), IMAGES / f"{scene.__name__}.png")
        else:
            save_film(frames, IMAGES / f"{scene.__name__}.gif")
        user.close()


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SCENES):
        sys.exit(f"There is no picture called {min(unknown)}. There are: {', '.join(SCENES)}.")
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=str(SCALE), QT_LOGGING_RULES="default.warning=false")
    turned_by_hand(QApplication([]))
    IMAGES.mkdir(exist_ok=True)
    for name in sys.argv[1:] or SCENES:
        make(SCENES[name])
