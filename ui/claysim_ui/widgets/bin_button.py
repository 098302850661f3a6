"""The button that switches a list to its deleted things, and back."""

from collections.abc import Callable

from claysim_ui.kit.buttons import Button


class BinButton(Button):
    """It is checked while the bin is on show, and hidden while the bin is empty."""

    def __init__(self, switched: Callable[[], object]) -> None:
        super().__init__("Bin", "trash", switched)
        self.setCheckable(True)

    def show_count(self, count: int) -> None:
        self.relabel(f"Bin {count:,}")
        self.setVisible(count > 0)
        self.setChecked(self.isChecked() and count > 0)
