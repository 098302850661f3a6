from claysim.engine.battle import Battle
from claysim.library.battles.lineup import line_up, sample


def duel(library):
    return library.battles.start(line_up(library.roster("gamebook"), ["Florence"], ["Donkey Man"], {}), 1)


def test_moves_and_rolls_are_named(library):
    opened = duel(library)
    assert (opened.view().undo_label, opened.view().redo_label) == ("", "")
    opened.use_own_dice(True)
    assert opened.advance().undo_label == "Attack"
    assert opened.enter("7").undo_label == "Roll for attack strength"
    view = opened.undo()
    assert (view.undo_label, view.redo_label) == ("Attack", "Roll for attack strength")


def test_what_the_referee_does_is_named(library):
    opened = duel(library)
    dial = opened.advance().scene.dials[0]
    assert opened.act(Battle.reroll).undo_label == "Roll again"
    assert opened.act(Battle.restart_turn).undo_label == "Start this turn again"
    assert opened.act(lambda battle: battle.correct(dial.fighter, dial.key, dial.value - 1)).undo_label == "Correction"
    assert opened.reinforce("Orc 6/5").undo_label == "Add Orc"
    assert opened.act(Battle.call).undo_label == "End it now"


def test_a_secret_move_is_not_named(library):
    opened = library.battles.start(sample(library.roster("warlord")), 1)
    while not opened.record.asks.secret:
        opened.advance()
    assert opened.advance().undo_label == "Secret move"
