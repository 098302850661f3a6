"""Processes that do heavy work, so that it uses every core, can be stopped at once, and never holds up a frame."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from claysim.errors import Refused

R = TypeVar("R")

_TRIES = 3
_POLL_SECONDS = 0.05  # between checks for cancellation


class Cancelled(Exception):
    """The work was stopped on request."""


class Progress:
    """How far one piece of work has come, and a way to stop it from any thread."""

    def __init__(self, report: Callable[[float], object] = lambda share: None) -> None:
        self.report = report  # called with a share from 0 to 1, on the thread that waits for the work
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessPool:
    """Runs tasks in worker processes, which start when first needed and stay until released.

    A task is a `functools.partial` of a module's function. Several threads may run jobs at once, each in up to `count`
    processes. With a `count` of 0, tasks run in the calling thread.
    """

    def __init__(self, count: int | None = None) -> None:
        # Windows can wait on no more than 63 pipes.
        self.count = min(cores() if count is None else count, 60)
        self._idle: list[_Worker] = []
        self._resident: list[_Worker] = []  # at most one
        self._resident_lock = threading.Lock()
        self._releases = 0

    def run(self, task: Callable[[], R], progress: Progress | None = None) -> R:
        """Run one task and return its result."""
        [(_, result)] = self.run_each([task], progress)
        return result

    def run_each(self, tasks: Iterable[Callable[[], R]], progress: Progress | None = None) -> Iterator[tuple[int, R]]:
        """Yield each task's index and result as it finishes. A task whose process dies is given to another."""
        releases = self._releases
        try:
            yield from self._dispatch(tasks, self._idle, progress or Progress())
        finally:
            if releases != self._releases:
                _stop_all(self._idle)

    def run_resident(self, task: Callable[[], R]) -> R:
        """Run a short task in the one process that is never released, so that what it caches lasts.

        Such tasks take turns and never wait for other jobs. They cannot be cancelled, which would lose the caches.
        """
        with self._resident_lock:
            [(_, result)] = self._dispatch([task], self._resident, Progress())
        return result

    def release(self) -> None:
        """Free the workers' memory: stop the idle ones now, and the busy ones when their jobs end."""
        self._releases += 1
        _stop_all(self._idle)

    def close(self) -> None:
        """Release the workers, and stop the resident process too."""
        self.release()
        with self._resident_lock:
            _stop_all(self._resident)

    def _dispatch(
        self, tasks: Iterable[Callable[[], R]], idle: list["_Worker"], progress: Progress
    ) -> Iterator[tuple[int, R]]:
        if not self.count:
            for number, task in enumerate(tasks):
                progress.check()
                yield number, task()
            return
        waiting = deque((number, task, 1) for number, task in enumerate(tasks))
        busy: dict[Any, tuple[_Worker, int, Callable[[], R], int]] = {}
        try:
            while waiting or busy:
                progress.check()
                while waiting and len(busy) < self.count:
                    worker, entry = _take(idle) or _Worker(), waiting.popleft()
                    busy[worker.pipe] = (worker, *entry)
                    with contextlib.suppress(OSError):  # a death is found when its answer is read
                        worker.pipe.send(entry[1])
                for pipe in wait(list(busy), _POLL_SECONDS):
                    worker, number, task, tries = busy.pop(pipe)
                    try:
                        result, error = worker.pipe.recv()
                    except (EOFError, OSError):
                        worker.stop()
                        if tries == _TRIES:
                            raise Refused(
                                "The process working out the odds keeps stopping, perhaps for lack of memory. "
                                "Nothing was changed. Try a smaller battle."
                            ) from None
                        waiting.appendleft((number, task, tries + 1))
                        continue
                    idle.append(worker)
                    if error is not None:
                        raise error
                    yield number, result
        finally:
            for worker, *_ in busy.values():
                worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


SHARED_POOL = ProcessPool()  # for all of the window's work


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _take(idle: list[_Worker]) -> _Worker | None:
    try:
        return idle.pop()  # atomic, so no two threads get the same worker
    except IndexError:
        return None


def _stop_all(idle: list[_Worker]) -> None:
    while worker := _take(idle):
        worker.stop()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which stops its workers
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the other cores have workers of their own
    _lower_priority()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(pipe.recv()))


def _lower_priority() -> None:
    """Lower this process's priority, so that the window's frames come first."""
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(15)


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)


def _attempt(task: Callable[[], object]) -> tuple[object, Exception | None]:
    # Errors go back as plain ones, because not every exception survives pickling.
    try:
        return task(), None
    except Refused as refusal:
        return None, Refused(str(refusal))
    except Exception:
        return None, RuntimeError(f"A worker failed:\n{traceback.format_exc()}")
