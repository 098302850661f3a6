"""The map's card: the picture or the list, a search, and the hero's chance at each known fight."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRectF
from PySide6.QtGui import QHideEvent, QImageWriter, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu

from claysim.campaigns.gamebook import chances
from claysim.campaigns.gamebook.book import KnownFight, Paragraph
from claysim.library.transfer.files import save_as
from claysim.text import counted
from claysim_ui.core.background import in_solver
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.games.gamebook.adventure.map_picture import MapPicture
from claysim_ui.games.gamebook.adventure.map_view import MapView
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, ask_to_save, menu_button, popup
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.lists import PaintedList, paint_lines
from claysim_ui.kit.text import Elided, Label

_BATCH = 20


class MapPanel(QFrame):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._commands, self._controller, self._context = commands, commands.controller, commands.controller.context
        self.view, self.search = MapView(), SearchBox("Search the map", "A number, a note, a foe or “not tried”")
        self.list = PaintedList[Paragraph]("The map as a list", 48, self._said, self._paint_row)
        self.as_list = Button("Show it as a list", "list", self._show_list, role="flat", bare=True)
        self.as_list.setCheckable(True)
        self._title, self._untried = Label("Map", "strong"), Elided("", "quiet")
        self.legend = Elided("In colour: this attempt · Dashed: not tried · %: your chance now", "quiet")
        finder = Button("Search the map", "search", self._toggle_search, role="flat", bare=True)
        here = Button("Back to the hero", "locate-fixed", self._centre, role="flat", bare=True)
        self.more = menu_button(Button("More for the map", "ellipsis", role="flat", bare=True), self._fill_more)
        top = row(8, self._title, 8, (self._untried, 1), finder, self.as_list, here, self.more, gap=2)
        self.legend.setContentsMargins(8, 0, 8, 2)
        self.setLayout(column(top, self.search, (self.view, 1), (self.list, 1), self.legend, gap=2, margin=6))
        self.search.hide()
        self.list.hide()
        self._chances: dict[KnownFight, chances.WinChance | None] = {}
        self._chances_for: object = None
        self._working = JobSlot(self._context, self)
        self.view.picked.connect(self._open_menu)
        self.view.moved.connect(commands.move_paragraph)
        self.list.entered_row.connect(self._open_row)
        self.search.textChanged.connect(self._find)
        self.search.left.connect(self._to_the_list)
        self.search.returnPressed.connect(self._to_the_list)

    def show_adventure(self, *, afresh: bool) -> None:
        view = self._controller.view
        fighting = (chances.for_fighting(view.hero), view.book.rules)
        if fighting != self._chances_for:
            self._working.cancel()
            self._chances, self._chances_for = {}, fighting
        self.view.show_picture(MapPicture(view, self._chances), afresh=afresh)
        untried = len(view.book.paragraphs) - view.book.seen
        self._untried.setText(f"{counted(untried, 'way')} not tried" if untried else "")
        if self.search.text() or self.as_list.isChecked():
            self._find(reveal=False)
        self._work_out_chances()

    def start_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        if self.view.picture is not None:
            self._work_out_chances()

    def hideEvent(self, event: QHideEvent) -> None:
        self._working.cancel()  # so that a fight's coach has the solver to itself

    def _work_out_chances(self) -> None:
        async def work() -> None:
            while wanted := self._unknown_fights()[:_BATCH]:
                view = self._controller.view
                found = await in_solver(
                    partial(chances.some_chances, view.book.rules, chances.for_fighting(view.hero), wanted)
                )
                self._chances.update(zip(wanted, found, strict=False))
                self.view.update()
                self.list.viewport().update()

        if self.isVisible() and not self._working.running and self._unknown_fights():
            self._working.start(work())

    def _unknown_fights(self) -> list[KnownFight]:
        """Return the fights whose chance is still to be worked out, the nearest to the hero first."""
        picture = self.view.picture
        if picture is None or self._controller.view.hero.killed_by:
            return []
        here = picture.paragraphs.get(picture.here, Paragraph("", 0, 0))
        waiting = [each for each in picture.paragraphs.values() if each.fight and each.fight not in self._chances]
        waiting.sort(key=lambda each: abs(each.x - here.x) + abs(each.y - here.y))
        return list(dict.fromkeys(each.fight for each in waiting if each.fight))

    def _said(self, paragraph: Paragraph) -> str:
        return ", ".join((paragraph.id, *(self.view.picture.described(paragraph) if self.view.picture else ())))

    def _paint_row(self, painter: QPainter, rect: QRectF, paragraph: Paragraph) -> None:
        words = self.view.picture.described(paragraph)[bool(paragraph.note) :] if self.view.picture else []
        paint_lines(painter, rect.adjusted(10, 4, -10, -4), f"{paragraph.id} {paragraph.note}", " · ".join(words))

    def _find(self, *_: object, reveal: bool = True) -> None:
        if (picture := self.view.picture) is None:
            return
        wanted = " ".join(self.search.text().casefold().split())

        def matches(each: Paragraph) -> bool:
            return not wanted or (
                each.id == wanted or wanted in each.note
                if wanted.isdecimal()
                else wanted in self._said(each).casefold()
            )

        found = sorted(filter(matches, picture.paragraphs.values()), key=lambda each: (len(each.id), each.id))
        picture.found = {each.id for each in found} if wanted else set()
        self.search.set_count(f"{len(found):,}" if wanted else "")
        if self.as_list.isChecked():
            self.list.show_rows(found, next((at for at, each in enumerate(found) if each.id == picture.here), 0))
        if wanted and found and reveal:
            self.view.reveal(found[0].id)
        self.view.update()

    def _toggle_search(self) -> None:
        if self.search.isHidden():
            self.start_search()
        else:
            self.search.clear()
            self.search.hide()

    def _show_list(self) -> None:
        self.list.setVisible(self.as_list.isChecked())
        self.view.setHidden(self.as_list.isChecked())
        self._find()

    def _to_the_list(self) -> None:
        self.as_list.setChecked(True)
        self._show_list()
        self.list.setFocus()

    def _centre(self) -> None:
        self.view.zoom = 1
        self.view.reveal(self._controller.view.hero.paragraph, centred=True)

    def _open_menu(self, paragraph: Paragraph, at: QPoint) -> None:
        popup(self, at, partial(self._commands.fill_for_paragraph, paragraph))

    def _open_row(self) -> None:
        if (paragraph := self.list.current) is not None:
            self._open_menu(
                paragraph, self.list.mapToGlobal(self.list.visualRect(self.list.currentIndex()).bottomLeft())
            )

    def _fill_more(self, menu: QMenu) -> None:
        add_action(menu, "Zoom in", partial(self.view.zoom_by, 1.4))
        add_action(menu, "Zoom out", partial(self.view.zoom_by, 1 / 1.4))
        name = f"Map of {self._controller.view.book.title}"
        ask = partial(
            ask_to_save,
            self,
            "Save the map",
            name,
            {"png": "Picture"},
            lambda path, _: self._context.spawn(self.save(path)),
        )
        add_action(menu, "Save it as a picture…", ask)

    async def save(self, path: Path) -> None:
        if self.view.picture is not None:
            image, buffer = self.view.picture.image(), QBuffer()
            await asyncio.to_thread(QImageWriter(buffer, b"png").write, image)
            await asyncio.to_thread(save_as, path, bytes(buffer.data().data()))
            self._context.toast(f"The map is in {path.name}.")
