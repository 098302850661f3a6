"""Heavy work as something to await. It is done by other processes, since on a thread it would cost frames."""

import asyncio
import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from claysim.analysis.process_pool import SHARED_POOL, ProcessPool, Progress

T = TypeVar("T")


async def in_processes(
    work: Callable[[ProcessPool, Progress], T], report: Callable[[float], object] = lambda share: None
) -> T:
    """Call `work` with the shared pool, on a thread of its own. Cancelling the task or quitting stops it."""
    loop, done = asyncio.get_running_loop(), Future[T]()
    waited = asyncio.wrap_future(done)

    def pass_on(share: float) -> None:
        with suppress(RuntimeError):  # the window has closed
            loop.call_soon_threadsafe(lambda: waited.done() or report(share))

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work(SHARED_POOL, progress))
            except Exception as error:
                done.set_exception(error)

    progress = Progress(pass_on)
    atexit.register(progress.cancel)
    threading.Thread(target=run, daemon=True).start()
    try:
        return await waited
    finally:
        progress.cancel()
        atexit.unregister(progress.cancel)


async def in_solver(task: Callable[[], T]) -> T:
    """Run a short task in the shared pool's resident process, which keeps the solvers' tables."""
    return await in_processes(lambda pool, _: pool.run_resident(task))


def release_workers() -> None:
    """Free the memory of the shared pool's workers, without waiting. Running jobs finish first."""
    threading.Thread(target=SHARED_POOL.release, daemon=True).start()
