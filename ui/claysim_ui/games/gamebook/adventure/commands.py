"""The adventure's menus and small dialogs, which do with the mouse all that the one line does."""

from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.book import NOTE, AttemptPhase, KnownFight, Paragraph
from claysim.campaigns.gamebook.line import foe_names
from claysim.campaigns.gamebook.phrasing import item_reworded
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim.rulesets.gamebook.counters import Tested
from claysim.rulesets.gamebook.gear import Item
from claysim.rulesets.gamebook.tallies import SheetNumber, with_tools
from claysim_ui.core.routes import RosterRoute
from claysim_ui.dialogs.prompts import AskText
from claysim_ui.games.gamebook.adventure.choices_dialog import ChoicesDialog
from claysim_ui.games.gamebook.adventure.controller import AdventureController
from claysim_ui.games.gamebook.adventure.fight_dialog import FightDialog
from claysim_ui.games.gamebook.books.rules_dialog import RulesDialog, export_rules
from claysim_ui.games.gamebook.books.start_dialog import ask_for_attempt
from claysim_ui.kit.dialogs import add_action
from claysim_ui.kit.inputs import LineEdit

# For each thing that can be added: what goes before it in the one line, an example, and advice.
_ADDITIONS = {
    "An item": (
        "+",
        "Rune sword (attack +2)",
        "Also: Shield (armour 1), Salve x2 (heals 4), Fury potion (attack +2, once).",
    ),
    "A codeword": ("#", "Anchor", "A word that the book will ask about later."),
    "A spell": ("+spell ", "Levitation x2", "Or one that costs health: ZAP (costs 4)."),
    "A score": ("+score ", "Fear 0/9", "Or one that is rolled: Magic 2d6+6."),
    "A companion": (
        "+ally ",
        "Ferryman 7 8",
        "Its skill and health. Add (first) or (instead) if it does not fight beside you.",
    ),
}


class Commands:
    def __init__(self, page: QWidget, controller: AdventureController) -> None:
        self._page, self.controller, self._context = page, controller, controller.context

    def turn_to(self, number: str) -> None:
        self.controller.change(lambda adventure: adventure.turn_to(number))

    def fight(self, fight: KnownFight) -> None:
        self.controller.submit(lambda adventure, typed: adventure.fight(fight, own_dice=typed is not None))

    def ask_for_fight(self, fight: KnownFight | None = None) -> None:
        FightDialog(self._page, self.controller, fight).open()

    def roll_hero(self) -> None:
        self.controller.submit(Adventure.roll_hero)

    def ask_for_choices(self) -> None:
        ChoicesDialog(self._page, self.controller).open()

    def ask_for_attempt(self) -> None:
        ask_for_attempt(self._page, self._context, self.controller.view.id)

    def ask_for_line(
        self, title: str, hint: str, advice: str, line: Callable[[str], str] = str, yes: str = "Apply"
    ) -> None:
        """Ask for part of a line in a dialog, and enter the line that `line` makes of it."""
        AskText(
            self._page,
            self._context,
            title,
            lambda text: self.controller.enter(line(text)),
            yes=yes,
            advice=advice,
            hint=hint,
        ).open()

    def ask_to_rewrite(self, item: Item) -> None:
        async def rewrite(text: str) -> None:
            await self.controller.run(lambda adventure, _: adventure.do(f"rewrite:{item.name}", item_reworded(text)))

        advice = "Its name, count and effect, as in Rune sword (attack +2) or Salve x2 (heals 4)."
        self._ask_to_change(item.name, item.name + item.suffix(), advice, rewrite)

    def fill_additions(self, menu: QMenu) -> None:
        for title, (prefix, hint, advice) in _ADDITIONS.items():
            add_action(menu, f"{title}…", partial(self.ask_for_line, title, hint, advice, prefix.__add__, "Add"))

    def fill_for_number(self, number: SheetNumber, menu: QMenu) -> None:
        change, name = partial(self.controller.do, f"change:{number.key}"), number.label.lower()
        for verb, sign, possible in (
            ("Lose", "-", number.value > number.low),
            ("Gain", "+", number.value < number.high),
        ):
            for amount in ("1", "2", "4", "1d6"):
                add_action(menu, f"{verb} {amount}", partial(change, sign + amount), enabled=possible)
            menu.addSeparator()
        advice = "Type a change such as -3 or +2d6, or a new value."
        add_action(menu, "Another amount…", partial(self.ask_for_line, number.label, "-3", advice, f"{name} ".__add__))
        if number.test == Tested.ABOVE:
            advice, line = (
                f"2d6 + {with_tools(self.controller.view.hero, number)} must be above it.",
                f"test {name} ".__add__,
            )
            add_action(menu, f"Test {name}…", partial(self.ask_for_line, "The difficulty", "10", advice, line, "Roll"))
        else:
            add_action(menu, f"Test {name}", partial(self.controller.do, f"test:{number.key}"))

    def fill_dice(self, menu: QMenu) -> None:
        for dice in ("1d6", "2d6", "3d6", "1d10"):
            add_action(menu, dice, partial(self.controller.do, "dice", dice))
        add_action(
            menu, "Other dice…", partial(self.ask_for_line, "Dice", "2d6+3", "Any dice.", "roll ".__add__, "Roll")
        )

    def fill_for_paragraph(self, paragraph: Paragraph, menu: QMenu) -> None:
        view, number = self.controller.view, paragraph.id
        here = number == view.hero.paragraph
        if not here:
            add_action(menu, f"Turn to {number}", partial(self.turn_to, number))
        elif paragraph.fight is not None:
            add_action(menu, f"Fight {foe_names(paragraph.fight)}", partial(self.fight, paragraph.fight))
        add_action(menu, "Write a note…", partial(self._ask_for_note, paragraph))
        for place, mark in enumerate(view.hero.bookmarks):
            if mark.paragraph == number:
                self.fill_for_bookmark(place, menu)
        if paragraph.fight is not None:
            add_action(
                menu, "Forget its fight", lambda: self._edit_map(f"Forget the fight at {number}", number, fight=None)
            )
        remove = partial(
            Adventure.edit_map, label=f"Take {number} off the map", change=lambda editor: editor.remove(number)
        )
        add_action(menu, "Take it off the map", partial(self.controller.change, remove), enabled=not here)

    def fill_for_bookmark(self, place: int, menu: QMenu) -> None:
        add_action(menu, "Return to the bookmark", partial(self.controller.do, "return", str(place)))
        add_action(menu, "Take the bookmark out", partial(self.controller.do, "forget", str(place)))

    def move_paragraph(self, number: str, x: float, y: float) -> None:
        self._edit_map(f"Move {number}", number, x=x, y=y)

    def fill_more(self, menu: QMenu) -> None:
        view = self.controller.view
        playing = view.attempt.stage == AttemptPhase.PLAYING and not view.hero.killed_by
        advice = "Its number, and if you like a note and its exits."
        add_action(
            menu, "Turn to…", partial(self.ask_for_line, "Turn to", "112 cellar > 47, N 203", advice, str, "Turn")
        )
        add_action(menu, "Fight…", self.ask_for_fight, enabled=playing)
        add_action(menu, "The hero dies here", partial(self.controller.do, "die"), enabled=playing)
        add_action(menu, "The hero wins the book", partial(self.controller.change, Adventure.win), enabled=playing)
        add_action(menu, "New attempt…", self.ask_for_attempt)
        menu.addSeparator()
        add_action(menu, "Change the rules…", self._edit_rules)
        add_action(menu, "Export the rules…", partial(export_rules, self._page, self._context, view.book.rules))
        add_action(
            menu, "The sheet in the roster", partial(self._context.go, RosterRoute("gamebook", (view.attempt.id,)))
        )

    def _edit_rules(self) -> None:
        async def change(rules: BookRules) -> None:
            await self.controller.run(lambda adventure, _: adventure.change_rules(rules))

        RulesDialog(self._page, self._context, self.controller.view.book.rules, change).open()

    def _edit_map(self, label: str, number: str, **values: object) -> None:
        self.controller.change(
            lambda adventure: adventure.edit_map(label, lambda editor: editor.change(number, **values))
        )

    def _ask_for_note(self, paragraph: Paragraph) -> None:
        async def write(text: str) -> None:
            self._edit_map(f"Note on {paragraph.id}", paragraph.id, note=NOTE.read(text))

        self._ask_to_change(f"A note on {paragraph.id}", paragraph.note, "A few words, shown on the map.", write)

    def _ask_to_change(self, title: str, text: str, advice: str, then: Callable[[str], Awaitable[None]]) -> None:
        asking = AskText(self._page, self._context, title, then, yes="Save", advice=advice)
        assert isinstance(asking.box, LineEdit)
        asking.box.setText(text)
        asking.open()
