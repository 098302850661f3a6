"""Starting and stopping: Qt, the event loop, the library and the window.

The window comes first. Whatever it does not need for its first paint is imported afterwards.
"""

import asyncio
import builtins
import gc
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar

import qasync

from claysim import __version__
from claysim.errors import Refused
from claysim.library.location import last_look, library_path
from claysim_ui.shell.application import Application
from claysim_ui.shell.imports import import_one_at_a_time
from claysim_ui.shell.window import Window

T = TypeVar("T")
_STARTING_SECONDS = 1


def run(data: Path | None, file: Path | None = None) -> int:
    # PySide reads the source of every module that is imported, to look for a feature that we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    return run_with_qt(_run_until_quit(data, file))


def run_with_qt(main: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine on Qt's loop."""
    import_one_at_a_time()
    app = Application()
    app.setApplicationName("Claysim")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("claysim")
    app.setQuitOnLastWindowClosed(False)
    # Nothing is ever waiting to be saved, so Ctrl+C in a terminal may simply end it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with qasync.QEventLoop(app) as loop:
        asyncio.set_event_loop(loop)
        loop.set_default_executor(ThreadPoolExecutor())  # qasync's own starts ten threads at once
        task = loop.create_task(main)
        task.add_done_callback(lambda _: loop.stop())
        # The system's own Quit stops Qt's loop as soon as the window has closed, with the library still to close.
        while not task.done():
            loop.run_forever()
        result: T = task.result()
        return result


@asynccontextmanager
async def open_window(data: Path | None) -> AsyncIterator[Window]:
    """Open a window on a library, and afterwards finish its work and close both. Raises `Refused`."""
    root = library_path(data)
    window = Window(*last_look(root))
    try:
        await window.appear()
        from claysim_ui.core.context import AppContext
        from claysim_ui.core.library_thread import LibraryThread
        from claysim_ui.theme.mascot import app_icon

        Application.setWindowIcon(app_icon())
        with closing(LibraryThread(root)) as worker:
            context = AppContext(worker)
            try:
                window.build(context)
                yield window
            finally:
                await context.stop()
    finally:
        window.hide()
        window.deleteLater()


def accept_files(window: Window) -> None:
    """Open each file that is double-clicked from now on."""
    from claysim_ui.shell.single_instance import answer_other_instances, bring_to_front

    def open_file(path: Path) -> None:
        bring_to_front(window)
        window.window_actions.open_file(path)

    answer_other_instances(window, window.context.root, open_file)
    if isinstance(app := Application.instance(), Application):
        app.open_files_with(open_file)


async def _run_window(data: Path | None, first: Callable[[Window], object]) -> Callable[[Window], object] | None:
    """Run a window until it closes. If it must reopen, as after a restore, return what to do with the new one."""
    done = asyncio.Event()
    async with open_window(data) as window:
        sys.excepthook = lambda kind, error, trace: window.context.failed.emit(error)
        accept_files(window)
        first(window)
        asyncio.get_running_loop().call_later(_STARTING_SECONDS, _collect_garbage_again)
        window.closed.connect(done.set)
        await done.wait()
        return window.on_reopen


def _collect_garbage_again() -> None:
    if not gc.isenabled():
        gc.freeze()  # what has been imported stays, and need not be scanned at each collection
        gc.enable()


async def _run_until_quit(data: Path | None, file: Path | None) -> int:
    try:
        on_reopen = await _run_window(
            data, lambda window: None if file is None else window.window_actions.open_file(file)
        )
        while on_reopen is not None:
            on_reopen = await _run_window(data, on_reopen)
    except Exception as error:
        return await _report_failure(error, library_path(data), file)
    finally:
        sys.excepthook = sys.__excepthook__
    return 0


async def _report_failure(error: Exception, root: Path, file: Path | None) -> int:
    from claysim.library.library import InUse
    from claysim.library.settings import Settings
    from claysim_ui.kit.dialogs import Message
    from claysim_ui.shell.error_dialog import log_error
    from claysim_ui.shell.single_instance import ask_running_instance
    from claysim_ui.theme.style import apply_theme

    if isinstance(error, InUse) and ask_running_instance(root, file):
        return 0
    apply_theme(Settings())
    done = asyncio.Event()
    if isinstance(error, Refused):
        message = Message(None, "Claysim cannot open its library", str(error))
    else:
        words = f"{type(error).__name__}: {str(error)[:300]}\n\nAll that was shown as saved is safe."
        message = Message(None, "Claysim had to stop", f"{words}\n\n{log_error(error, root)}")
    message.finished.connect(lambda: done.set())
    message.show()
    await done.wait()
    return 1
