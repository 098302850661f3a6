"""A post, to look over before it is copied, whole or a part at a time, or saved."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from claysim.errors import Refused
from claysim.exchange.posts import DISCORD_LIMIT, Post, PostFormat, length, parts, written
from claysim.library import Library
from claysim.library.transfer.files import save_as
from claysim.sheets import Number
from claysim.text import counted
from claysim_ui.core.battle_actions import ENDINGS, POST_NAMES, usual_format
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.dialogs import Dialog, ask_to_save
from claysim_ui.kit.inputs import LineEdit, Picker, TextBox
from claysim_ui.kit.layouts import STRETCH, row
from claysim_ui.kit.text import Elided, Label, announce
from claysim_ui.theme.fonts import fixed_family
from claysim_ui.theme.look import look

_PREVIEWED = 200_000  # characters
_LIMIT = Number("Split at", low=1, high=10_000_000, blank="No limit")


class PostDialog(Dialog):
    """`among` names what can be posted, and `build` makes the post of one of those."""

    def __init__(
        self,
        parent: QWidget,
        context: AppContext,
        name: str,
        among: Mapping[Any, str],
        chosen: Any,
        build: Callable[[Library, Any], Post],
        warning: str = "",
    ) -> None:
        super().__init__(parent, "Post", yes="Copy", no="Close", width=760)
        self.context, self._name, self._build = context, name, build
        self.parts: list[str] = []
        self._at, self._writing = 0, JobSlot(context, self)
        self._posts: dict[Any, Post] = {}
        self.coverage, self.format = Picker("What to post", among), Choices("Format", POST_NAMES)
        self.coverage.set_value(chosen)
        self.format.set_value(usual_format(context))
        self.limit = LineEdit("Split at so many characters", _LIMIT.blank, own_undo=True)
        self.limit.setFixedWidth(look.px(96))
        self.preview, self._length = TextBox("The post", lines=4), Elided("", "quiet")
        self.preview.setReadOnly(True)
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        family = fixed_family()
        self.preview.setStyleSheet(f'QPlainTextEdit {{ font-family: "{family}"; font-size: {look.px(12)}px; }}')
        self._back = Button("Previous part", "chevron-left", partial(self._turn, -1), bare=True)
        self._on = Button("Next part", "chevron-right", partial(self._turn, 1), bare=True)
        self.warning = Label(warning, "problem", wrap=True)
        self.footer.insertLayout(0, row(self._back, self._on, (self._length, 1)), 9)
        self.footer.insertWidget(3, Button("Save…", "download", self._ask_where))
        split = row(self.format, STRETCH, Label(_LIMIT.label, "field"), self.limit)
        self.set_body(self.coverage, split, (self.preview, 1), self.warning)
        self.warning.setVisible(bool(warning))
        self.resize(self.minimumWidth() + 60, parent.window().height() - 80)
        self.yes.setFocus()
        self.coverage.chosen.connect(self._refresh)
        self.format.chosen.connect(self._change_format)
        self.limit.textEdited.connect(self._refresh)
        self._change_format()

    def confirm(self) -> None:
        """Copy the part on show, and turn to the next. After the last, close."""
        if self._writing.running:
            self._writing.start(self._write(then_copy=True))
        else:
            self._copy()

    async def save(self, path: Path, kind: PostFormat) -> None:
        post = await self._post()
        await self.context.call(lambda library: save_as(path, written(post, kind).encode()))
        self.context.toast(f"Saved as {path.name}.")
        self.accept()

    def _copy(self) -> None:
        if not self.parts:
            return
        kind, settings = self.format.value, self.context.settings
        QGuiApplication.clipboard().setText(self.parts[self._at])
        limits = {**settings.post_limits, kind.value: self._most() or 0}
        self.context.change_settings(post_format=kind.value, post_limits=limits)
        if self._at + 1 < len(self.parts):
            self._turn(1, f"Part {self._at + 1} is copied")
            return
        what = "The post" if len(self.parts) == 1 else "The last part"
        self.context.toast(f"{what} is copied, as {POST_NAMES[kind]}.")
        self.accept()

    def _change_format(self) -> None:
        kind = self.format.value
        most = self.context.settings.post_limits.get(kind, DISCORD_LIMIT if kind == PostFormat.DISCORD else 0)
        self.limit.setText(str(most or ""))
        self._refresh()

    def _most(self) -> int | None:
        try:
            return _LIMIT.read(self.limit.text().replace(",", ""))
        except Refused as refusal:
            raise Refused(f"{_LIMIT.label}: {refusal}.") from None

    async def _post(self) -> Post:
        coverage, build = self.coverage.value, self._build
        if coverage not in self._posts:
            self._posts[coverage] = await self.context.call(lambda library: build(library, coverage))
        return self._posts[coverage]

    def _refresh(self) -> None:
        self._writing.start(self._write())

    async def _write(self, *, then_copy: bool = False) -> None:
        self.parts, self._at = [], 0
        self._length.setText("Writing…")
        try:
            post, kind, most = await self._post(), self.format.value, self._most()
            self.parts = await self.context.call(lambda _: parts(post, kind, most) if most else [written(post, kind)])
        except Refused as refusal:
            self.problem.say(str(refusal))
        else:
            self.problem.say("")
        self._turn(0)
        if then_copy:
            self._copy()

    def _turn(self, by: int, news: str = "") -> None:
        """Show another part, with any news in place of its length."""
        count = len(self.parts)
        self._at = (self._at + by) % max(count, 1)
        text = self.parts[self._at] if self.parts else ""
        self.preview.setPlainText(text[:_PREVIEWED] + ("…" if len(text) > _PREVIEWED else ""))
        self._length.setText(news or (counted(length(text), "character") if text else ""))
        self.yes.relabel(f"Copy part {self._at + 1} of {count}" if count > 1 else "Copy")
        for button in (self._back, self._on):
            button.setVisible(count > 1)
        if by:
            announce(self, news or f"Part {self._at + 1} of {count}")

    def _ask_where(self) -> None:
        def chosen(path: Path, ending: str) -> None:
            self.context.spawn(self.save(path, ENDINGS[ending]), owner=self)

        endings = sorted(ENDINGS, key=lambda ending: ENDINGS[ending] != self.format.value)
        ask_to_save(self, "Save the post", self._name, {e: POST_NAMES[ENDINGS[e]] for e in endings}, chosen)
