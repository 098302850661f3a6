"""The dialog that starts a game on a map: how many play, who each is, and for how long."""

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup, LineupEntry
from claysim.rulesets import ruleset_named
from claysim.rulesets.warlord import FEWEST_PLAYERS, MOST_PLAYERS, TheWarlord
from claysim.rulesets.warlord.sheet import PAINTS, Colour, Scope, Warlord
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.lineup.new_battle import start_battle
from claysim_ui.dialogs.prompts import Attempt, labelled
from claysim_ui.games.warlord.world.painting import paint_counter
from claysim_ui.kit.buttons import Choices
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

_AIM = "Spread from your cities, take your neighbours' land, and turn hostages into missiles. The most cities win."


class WarlordSeat(QWidget):
    def __init__(self, side: int, colour: Colour) -> None:
        super().__init__()
        self.colour = colour
        self.name = LineEdit(f"The {colour} warlord's name", colour.capitalize(), own_undo=True)
        self.player = Choices(f"Who plays {colour}", {False: "Person", True: "Bot"})
        self.player.set_value(side > 0)
        counter = Picture(
            28, lambda painter, box: paint_counter(painter, box.center(), box.width() * 0.36, side, PAINTS[colour], "")
        )
        self.setLayout(row(counter, (self.name, 1), self.player))

    def sheet(self) -> Warlord:
        name = self.name.text().strip() or self.colour.capitalize()
        return Warlord.from_cells({"name": name, "colour": self.colour, "armies": "0"})


class MapGameDialog(Attempt):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, context, "Warlord on a map", yes="Start", width=520)
        self.players = Choices("Warlords", {n: str(n) for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)})
        self.rounds = Choices("Rounds", {n: str(n) for n in (10, 20, 30)})
        self.seats = [WarlordSeat(side, colour) for side, colour in enumerate(list(Colour)[:MOST_PLAYERS])]
        self._area = scrolled(framed(column(*self.seats, STRETCH, gap=6, margin=(0, 0, 4, 0))))
        self._area.setMinimumHeight(min(look.px(130), parent.window().height() // 4))
        sizes = row(labelled(self.players), STRETCH, labelled(self.rounds))
        self.set_body(Label(_AIM, "quiet", wrap=True), sizes, (self._area, 1))
        self.players.set_value(3)
        self.rounds.set_value(20)
        self.players.chosen.connect(self._resize)
        self._show_seats()
        self.seats[0].name.setFocus()

    async def attempt(self) -> None:
        seats = list(enumerate(self.seats[: self.players.value]))
        try:
            entries = tuple(LineupEntry(seat.sheet(), side) for side, seat in seats)
        except Refused as refusal:
            raise Refused(f"A warlord's {refusal}") from None
        options = {"mode": Scope.MAP.value, "rounds": str(self.rounds.value)}
        bots = tuple(side for side, seat in seats if seat.player.value)
        await start_battle(self.context, Lineup(ruleset_named(TheWarlord.id), entries, options, bots))

    def _show_seats(self) -> None:
        for side, seat in enumerate(self.seats):
            seat.setVisible(side < self.players.value)

    def _resize(self) -> None:
        self._show_seats()
        self.grow_for(self._area)
