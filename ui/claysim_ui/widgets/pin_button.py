"""The switch that keeps the window above other programs'."""

from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button


class PinButton(Button):
    def __init__(self, context: AppContext) -> None:
        super().__init__("Stay on top", "pin", lambda: context.change_settings(on_top=self.isChecked()), bare=True)
        self._context = context
        self.setCheckable(True)
        context.settings_changed.connect(self._follow)
        self._follow()

    def fit(self, narrow: bool) -> None:
        """Show it in a narrow window, and in any that it is holding on top."""
        self.setVisible(narrow or self.isChecked())

    def _follow(self) -> None:
        self.setChecked(self._context.settings.on_top)
