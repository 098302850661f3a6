"""The Settings page. Each setting takes effect, and is saved, as it is changed."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLayout, QWidget

from claysim.library.settings import DiceSpeed, Theme
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import SettingsRoute
from claysim_ui.dialogs.backups.dialog import BackupsDialog
from claysim_ui.kit.buttons import Button, Choices, Toggle
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.text import Elided, Label

_SPEEDS = {speed: speed.capitalize() for speed in DiceSpeed}
_TEXT_SIZES = {100: "Usual", 115: "Large", 130: "Larger", 150: "Largest"}


class SettingsPage(Page[SettingsRoute]):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Settings")
        self.choices: dict[str, Choices] = {}
        self.toggles: dict[str, Toggle] = {}
        folder = Elided(str(context.root), "quiet")
        opener = Button(
            "Open the folder", "folder-open", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(context.root))
        )
        backups = Button("Backups…", "history", lambda: BackupsDialog(self.window(), context).open())
        sections = column(
            _section(
                "Look",
                self._choice("theme", "Theme", "", {theme: theme.capitalize() for theme in Theme}),
                self._choice("text_size", "Text size", "", _TEXT_SIZES),
                self._toggle("reduced_motion", "Reduced motion", "Dice and bars go straight to their result."),
            ),
            _section(
                "Play",
                self._choice("speed", "Dice speed", "Any key skips a roll.", _SPEEDS),
                self._toggle("own_dice", "I roll real dice", "For your side of each new battle, and on a sheet."),
                self._toggle("coach", "Coach", "Shows the chance to win and the best move. Leave it off for suspense."),
            ),
            _section(
                "Library",
                row((column(Label("Everything is saved here", "strong"), folder, gap=2), 1), opener),
                _setting("Backups", "Made as you play. Bring back one sheet, or everything.", backups),
            ),
            STRETCH,
            gap=14,
        )
        content = framed(sections)
        content.setMaximumWidth(900)
        heading = row(Label("Settings", "title"))
        heading.addStrut(34)  # as high as the other pages' rows of buttons
        self.lay_out(heading, (scrolled(content), 1))
        context.settings_changed.connect(self._show)
        self._show()

    def _choice(self, key: str, label: str, about: str, among: Mapping[Any, str]) -> QLayout:
        choices = self.choices[key] = Choices(label, among)
        choices.chosen.connect(lambda _: self.context.change_settings(**{key: choices.value}))
        return _setting(label, about, choices)

    def _toggle(self, key: str, label: str, about: str) -> QLayout:
        toggle = self.toggles[key] = Toggle(label)
        toggle.clicked.connect(lambda on: self.context.change_settings(**{key: on}))
        return _setting(label, about, toggle)

    def _show(self) -> None:
        for key, choices in self.choices.items():
            choices.set_value(getattr(self.context.settings, key))
        for key, toggle in self.toggles.items():
            toggle.setChecked(getattr(self.context.settings, key))


def _setting(label: str, about: str, control: QWidget) -> QLayout:
    control.setAccessibleDescription(about)
    words = column(Label(label, "strong"), gap=2)
    if about:
        words.addWidget(Label(about, "quiet", wrap=True))
    return row((words, 1), control, gap=16)


def _section(title: str, *settings: QLayout) -> QWidget:
    return framed(column(Label(title, "capitals"), *settings, gap=14, margin=18), "card")
