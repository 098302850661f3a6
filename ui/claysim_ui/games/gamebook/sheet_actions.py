"""The panel of sheet actions: a button and a key for each thing that the reader does between fights."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim_ui.kit.layouts import Tiles, column
from claysim_ui.widgets.action_bar.move_button import GAP, MoveButton
from claysim_ui.widgets.action_bar.offers import Offer, key_name, with_keys
from claysim_ui.widgets.sheet_panel import SheetPanel

# The sheet's other panels use these keys.
_RESERVED_KEYS = [Offer("", lambda: None, key=key) for key in "FT"]


class SheetActionsPanel(SheetPanel):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[MoveButton] = []
        self._offers: list[Offer] = []
        self._tiles = Tiles(126, gap=GAP, fill=False)
        self.setLayout(column(self._tiles))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        ask = self.sheet_action_wanted.emit
        offers = [Offer(m.label, partial(ask, m.id, ""), m.detail, m.key, m.blocked, move=m.id) for m in deeds]
        self._offers = with_keys([*_RESERVED_KEYS, *offers])[len(_RESERVED_KEYS) :]
        self.buttons += (MoveButton() for _ in range(len(offers) - len(self.buttons)))
        for button, offer in zip(self.buttons, self._offers, strict=False):
            button.show_offer(offer, default=False, short=True, small=False)
        self._tiles.set_widgets(self.buttons[: len(offers)])

    def take_key(self, event: QKeyEvent) -> bool:
        offer = next((offer for offer in self._offers if offer.key and offer.key == key_name(event)), None)
        if offer is not None:
            offer.does()  # one that is blocked is refused, with the reason
        return offer is not None
