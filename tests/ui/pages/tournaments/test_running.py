from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from claysim.exchange.posts import PostFormat
from claysim.library.tournaments import Format, TournamentPlan
from claysim.rulesets import RULESETS
from claysim_ui.dialogs.lineup.new_tournament import ask_for_tournament
from tests.fighters import boxer
from tests.ui.driving import finish, wait_until

MUD = RULESETS["mud"]
NAMES = ["<b>Bob</b>", "鹅 & Zoë", *(f"Mudokon {number}" for number in range(11))]
THREAD = "\n\n".join(
    f"Count me in!\nName: {name}\nSpecial ability: {('HEAL', 'Rage', 'MAGA PUNCH', 'defend')[at % 4]}"
    for at, name in enumerate(NAMES)
)


def begin(user, count, format=Format.KNOCKOUT, **options):
    plan = TournamentPlan(MUD, [boxer(f"B{number + 1}", "heal") for number in range(count)], format, options=options)
    return user.go("tournament", user.ask(lambda library: library.tournaments.start(plan, 1).id))


def test_paste_thirteen_forms_run_the_knockout_and_copy_the_post(user, tmp_path):
    QGuiApplication.clipboard().setText(THREAD)
    user.go("tournaments")
    user.press("Ctrl+V")
    assert user.dialog.count.text() == "13 entrants · 12 bouts · 3 byes"
    user.press("Return")
    page = user.page
    assert (page.method.text(), len(page.race.table.texts)) == ("Chances are exact", 13)
    user.press("A", "Return", "Return")
    post = QGuiApplication.clipboard().text()
    assert post.count(" beats ") == 12
    assert all(words in post for words in (*NAMES, f"{page.view.champions[0]} is the champion", "paramite5"))
    user.click("Post")
    finish(user.dialog.save(tmp_path / "cup.html", PostFormat.HTML))
    assert "&lt;b&gt;Bob&lt;/b&gt;" in (tmp_path / "cup.html").read_text(encoding="utf-8")
    user.restart()
    assert user.page.view.bouts == page.view.bouts


def test_a_bad_form_or_name_is_told_and_the_rest_are_kept(user):
    dialog = ask_for_tournament(user.page, user.context, MUD, ["Mud1"])
    QGuiApplication.clipboard().setText("Name: Abe\nSpecial ability: heal\n\nName: Alf\nSpecial ability: flying")
    user.click("Paste")
    assert dialog.field.names == ["Mud1", "Abe"]
    dialog.format.chosen.emit(dialog.format.value)
    assert "flying" in dialog.unread.text()
    assert "Row" not in dialog.unread.text()
    user.type("Mudd2\n", into=dialog.adder)
    user.click("Start")
    assert "Did you mean Mud2?" in dialog.problem.text()
    assert user.ask(lambda library: library.tournaments.views()) == []


def test_a_bout_is_played_by_hand_and_undo_there_takes_back_what_followed(user):
    page = begin(user, 4, hit_points="10")
    user.press("Space")
    while user.page.controller.view.scene.outcome is None:
        user.press("Space")
    user.press("N")
    assert user.page.title.text() == "B2 against B3"
    user.click("Back to the tournament")
    assert page.bar.prompt.text() == "Semi-final 2: B2 against B3 (under way)"
    user.press("A", "Left", "Up")
    assert page.bout.number == 0
    user.press("O", "Ctrl+Z")
    user.click("Back to the tournament")
    assert [bout.decided for bout in page.view.bouts] == [False, True, False]


def test_a_bout_is_watched(user):
    page = begin(user, 2)
    user.press("W")
    assert user.page.controller.view.scene.outcome is not None
    user.press("Return")
    assert user.page is page
    assert page.view.finished


def test_a_result_is_taken_back_and_that_is_undone(user):
    page = begin(user, 8)
    user.press("A")
    bouts = page.view.bouts
    QTest.mouseClick(page.bracket.viewport(), Qt.MouseButton.LeftButton, pos=page.bracket.box(2).center().toPoint())
    user.press("T")
    assert user.remarks[-1] == "Quarter-final 3 is taken back, with 2 later bouts."
    user.press("Ctrl+Z")
    assert page.view.bouts == bouts


def test_settling_can_be_stopped(user):
    page = begin(user, 32, Format.DOUBLE_ROUND_ROBIN)
    user.press("A", wait=False)
    wait_until(lambda: page.view.bouts[0].decided)
    user.press("Escape")
    assert not page.view.finished
    assert page.method.text().startswith("Simulated")
    user.press("Ctrl+Z")
    assert page.view.progress == "0 of 992 bouts fought"


def test_a_tournament_is_renamed_deleted_and_brought_back(user):
    begin(user, 2)
    user.click("More")
    user.pick("Rename")
    user.type("Winter cup\n")
    user.click("More")
    user.pick("Delete")
    assert user.page.table.texts == []
    user.press("Ctrl+Z")
    assert user.page.table.texts == [["Winter cup", "Mud Boxing · knockout of 2", "0 of 1 bout fought", "Today"]]


def test_the_sheets_selected_in_the_roster_are_entered(user):
    user.ask(lambda library: [library.roster("mud").add(boxer(name, "rage")) for name in NAMES[:3]])
    page = user.go("roster", "mud")
    user.press("Ctrl+A")
    page.hold_tournament()
    user.wait()
    user.click("Start")
    assert sorted(user.page.view.names) == sorted(NAMES[:3])
    assert all(entrant.copy_of for entrant in user.page.view.entrants)
