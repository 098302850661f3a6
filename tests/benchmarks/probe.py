"""Starts Claysim on a library, or a `bare` window, and prints what it took as JSON."""

import json
import os
import sys
import time

REST = 3.0
RESTS = "--rest" in sys.argv
found = {}


def memory():
    """Resident bytes. Only Linux says."""
    with open("/proc/self/statm") as file:  # noqa: PTH123
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def watch(shape, ready=lambda window: True, done=lambda window: True):
    from PySide6.QtCore import QTimer

    paint = shape.paintEvent

    def painted(window, event):
        paint(window, event)
        if not found:
            found["paint"] = None
            QTimer.singleShot(0, lambda: (found.update(paint=time.time()), wait(window)))

    def wait(window):
        if not ready(window):
            QTimer.singleShot(2, lambda: wait(window))
            return
        window.repaint()
        found.update(ready=time.time())
        settle(window)

    def settle(window):
        if not done(window):
            QTimer.singleShot(2, lambda: settle(window))
            return
        window.repaint()
        found.update(done=time.time(), memory=memory())
        if RESTS:
            QTimer.singleShot(2_000, rest)
        else:
            finish()

    def rest():
        began = time.process_time()
        QTimer.singleShot(round(REST * 1000), lambda: (found.update(rest=time.process_time() - began), finish()))

    shape.paintEvent = painted


def finish():
    print(json.dumps(found), flush=True)
    os._exit(0)


def bare():
    import asyncio

    import qasync
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    class Bare(QMainWindow):
        pass

    watch(Bare)
    app = QApplication([])
    asyncio.set_event_loop(loop := qasync.QEventLoop(app))
    window = Bare()
    window.setCentralWidget(QLabel("Claysim"))
    window.resize(1280, 800)
    window.show()
    loop.run_forever()


def ours(folder):
    from claysim_ui.main import main
    from claysim_ui.shell.window import Window

    def ready(window):
        """Whether the page shows, and for a battle whether it has its question."""
        showing = window.built and window.page in window.pages.values()
        return showing and (not hasattr(window.page, "bar") or window.page.bar.question.offers)

    watch(Window, ready, lambda window: not window.context.busy)
    sys.argv[1:] = ["--data", folder]
    main()


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        bare()
    else:
        ours(sys.argv[1])
