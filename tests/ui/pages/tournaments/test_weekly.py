import re

from PySide6.QtGui import QGuiApplication

from claysim.library.tournaments import Format
from tests.ui.driving import User, finish
from tests.ui.pages.tournaments.test_running import begin

ABILITIES = {"Silt": "HEAL", "Loam": "rage!!!", "@everyone": "Maga punch", "Grit": "Defend", "Zoë [the Damp]": "defend"}
THREAD = "\n\n".join(f"Name: {name}\nSpecial ability: {ability}" for name, ability in ABILITIES.items())


def copied(user):
    """Copy every part of the post that is open."""
    parts = []
    while user.dialog is not None:
        user.click(user.dialog.yes)
        parts.append(QGuiApplication.clipboard().text())
    return parts


def test_a_referee_runs_a_sealed_league_and_a_reader_verifies_it(user, tmp_path):
    QGuiApplication.clipboard().setText(THREAD)
    user.go("tournaments")
    user.press("Ctrl+V")
    user.dialog.format.set_value(Format.ROUND_ROBIN)
    user.click("Sealed dice")
    user.click("Start")
    page = user.page
    user.press("R", "F")
    user.click("Discord")
    posts = copied(user)
    assert page.view.played == 0
    user.press("G")
    user.type("pickle\n")
    for week in range(1, 6):
        if week == 4:
            user.click("Entrants")
            user.pick("Withdraw", "Grit")
            assert user.remarks[-1] == "Grit is withdrawn, and their bouts from round 4 are walkovers."
        assert page.view.head.seal.secret[:32] not in "".join(posts)
        user.press("R")
        posts += copied(user)
    assert page.view.finished
    assert max(map(len, posts)) <= 2000
    assert len(posts) > 6
    thread = "\nnice one\n".join(posts)
    assert "@everyone" not in thread
    user.close()

    reader = User(tmp_path / "reader")
    try:
        QGuiApplication.clipboard().setText(thread)
        reader.go("tournaments")
        reader.press("Ctrl+V")
        dialog = reader.dialog
        assert dialog.verdict.text() == "Every bout stands"
        assert [row[1] for row in dialog.bouts.texts] == ["Stands"] * page.view.played
        (tmp_path / "posts.txt").write_text(re.sub(r"throws \[[1-5]", "throws [6", thread, count=1), encoding="utf-8")
        finish(dialog.open_file(tmp_path / "posts.txt"))
        reader.wait()
        assert dialog.verdict.text() == "It does not stand"
        assert dialog.details.text().startswith("Round 1, bout 1: ")
    finally:
        reader.close()
        user.open()


def test_a_late_form_is_pasted_and_undo_takes_the_entrant_out_again(user):
    page = begin(user, 3, Format.ROUND_ROBIN, hit_points="10")
    user.press("R", "Escape")
    user.click("Entrants")
    user.pick("Add a late entrant")
    QGuiApplication.clipboard().setText("Name: B1\nSpecial ability: heal\n\nName: Marl\nSpecial ability: rage")
    user.click("Paste")
    user.click("Add")
    assert (page.view.names[-1], page.view.progress) == ("Marl", "1 of 6 bouts fought")
    assert len(page.race.table.texts) == 4
    page.bracket.pick(5)
    user.press("Ctrl+Z")
    assert page.view.progress == "1 of 3 bouts fought"


def test_a_tournaments_bouts_are_one_row_in_battles_until_they_are_searched_for(user):
    tournament = begin(user, 4, hit_points="10")
    user.press("A")
    user.sample("mud")
    page = user.go("battles")
    assert [row.title for row in page.table.rows] == ["Mud1 against Mud2", "Mud Boxing knockout"]
    user.type("B1 against B4", into=page.finder)
    assert [row.title for row in page.table.rows] == ["B1 against B4"]
    user.type("knockout", into=page.finder)
    user.click("Open")
    assert user.page is tournament


def test_a_battles_log_is_posted_in_parts_and_a_bad_length_is_told(user):
    begin(user, 2)
    user.press("S", "O")
    user.click("More")
    user.pick("Post in parts")
    user.type("9", into=user.dialog.limit)
    assert "at least" in user.dialog.problem.text()
    user.type("400", into=user.dialog.limit)
    parts = copied(user)
    assert len(parts) > 2
    assert max(map(len, parts)) <= 400


def test_post_opens_at_the_latest_round_and_tells_of_others_that_were_settled_with_it(user):
    QGuiApplication.clipboard().setText(THREAD)
    user.go("tournaments")
    user.press("Ctrl+V")
    user.dialog.format.set_value(Format.ROUND_ROBIN)
    user.click("Sealed dice")
    user.click("Start")
    user.press("G")
    user.type("pickle\n")
    user.press("R", "Escape", "A")
    user.click("Post")
    assert (user.dialog.coverage.value, user.dialog.warning.text()[:13]) == (5, "Rounds 2 to 5")
