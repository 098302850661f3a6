"""Makes it safe for several threads to import at the same time."""

import sys
import threading
from functools import cache
from typing import Any


@cache
def import_one_at_a_time() -> None:
    """Put one lock around every first import of a module.

    When one thread imports a package and another a module of it, each may wait for the other. Python breaks that
    deadlock by handing over a half-made module. Pages and games are imported on first use, by the UI thread and the
    library thread alike, so without this an early click could raise `ImportError`.
    """
    # No public hook runs before a module's own lock is taken.
    machinery: Any = sys.modules["_frozen_importlib"]
    find_and_load, lock = machinery._find_and_load, threading.RLock()

    def locked(*arguments: object) -> object:
        with lock:
            return find_and_load(*arguments)

    machinery._find_and_load = locked
