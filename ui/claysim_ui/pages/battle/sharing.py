"""Taking a battle out of the app, and starting another like it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from claysim.exchange.posts import Post
from claysim.library import Library
from claysim.library.battles.post import battle_post
from claysim.library.transfer.files import PostFormat, export_battle, save_as
from claysim_ui.core.battle_actions import ENDINGS, POST_NAMES, copy_battle, rematch
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.post import PostDialog
from claysim_ui.kit.dialogs import add_action, ask_to_save
from claysim_ui.pages.battle.controller import BattleController

_LINES_OFFERED = 1_000  # the rounds of the log's last lines can be posted one by one


class Sharing:
    """All of that for the battle that is being played."""

    def __init__(self, page: QWidget, context: AppContext, controller: BattleController) -> None:
        self._page, self._context, self._controller, self._battle = page, context, controller, controller.view.battle

    def fill(self, menu: QMenu) -> None:
        ruleset = self._controller.view.ruleset
        add_action(menu, "Rematch", self.rematch, enabled=ruleset is not None)
        copies = menu.addMenu("Copy the log as")
        reports = menu.addMenu(f"Copy this {self._controller.view.round_noun.lower()}’s report as")
        for kind, name in POST_NAMES.items():
            add_action(copies, name, partial(self.copy_log, kind))
            add_action(reports, name, partial(self.copy_round, kind))
        add_action(menu, "Post in parts…", self.post)
        add_action(menu, "Export the log…", self._ask_to_save)

    def rematch(self) -> None:
        self._context.spawn(rematch(self._context, self._battle))

    def copy_log(self, kind: PostFormat = PostFormat.TEXT) -> None:
        self._context.spawn(copy_battle(self._context, self._battle, kind))

    def post(self) -> None:
        def build(library: Library, round: int | None) -> Post:
            return battle_post(library.battles.open(self._battle), round)

        async def ask() -> None:
            log = await self._context.call(lambda library: library.battles.open(self._battle).view().log)
            among: dict[int | None, str] = {None: "The whole log"}
            among |= {each.round: each.heading for each in reversed(log[-_LINES_OFFERED:])}
            PostDialog(self._page, self._context, self._controller.view.title, among, None, build).open()

        self._context.spawn(ask())

    def copy_round(self, kind: PostFormat = PostFormat.TEXT) -> None:
        """The last round in which anything had happened by the scene on show."""
        position = self._controller.scene.position

        def report(library: Library) -> str:
            opened = library.battles.open(self._battle)
            round = next((step.round for step in reversed(opened.record.steps[:position]) if step.lines), None)
            return export_battle(opened, kind, round)

        async def copy() -> None:
            QGuiApplication.clipboard().setText(await self._context.call(report))
            self._context.toast("The report is copied.")

        self._context.spawn(copy())

    def _ask_to_save(self) -> None:
        async def save(path: Path, ending: str) -> None:
            def write(library: Library) -> None:
                save_as(path, export_battle(library.battles.open(self._battle), ENDINGS[ending]).encode())

            await self._context.call(write)
            self._context.toast(f"Saved as {path.name}.")

        kinds = {ending: POST_NAMES[kind] for ending, kind in ENDINGS.items()}
        ask_to_save(
            self._page, "Export the log", self._controller.view.title, kinds, lambda *to: self._context.spawn(save(*to))
        )
