"""The dialog for what a book lets a new hero choose."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim.errors import Refused
from claysim.rulesets.gamebook import new_hero
from claysim.rulesets.gamebook.book_rules import Gift, StartingChoice
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.games.gamebook.adventure.controller import AdventureController
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Tiles, column, framed, row, scrolled
from claysim_ui.kit.text import Elided, Label, set_tip
from claysim_ui.theme.look import look

_WIDTH = 540


class _Picks(QWidget):
    """One choice. A click takes an alternative or puts it back; a spell is taken once more with each click."""

    def __init__(self, choice: StartingChoice, allowed: int) -> None:
        super().__init__()
        self.taken: list[str] = []
        self._choice, self._allowed = choice, allowed
        self._count = Elided("", "strong")
        self._buttons = {label: Button(label, does=partial(self._take, label)) for label in choice.alternatives}
        for label, button in self._buttons.items():
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            set_tip(button, ", ".join(choice.alternatives[label]))
        self.setFocusProxy(next(iter(self._buttons.values())))
        # Equal columns with room for a tick and a count, so that no button moves when another is clicked.
        widest = max(button.sizeHint().width() for button in self._buttons.values())
        grid = Tiles(round(widest / look.scale) + (50 if choice.gives == Gift.SPELLS else 22), gap=6, fill=False)
        grid.resize(look.px(_WIDTH - 50), 0)
        grid.set_widgets(self._buttons.values())
        self.setLayout(column(row((self._count, 1), Button("Clear", does=self._clear, role="link")), grid, gap=4))
        self._show()

    def _take(self, label: str) -> None:
        if self._allowed == 1:
            self.taken = [label]
        elif label in self.taken and (self._choice.gives != Gift.SPELLS or len(self.taken) == self._allowed):
            self.taken.remove(label)
        elif len(self.taken) < self._allowed:
            self.taken.append(label)
        self._show()

    def _clear(self) -> None:
        self.taken = []
        self._show()

    def _show(self) -> None:
        self._count.setText(f"{self._choice.name}: {len(self.taken)} of {self._allowed}")
        for label, button in self._buttons.items():
            count = self.taken.count(label)
            button.setChecked(count > 0)
            button.relabel(f"{label} × {count}" if count > 1 else label, "check" if count else "")


class ChoicesDialog(Attempt):
    def __init__(self, parent: QWidget, controller: AdventureController) -> None:
        view = controller.view
        super().__init__(parent, controller.context, f"What does {view.hero.name} take?", yes="Set out", width=_WIDTH)
        self._controller, self._warned = controller, False
        self._allowed = {each.name: new_hero.allowance(each, view.hero) for each in view.book.rules.choices}
        self._picks = {each.name: _Picks(each, self._allowed[each.name]) for each in view.book.rules.choices}
        advice = (
            "Click a spell again for another use of it."
            if any(each.gives == Gift.SPELLS for each in view.book.rules.choices)
            else ""
        )
        area = scrolled(framed(column(*self._picks.values(), STRETCH, gap=14)))
        area.setMinimumHeight(80)
        self.set_body(*([Label(advice, "quiet", wrap=True)] if advice else []), (area, 1))
        self.grow_for(area)
        next(iter(self._picks.values())).setFocus()

    async def attempt(self) -> None:
        picks = {name: tuple(each.taken) for name, each in self._picks.items()}
        short = next((name for name, taken in picks.items() if len(taken) < self._allowed[name]), None)
        if short is not None and not self._warned:
            self._warned = True
            raise Refused(f"{short}: you may take {self._allowed[short]}. Set out again to go with fewer.")
        await self._controller.run(lambda adventure, typed: adventure.choose(picks, typed))
