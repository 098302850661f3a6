from claysim_ui.kit.buttons import Button


def picture(qtbot, text):
    chip = Button(text, role="chip")
    qtbot.addWidget(chip)
    chip.setFixedSize(160, 30)
    return chip.grab().toImage()


def test_a_chip_that_is_too_narrow_shows_how_its_words_begin(qtbot):
    words = "Ship: the Gull, a barque with a good crew"
    assert picture(qtbot, words) == picture(qtbot, f"{words}, docked at the ford")
    assert picture(qtbot, words) != picture(qtbot, words.replace("Ship", "Boat"))
