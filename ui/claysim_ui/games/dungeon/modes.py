"""A monster's ways of attacking, each with its share of rounds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from claysim.engine.requests import Move
from claysim.errors import Refused
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.dungeon.notation import attacks
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.sheets import BadFields, Number
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, row
from claysim_ui.kit.text import Elided, Label, ProblemLabel
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.sheet_panel import SheetPanel

_SHARE = Number("Share of rounds", high=100, help="The other ways share what is left")


class _Way(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share, self.damage = Input(_SHARE), Input(StatBlock.slots()["damage"].field)
        self.remove = Button("Remove this way to attack", "x", role="flat", bare=True)
        for each in (self.share, self.damage):
            each.widget.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Fixed)
        self.setLayout(row((self.share.widget, 1), (self.damage.widget, 3), self.remove, gap=10))


class ModesPanel(SheetPanel):
    owns = ("damage",)

    def __init__(self) -> None:
        super().__init__()
        self.ways: list[_Way] = []
        self._shares: list[float] = []
        self._typing: Input | None = None
        self._list, self.problem = column(gap=6), ProblemLabel()
        self._share_label = Elided(_SHARE.label, "field")
        self.add = Button("Add another way to attack", "plus", self._add, role="link")
        labels = row((self._share_label, 1), (Elided("Damage", "field"), 3), gap=10)
        parts = (Label("Attacks", "capitals"), 4, labels, self._list, self.problem, row(self.add, STRETCH))
        self.setLayout(column(*parts, gap=4))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        if afresh:
            self._typing = None
            self.problem.say("")
        if self._typing is None or not (self._typing.wrong or self._typing.widget.hasFocus()):
            modes = attacks.parse(entry.sheet.damage)
            self._lay_out([mode.share for mode in modes] or [1], [str(mode) for mode in modes] or [""], afresh=afresh)
        monster = entry.sheet.is_monster
        for widget in (self.add, self._share_label, *(way.share.widget for way in self.ways)):
            widget.setVisible(monster or len(self.ways) > 1)

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        if key == "damage":
            self._complain("" if bad is None else bad.problems[key])

    def _lay_out(self, shares: list[float], damages: list[str], *, afresh: bool) -> None:
        self._shares = shares
        while len(self.ways) > len(shares):
            way = self.ways.pop()
            way.hide()
            way.deleteLater()
        while len(self.ways) < len(shares):
            way = _Way()
            way.share.typed.connect(partial(self._reshare, len(self.ways)))
            way.damage.typed.connect(partial(self._send, way.damage))
            way.remove.clicked.connect(partial(self._remove, len(self.ways)))
            self.ways.append(way)
            self._list.addWidget(way)
        for way, share, damage in zip(self.ways, shares, damages, strict=True):
            way.share.show(f"{share:.0%}", afresh=afresh)
            way.damage.show(damage, afresh=afresh)
            way.share.widget.setEnabled(len(shares) > 1)
            way.remove.setVisible(len(shares) > 1)

    @property
    def _damages(self) -> list[str]:
        return [way.damage.text for way in self.ways]

    def _add(self) -> None:
        shares = attacks.reshared([*self._shares, 0], len(self.ways), 1 / (len(self.ways) + 1))
        self._lay_out(shares, [*self._damages, "1d6"], afresh=True)
        self._send(None)
        self.ways[-1].show()
        self.ways[-1].damage.widget.setFocus()

    def _remove(self, at: int, *_: object) -> None:
        shares, damages = attacks.reshared(self._shares, at, 0), self._damages
        del shares[at], damages[at]
        self.add.setFocus()
        self._lay_out(shares, damages, afresh=True)
        self._send(None)

    def _reshare(self, at: int, text: str, merge_key: object) -> None:
        self._typing = self.ways[at].share
        try:
            share = _SHARE.read(text.replace("%", "")) or 0
        except Refused as refusal:
            self._complain(str(refusal))
            return
        self._lay_out(attacks.reshared(self._shares, at, share / 100), self._damages, afresh=False)
        self._send(self._typing, text, merge_key)

    def _send(self, source: Input | None, text: str = "", merge_key: object = None) -> None:
        self._typing = source
        ways = (f"{share * 100:.2f}% {damage or 0}" for share, damage in zip(self._shares, self._damages, strict=True))
        self.edited.emit("damage", "; ".join(ways if len(self.ways) > 1 else self._damages), merge_key)

    def _complain(self, why: str) -> None:
        self.problem.say(why)
        if self._typing is not None:
            self._typing.mark(why)
