"""What the hero has: the pack, spells, codewords, companions and bookmarks."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from claysim.rulesets.gamebook import actions, kai_gear, tallies
from claysim.rulesets.gamebook.companions import Companion
from claysim.rulesets.gamebook.gear import Effect, Item, Spell
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.kit.buttons import ENTER, Button
from claysim_ui.kit.dialogs import add_action, menu_button, popup
from claysim_ui.kit.layouts import STRETCH, Flow, clear, column, framed, row, scrolled
from claysim_ui.kit.paint import RIGHT, focus_ring, painting, rounded, write
from claysim_ui.kit.text import Label, escape_mnemonics, set_tip
from claysim_ui.theme.fonts import MEDIUM
from claysim_ui.theme.look import look

Fill = Callable[[QMenu], None]


class PackRow(QAbstractButton):
    """A name, with what it does at the right. A click calls `does`, or else opens the menu, as a right click does."""

    def __init__(self, name: str, aside: str, token: str, fill: Fill, does: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._name, self._aside, self._token, self._fill = name, aside, token, fill
        self.setAccessibleName(name)
        self.setAccessibleDescription(aside)
        set_tip(self, f"{name}: {aside}" if aside else name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        self.clicked.connect(lambda: (does or self._open_menu)())

    def sizeHint(self) -> QSize:
        return QSize(100, look.px(24))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self.click()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        inside = whole.adjusted(4, 0, -4, 0)
        with painting(self) as painter:
            if self.underMouse():
                rounded(painter, whole, 6, look.colour("raised"))
            if self.hasFocus():
                focus_ring(painter, whole, 6)
            right = inside.adjusted(inside.width() * 0.35, 0, 0, 0)
            used = write(painter, right, self._aside, look.font(12.5, MEDIUM), look.colour(self._token), RIGHT)
            write(painter, inside.adjusted(0, 0, -used - 6, 0), self._name, look.font(13.5), look.colour("text"))

    def _open_menu(self) -> None:
        popup(self, self.mapToGlobal(self.rect().bottomLeft()), self._fill)


class PackPanel(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands, self._do = commands, commands.controller.do
        self._shown: object = None
        self.gold = menu_button(Button("", role="link"), partial(self._fill_for, "gold"))
        self.meals = menu_button(Button("", role="flat"), partial(self._fill_for, "provisions"))
        self.add = menu_button(Button("Add to the sheet", "plus", role="flat", bare=True), commands.fill_additions)
        self._rows = column(gap=1)
        area = scrolled(framed(column(self._rows, STRETCH, gap=0)))
        area.setMinimumHeight(24)
        heading = row(4, Label("Pack", "capitals"), STRETCH, self.meals, self.gold, self.add, gap=0)
        self.setLayout(column(heading, (area, 1), gap=0))

    def show_hero(self, hero: Adventurer) -> None:
        self.gold.relabel(f"{hero.gold:,} {hero.label('gold').lower()}")
        self.meals.relabel(f"{hero.provisions:,} {'meal' if hero.provisions == 1 else 'meals'}")
        self.meals.setVisible(hero.provisions > 0 or hero.preset != Preset.FABLED_LANDS)
        shown = (hero.items, hero.spells, hero.codewords, hero.companions, [mark.paragraph for mark in hero.bookmarks])
        if shown == self._shown:
            return
        self._shown = shown
        held = self.focusWidget()
        focused = held.accessibleName() if held is not None and held.hasFocus() else None
        clear(self._rows)
        for widget in self._widgets(hero):
            self._rows.addWidget(widget)
            if widget.accessibleName() == focused:
                widget.setFocus()

    def _widgets(self, hero: Adventurer) -> Iterator[QWidget]:
        yield from (self._item(hero, item) for item in hero.items)
        if not hero.items:
            yield _inset(Label("Nothing yet. Type +Rope to gain something.", "quiet", wrap=True), 0)
        spells = [
            self._chip(spell.name + spell.suffix().replace(" x", " × "), partial(self._fill_spell, spell))
            for spell in hero.spells
        ]
        words = [self._chip(word.name, partial(self._fill_loss, "erase", word.name)) for word in hero.codewords]
        marks = [
            self._chip(
                f"At {mark.paragraph}" if mark.paragraph else "At the start",
                partial(self._commands.fill_for_bookmark, place),
                "bookmark",
            )
            for place, mark in enumerate(hero.bookmarks)
        ]
        for title, chips in (("Spells", spells), ("Codewords", words), ("Bookmarks", marks)):
            if chips:
                (flow := Flow(4)).refill(chips)
                yield _inset(Label(title, "capitals"), 8)
                yield framed(column(flow, margin=(2, 3, 0, 0)))
        if hero.companions:
            yield _inset(Label("With you", "capitals"), 8)
        yield from (self._companion(hero, each) for each in hero.companions)

    def _item(self, hero: Adventurer, item: Item) -> PackRow:
        name, fill = item.name + (f" × {item.count}" if item.count > 1 else ""), partial(self._fill_item, item)
        if item.lasts:
            aside, token = ("put away", "quiet") if item.away else (item.does, "good")
            if not item.away and item not in hero.in_use(item.effect):
                unarmed = kai_gear.missing_weapon(item, hero.items)
                aside, token = "no weapon" if unarmed else f"{item.does}, a spare", "quiet"
            return PackRow(name, aside, token, fill, partial(self._do, "wield", item.name))
        return PackRow(name, "" if item.effect == Effect.NONE else item.does, "accent", fill)

    def _companion(self, hero: Adventurer, companion: Companion) -> PackRow:
        skill, health = (getattr(companion, f"{key}_word") or hero.label(key).lower() for key in ("skill", "health"))
        aside = f"{skill} {companion.skill} · {health} {companion.health}"
        return PackRow(
            companion.name, aside, "quiet" if companion.health else "bad", partial(self._fill_companion, companion)
        )

    def _chip(self, words: str, fill: Fill, icon: str = "") -> Button:
        return menu_button(Button(words, icon, role="chip", tip=words), fill)

    def _fill_for(self, key: str, menu: QMenu) -> None:
        self._commands.fill_for_number(tallies.keyed(self._commands.controller.view.hero, key), menu)

    def _fill_item(self, item: Item, menu: QMenu) -> None:
        for move in actions.offered(self._commands.controller.view.hero):
            if move.id == f"use:{item.name}":
                words = f"Use it: {(move.blocked or move.detail).lower()}"
                add_action(menu, words, partial(self._do, move.id), enabled=not move.blocked)
        if item.lasts:
            add_action(menu, "Take it up" if item.away else "Put it away", partial(self._do, "wield", item.name))
        add_action(menu, "Change it…", partial(self._commands.ask_to_rewrite, item))
        add_action(menu, "Lose one" if item.count > 1 else "Lose it", partial(self._do, "lose", item.name))

    def _fill_spell(self, spell: Spell, menu: QMenu) -> None:
        add_action(menu, f"Cast {spell.name}", partial(self._do, f"cast:{spell.name}"))
        self._fill_loss("unlearn", spell.name, menu)

    def _fill_loss(self, action: str, name: str, menu: QMenu) -> None:
        add_action(menu, f"Lose {name}", partial(self._do, action, name))

    def _fill_companion(self, companion: Companion, menu: QMenu) -> None:
        for key in ("skill", "health"):
            number = tallies.keyed(self._commands.controller.view.hero, f"{key}:{companion.name}")
            self._commands.fill_for_number(number, menu.addMenu(escape_mnemonics(number.label)))
        self._fill_loss("part", companion.name, menu)


def _inset(label: Label, above: int) -> Label:
    label.setContentsMargins(4, above, 0, 0)
    return label
