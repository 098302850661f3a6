from PySide6.QtGui import QImage

from claysim.engine.steps import Seat
from claysim.store.settings import DiceSpeed
from claysim_ui.kit.photos import photo_from
from claysim_ui.pages.battle.controller import PlayMode
from claysim_ui.widgets.action_bar.bar import Question
from claysim_ui.widgets.action_bar.offers import Offer
from tests.fighters import boxer
from tests.playing import lineup
from tests.ui.driving import wait_until


def test_enter_skips_the_bots_turns_even_while_their_dice_roll(user):
    page = user.sample("clay")
    user.context.change_settings(speed=DiceSpeed.SLOW)
    wait_until(lambda: page.bar.question.offers)
    page.controller.submit(lambda opened: opened.seat(0, Seat(bot=True)), pause=True)
    page.controller.submit(lambda opened: opened.seat(3, Seat()), pause=True)
    user.wait()
    user.press("Space", wait=False)
    wait_until(lambda: page.table.tray.rolling)
    user.press("Return")
    assert not page.controller.view.seat.bot
    assert page.controller.mode is PlayMode.STEPPING


def test_a_sheets_photo_is_on_its_card(user, tmp_path):
    picture = QImage(32, 32, QImage.Format.Format_RGB32)
    picture.fill("#00ff00")
    picture.save(str(tmp_path / "abe.png"))
    sides = lineup(boxer("Abe", "heal").but(photo=photo_from(tmp_path / "abe.png")), boxer("Alf", "rage"))
    page = user.go("battle", user.ask(lambda library: library.battles.start(sides).id))
    middles = [card.grab().toImage().pixelColor(42, 40) for card in page.table.stage.cards]
    assert [colour.green() - colour.red() > 200 for colour in middles] == [True, False]


def test_offers_that_quickly_follow_a_lone_one_are_all_in_sight(user):
    bar = user.sample("mud").bar
    for count in (4, 5):
        bar.ask(Question("Well?", [Offer(f"Offer {number}", print) for number in range(count)]))
    user.wait()
    assert all(button.y() == 0 and button.width() > 100 for button in bar.buttons)
