from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QLabel

from claysim_ui.kit.bidi import line_of, ordered
from claysim_ui.kit.paint import wrap_lines
from claysim_ui.kit.text import Label
from claysim_ui.theme.fonts import inter


def left_to_right(text, letters):
    layout = QTextLayout(text, inter(14))
    wrap_lines(layout, 1000)
    return "".join(sorted(letters, key=lambda letter: layout.glyphRuns(text.index(letter), 1)[0].positions()[0].x()))


def test_english_is_left_alone():
    assert ordered("Zoë 12 → 10") == line_of("Zoë 12 → 10 and more", "Zoë 12 → 10") == "Zoë 12 → 10"


def test_a_sentence_runs_left_to_right_round_hebrew_names(qapp):
    assert left_to_right(ordered("אב גד hits הו 8 → 7."), "אגhה87.") == "גאhה87."


def test_each_printed_line_runs_the_way_of_its_paragraph(qapp):
    assert left_to_right(line_of("אב גד Orc הו", "Orc הו"), "Oה") == "הO"
    assert left_to_right(line_of("An הו Orc", "הו Orc"), "Oה") == "הO"


def test_a_label_shows_a_hebrew_name_first_and_keeps_its_text(qapp):
    label = Label("אב wins.")
    assert (left_to_right(QLabel.text(label), "אw."), label.text()) == ("אw.", "אב wins.")
