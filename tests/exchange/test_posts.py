import pytest

from claysim.exchange.drawings import BracketNode, TextGrid, display_width, drawn_bracket, drawn_grid
from claysim.library.battles.lineup import sample
from claysim.library.transfer import files
from claysim.rulesets.clay.samples import SAMPLES
from tests.fighters import boxer
from tests.playing import lineup


def bout(library, first, second, faces):
    battle = library.battles.fight(lineup(boxer("Mud1", first), boxer("Mud2", second)), faces=[6, 1, *faces])
    return [line.strip().removesuffix(" (typed dice)") for line in files.export_battle(battle, "text").splitlines()]


def test_the_worked_example_has_a_sentence_for_each_move_and_then_the_status(library):
    post = bout(library, "rage", "heal", [4, 4, 1, 1, 6, 6, 2, 3])
    assert post[post.index("Round 1") : post.index("Unfinished")] == [
        "Round 1",
        "Mud1 throws [4][4] = 8: a kick. Mud2 takes 20 damage.",
        "Status: Mud1 150 HP · Mud2 130 HP",
        "Mud2 throws [1][1] = 2: a mega punch! Mud1 takes 50 damage.",
        "Status: Mud1 100 HP · Mud2 130 HP",
        "",
        "Round 2",
        "Mud1 throws [6][6] = 12: the special ability, Rage!",
        "Mud1 throws again, [2][3] = 5: the rage backfires! Mud1 takes 70 damage.",
        "Status: Mud1 30 HP · Mud2 130 HP",
        "",
    ]
    assert "paramite5" in post[-1]


@pytest.mark.parametrize(
    ("ability", "faces", "words"),
    [
        ("heal", [6, 6], "Heal! Mud1 has nothing to heal."),
        ("heal", [3, 4, 3, 4, 6, 6], "Heal! Mud1 is back to 150 hit points."),
        ("mega punch", [6, 6], "Mega punch! Mud2 takes 50 damage."),
        ("defend", [6, 6, 1, 1], "a mega punch! But Mud1 is defending, and takes no damage."),
        ("rage", [6, 6, 3, 4], "the rage strikes home! Mud2 takes 70 damage."),
        ("heal", [1, 1, 3, 4] * 3, "Mud1 wins"),
    ],
)
def test_each_ability_is_told(library, ability, faces, words):
    assert any(line.endswith(words) for line in bout(library, ability, "heal", faces))


def test_a_referees_correction_and_a_typed_total_are_told_too(library):
    battle = library.battles.fight(lineup(boxer("Mud1", "rage"), boxer("Mud2", "heal")), faces=[6, 1])
    battle.act(lambda battle: battle.correct(1, "hit_points", 90))
    battle.enter("8")
    post = files.export_battle(battle, "text")
    assert "Referee: Mud2 Hit points 150 → 90 (referee’s correction)\n  Mud1 throws 8: a kick. Mud2 takes 20" in post


def test_an_unfinished_battle_keeps_its_secrets(library):
    rolled = SAMPLES[0].edited("power", "rolled")
    battle = library.battles.start(lineup(rolled, rolled.but(name="Other"), secret=True), seed=1)
    battle.play_out(4)
    hidden = [str(told.line) for told in battle.view().log if told.line.public is not None]
    assert hidden
    assert not any(secret in files.export_battle(battle, "text") for secret in hidden)
    battle.play_out()
    assert all(secret in files.export_battle(battle, "text") for secret in hidden)


def test_a_bracket_is_drawn_with_its_bye():
    final = BracketNode("?", (BracketNode("Ann"), BracketNode("Bob", (BracketNode("Bob"), BracketNode("Cy")))))
    assert drawn_bracket(final).splitlines() == [
        "        Ann ─┐",
        "             ├─ ?",
        "Bob ─┐       │",
        "     ├─ Bob ─┘",
        "Cy ──┘",
    ]


def test_columns_line_up_whatever_the_letters():
    drawn = drawn_grid(TextGrid(("Name", "Won"), [("鹅鹅鹅", "1"), ("Zoe\u0308", "12")], (0,)))
    assert {display_width(line) for line in drawn.splitlines()} == {11}


def test_an_unfinished_post_keeps_the_monsters_hit_points(library):
    battle = library.battles.start(sample(library.roster("dungeon")), seed=1)
    battle.play_out(1)
    view, post = battle.view(), files.export_battle(battle, "text")
    hidden = [str(told.line) for told in view.log if told.line.public is not None]
    hidden += [f"{card.name} {card.health} of" for card in view.scene.cards if card.for_players().health_text]
    assert hidden
    assert [secret for secret in hidden if secret in post] == []
