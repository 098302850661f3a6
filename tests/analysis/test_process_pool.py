import multiprocessing
import os
import threading
import time
from functools import partial

import pytest

from claysim.analysis.process_pool import Cancelled, ProcessPool, Progress
from claysim.dice import parse
from claysim.errors import Refused


def test_work_is_done_in_other_processes(two_workers):
    assert os.getpid() not in dict(two_workers.run_each([os.getpid] * 4)).values()
    assert dict(two_workers.run_each(partial(pow, 2, n) for n in range(5))) == {0: 1, 1: 2, 2: 4, 3: 8, 4: 16}


def test_a_refusal_comes_back_as_one(two_workers):
    with pytest.raises(Refused, match="2d"):
        two_workers.run(partial(parse, "2d"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        two_workers.run(partial(divmod, 1, 0))
    assert two_workers.run(partial(abs, -1)) == 1


def test_a_killed_worker_is_replaced():
    with ProcessPool(1) as pool:
        pid = pool.run(os.getpid)
        victim = next(child for child in multiprocessing.active_children() if child.pid == pid)
        threading.Timer(0.05, victim.kill).start()
        assert pool.run(partial(time.sleep, 0.2)) is None
        assert pool.run(os.getpid) != pid


def test_a_task_that_kills_every_worker_is_given_up():
    with ProcessPool(1) as pool, pytest.raises(Refused, match="keeps stopping"):
        pool.run(partial(os._exit, 1))


def test_cancelling_ends_a_task_that_would_take_an_hour():
    progress = Progress()
    with ProcessPool(1) as pool:
        pid = pool.run(os.getpid)
        threading.Timer(0.05, progress.cancel).start()
        with pytest.raises(Cancelled):
            pool.run(partial(time.sleep, 3600), progress)
        assert pid not in [child.pid for child in multiprocessing.active_children()]


def children():
    return {child.pid for child in multiprocessing.active_children()}


def test_the_resident_process_outlives_a_release_and_a_cancelled_job():
    progress = Progress()
    with ProcessPool(1) as pool:
        resident, worker = pool.run_resident(os.getpid), pool.run(os.getpid)
        pool.release()
        assert {resident, worker} & children() == {resident}
        threading.Timer(0.05, progress.cancel).start()
        with pytest.raises(Cancelled):
            pool.run(partial(time.sleep, 3600), progress)
        assert pool.run_resident(os.getpid) == resident
    assert resident not in children()


def test_a_job_does_not_wait_for_another_and_a_release_lets_it_finish():
    before = children()
    with ProcessPool(1) as pool:
        unfinished = pool.run_each([os.getpid] * 2)
        next(unfinished)
        assert pool.run(partial(abs, -1)) == 1
        pool.release()
        assert [number for number, _ in unfinished] == [1]
        assert children() <= before
