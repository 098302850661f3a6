"""Bringing sheets in from a file, a drop or a paste."""

import asyncio
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.exchange import reading
from claysim.exchange.reading import Source
from claysim.library.transfer import previews
from claysim.library.transfer.merging import is_archive
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.importing.library_file import ImportLibrary
from claysim_ui.dialogs.importing.preview import ImportPreview
from claysim_ui.dialogs.prompts import AskText
from claysim_ui.kit.dialogs import ask_to_open
from claysim_ui.widgets.game_parts import parts_by_id

_PASTED = "what was pasted"
_KINDS = "Rosters and libraries (*.csv *.tsv *.txt *.md *.markdown *.xlsx *.json *.claysim *.gamebook)"


def ask_for_file(parent: QWidget, context: AppContext, default: AnyRuleset) -> None:
    ask_to_open(parent, "Import", _KINDS, lambda path: context.spawn(open_file(parent, context, default, path)))


async def open_file(parent: QWidget, context: AppContext, default: AnyRuleset, path: Path) -> None:
    for opens_file in filter(None, (parts_by_id(game).opens_file for game in RULESETS.built_in)):
        if route := opens_file(path):
            context.go(route)
            return
    if await asyncio.to_thread(is_archive, path):
        ImportLibrary(parent.window(), context, path).open()
        return
    with previews.naming(path.name):
        source = await asyncio.to_thread(reading.file_source, path)
    await _preview(parent, context, default, source, path.name)


def ask_for_paste(parent: QWidget, context: AppContext, default: AnyRuleset) -> None:
    what = "Forms as people post them, as many as you like, or rows" if default.paste_example else "Rows"
    AskText(
        parent,
        context,
        "Paste sheets",
        lambda text: open_text(parent, context, default, text),
        yes="Preview",
        advice=f"{what} copied from a spreadsheet.",
        hint=default.paste_example,
        lines=10,
    ).open()


def paste(parent: QWidget, context: AppContext, default: AnyRuleset) -> None:
    context.spawn(open_text(parent, context, default, QGuiApplication.clipboard().text()))


async def open_text(parent: QWidget, context: AppContext, default: AnyRuleset, text: str) -> None:
    with previews.naming("The text"):
        source = await asyncio.to_thread(reading.text_source, text)
    await _preview(parent, context, default, source, _PASTED)


async def _preview(parent: QWidget, context: AppContext, default: AnyRuleset, source: Source, name: str) -> None:
    with previews.naming("The text" if name == _PASTED else name):
        first = await asyncio.to_thread(previews.best_effort, source, default)
    ImportPreview(parent.window(), context, source, first, name).open()
