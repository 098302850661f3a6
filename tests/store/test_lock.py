"""A library on a drive that has no file locks, as some network shares have none."""

import errno
import os
import subprocess
import sys

import pytest
from filelock import FileLock

from claysim.library import Library
from claysim.store.lock import InUse
from tests.fighters import hero


@pytest.fixture(params=[errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL])
def lockless(request, monkeypatch, tmp_path):
    def refuse(lock):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(FileLock, "_acquire", refuse)
    return tmp_path


def test_it_is_saved_and_a_second_writer_is_still_kept_out(lockless):
    with Library(lockless) as library:
        library.roster("gamebook").add(hero("Bob"))
        assert library.folder.save_error == ""
        with pytest.raises(InUse, match=r"delete .*claysim\.in-use"):
            Library(lockless)
    assert not (lockless / "claysim.in-use").exists()
    with Library(lockless) as library:
        assert [entry.sheet.name for entry in library.roster("gamebook").entries()] == ["Bob"]


def test_the_marker_of_a_program_that_crashed_is_no_obstacle(lockless):
    crash = "import filelock, os, sys; lock = filelock.SoftFileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash, lockless / "claysim.in-use"], check=True)
    assert (lockless / "claysim.in-use").exists()
    with Library(lockless) as library:
        assert library.folder.is_locked
