import msgspec
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from claysim.engine.steps import Seat
from claysim.library.battles.lineup import line_up
from claysim.rulesets.warlord.world import legal, log
from tests.ui.driving import wait_until


def played_until(user, ready, names=("Red", "Blue", "Green")):
    """A game among people, which bots have played as far as a state and question that `ready` accepts."""

    def start(library):
        opened = library.battles.start(line_up(library.roster("warlord"), names, (), {"mode": "map"}), 1)
        while not ready(msgspec.convert(opened.record.state, opened.ruleset.state).world, opened.record.asks):
            opened.play_out(actions=1)
        return opened.id

    return user.go("battle", user.ask(start))


def click(user, number, modifier=Qt.KeyboardModifier.NoModifier):
    board = user.page.table.stage.board
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, modifier, board.shapes.centres[number].toPoint())
    user.wait()


def world(user):
    return user.page.controller.view.scene.state.world


def can_attack(world, asks):
    return (
        world.regions
        and asks.moves[0].id == "attack"
        and any(legal.chance(world, *pair) for pair in legal.attacks(world))
    )


def test_a_game_against_two_bots_from_home_to_its_end(user, monkeypatch):
    monkeypatch.setattr("claysim.dice.new_seed", lambda: 1)
    user.go("home")
    user.click("Play on a map")
    user.type("Ann")
    user.dialog.rounds.set_value(10)
    user.press("Return")
    page = user.page
    assert page.controller.view.seats == (Seat(), Seat(bot=True), Seat(bot=True))
    assert (page.bar.question.prompt, page.coach.switch.isVisible()) == ("Ann: place 4 armies", False)
    assert page.bar.question.note.startswith("Click the lit regions")
    empty = next(n for n in page.table.stage.board.highlights.lit if not world(user).regions[n].armies)
    click(user, empty)
    assert user.log[-1] == f"Ann places 1 in {world(user).regions[empty].name}"
    user.press("Backspace")
    assert world(user).regions[empty].owner is None
    click(user, empty, Qt.KeyboardModifier.ShiftModifier)
    assert world(user).regions[empty].armies == 2
    user.press("B")
    assert any(line.startswith("Green places") for line in user.log)
    user.restart()
    page = user.go("battle")
    assert page.table.stage.board.shapes is not None
    page.controller.finish_by_bots()
    user.wait()
    assert page.controller.view.scene.outcome is not None


def test_an_attack_shows_its_chance_before_it_begins(user):
    page = played_until(user, can_attack)
    source, target = page.table.stage.picks.attacks[0]
    chance = log.percent(legal.chance(world(user), source, target))
    assert page.table.stage.board.highlights.chances[target] == chance
    click(user, target)
    assert (world(user).attack, page.bar.question.offers[0].detail.split()[0]) == (None, chance)
    click(user, target)
    assert user.log[-1].endswith(f"{chance} to take it")
    assert page.table.stage.die.isVisible()
    user.press("2")
    assert user.log[-1].endswith("hides the die")
    assert page.bar.question.prompt.endswith("guess the number")


def test_the_keyboard_alone_places_and_attacks(user):
    page = played_until(user, lambda world, asks: world.regions)
    picks = page.table.stage.picks
    start = picks.cursor
    user.press("Right", "Left")
    assert picks.cursor == start
    user.press("N", "Return")
    assert user.log[-1] == f"Red places 1 in {world(user).regions[list(picks.places)[1]].name}"
    played_until(user, can_attack)
    user.press("Return", "N", "Space")
    assert world(user).attack is not None


def test_a_blast_is_shown_before_it_is_fired_and_then_acted_out(user):
    page = played_until(user, lambda world, asks: world.aiming is not None)
    stage = page.table.stage
    assert page.bar.question.offers[0].blocked
    click(user, stage.picks.targets[-1])
    shown, before = stage.board.highlights.blast, page.controller.view.scene
    assert stage.status.text().startswith("At ")
    user.press("F")
    assert sorted(shown.struck) == [n for n, region in enumerate(world(user).regions) if region.devastated]
    view, frames = page.controller.view, []
    stage.show_scene(before, (), 0, live=True)
    stage.show_scene(view.scene, view.cues, 10, live=True)
    for share in (0.2, 0.46, 0.7):
        stage.board.clock.setCurrentTime(round(stage.board.clock.duration() * share))
        frames.append(stage.board.grab().toImage())
    assert stage.moving
    assert frames[0] != frames[1] != frames[2]
    stage.skip()
    assert not stage.moving


def test_the_players_window_has_the_map_and_no_die(user):
    page = played_until(user, lambda world, asks: world.attack is not None)
    user.click(page.players.switch)
    stage = page.players.window.table.stage
    assert (stage.board.shapes is not None, stage.die.isVisible()) == (True, False)


def test_an_assault_says_what_is_at_stake(user):
    def last_defender(world, asks):
        return world.attack and asks.secret and [each.armies for each in world.attack.front.fighters] == [3, 1]

    page = played_until(user, last_defender)
    source = world(user).regions[world(user).attack.source].name
    assert page.bar.question.note == "If guessed, you lose that many"
    assert page.table.stage.status.text() == f"If not guessed, that many move in. 3 would empty {source}"


def test_space_never_throws_an_army_away(user):
    def only_hopeless(world, asks):
        attacking = world.regions and asks.moves[0].id == "attack" and legal.attacks(world)
        return attacking and not can_attack(world, asks)

    page = played_until(user, only_hopeless)
    question, (_, target) = lambda: page.bar.question, page.table.stage.picks.attacks[0]
    user.press("N")
    assert question().offers[0].blocked
    click(user, target)
    assert question().offers[question().default].label == "End the turn"
    user.press("A")
    assert (question().note, question().offers[question().default].label) == ("Any number will be guessed", "Stop")


def test_the_best_target_comes_first_and_fire_says_what_the_firer_loses(user):
    page = played_until(user, lambda world, asks: world.aiming is not None)
    user.press("N")
    assert page.bar.question.offers[0].detail == "You lose 2 armies"
    click(user, world(user).aiming)
    assert page.bar.question.offers[0].detail == "You lose 4 armies"


def test_six_players_fit_a_small_window_on_one_line(user):
    page = played_until(user, lambda world, asks: world.regions, ("Red", "Blue", "Green", "Yellow", "Purple", "Orange"))
    scores = page.table.stage.scores
    roomy = scores.height()
    user.window.resize(960, 540)
    wait_until(lambda: scores.height() < roomy)
    assert scores.crowded
