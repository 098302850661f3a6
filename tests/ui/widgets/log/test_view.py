from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from claysim.engine.lines import line
from claysim_ui.widgets.log import view
from claysim_ui.widgets.log.view import LogEntry, LogView


def shown(qtbot, count):
    log = LogView("Log", pickable=True)
    qtbot.addWidget(log)
    log.resize(240, 300)
    log.show()
    entries = [
        LogEntry(step, f"Round {step // 3}", line(f"line {step}", "long " * (step % 20))) for step in range(count)
    ]
    log.show_entries(entries)
    return log, entries


def places(log):
    return [place for place, _, _ in log.visible_lines()]


def test_it_follows_the_newest_line_unless_scrolled_up(qtbot):
    log, entries = shown(qtbot, 200)
    *_, (last, rect, _) = log.visible_lines()
    assert (last, rect.bottom() <= log.viewport().height()) == (199, True)
    log.verticalScrollBar().setValue(500)
    before = places(log)
    log.show_entries([*entries, LogEntry(200, "", line("new"))])
    assert places(log) == before
    log.follow()
    assert places(log)[-1] == 200


def test_only_the_lines_in_sight_are_set_in_type(qtbot, monkeypatch):
    real, calls = view.lay_out, []
    monkeypatch.setattr(view, "lay_out", lambda *arguments: calls.append(1) or real(*arguments))
    log, _ = shown(qtbot, 100_000)
    log.verticalScrollBar().setValue(log.verticalScrollBar().maximum() // 2)
    log.grab()
    assert 0 < len(calls) < 100


def test_no_word_runs_past_the_edge(qtbot):
    log, _ = shown(qtbot, 0)
    log.show_entries([LogEntry(0, "", line("W" * 200, "and " * 40))])
    ((_, rect, layout),) = log.visible_lines()
    assert max(run.boundingRect().right() for run, _ in layout.glyphs) <= rect.width()


def test_the_arrow_keys_pick_lines(qtbot):
    log, _ = shown(qtbot, 200)
    picked = []
    log.picked.connect(picked.append)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Home):
        QTest.keyClick(log, key)
    assert (picked, places(log)[0]) == ([199, 198, 0], 0)
