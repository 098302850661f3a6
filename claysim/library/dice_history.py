"""Rolls that belong to no battle."""

from claysim import dice
from claysim.library.changes import DICE
from claysim.library.undo import Edit, Swap, UndoLabels, UndoStack
from claysim.store.folder import Folder
from claysim.store.settings import DiceBag, PastRoll, ValueFile

__all__ = ["DiceBag", "DiceHistory", "PastRoll"]

ROLLS_KEPT = 200


class DiceHistory:
    """The Dice page's latest rolls and its favourites."""

    def __init__(self, folder: Folder, undo: UndoStack) -> None:
        self._file, self._undo = ValueFile(folder, DICE, DiceBag), undo

    @property
    def bag(self) -> DiceBag:
        return self._file.value

    @property
    def undo_labels(self) -> UndoLabels:
        return self._undo.labels(DICE, self._last_roll())

    def roll(self, text: str) -> DiceBag:
        request, before = dice.read_request(text), self.bag.history
        first, *others = request.roll(dice.seeded(dice.new_seed()))
        roll = PastRoll(request.text, first, tuple(others))
        after = self._save((*before, roll)[-ROLLS_KEPT:]).history
        self._undo.push(DICE, f"Roll {roll.dice}", Swap(self._save, before, after))
        return self.bag

    def undo(self) -> DiceBag:
        self._undo.undo(DICE, self._last_roll())
        return self.bag

    def redo(self) -> DiceBag:
        self._undo.redo(DICE)
        return self.bag

    def toggle_favourite(self, text: str) -> DiceBag:
        name = dice.read_request(text).text
        others = tuple(favourite for favourite in self.bag.favourites if dice.read_request(favourite).text != name)
        return self._file.change(favourites=others if others != self.bag.favourites else (*others, name))

    def _save(self, history: tuple[PastRoll, ...]) -> DiceBag:
        return self._file.change(history=history)

    def _last_roll(self) -> Edit | None:
        rolls = self.bag.history
        return Edit(f"Roll {rolls[-1].dice}", {DICE}, [Swap(self._save, rolls[:-1], rolls)]) if rolls else None
