"""Real files: what is in them, and disks that really refuse."""

import os
import stat
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from claysim.store.layout import files_in

_NOBODY = 65534


def held(root):
    """All that a library holds, byte for byte."""
    return {name: (root / name).read_bytes() for name in files_in(root)}


def content_of(library, backup):
    blob_store = library.backups.blob_store
    return {name: blob_store.content(name, copy) for name, copy in blob_store.copies(backup).items()}


@contextmanager
def full_disk(room=64):
    """The system cuts short any file that grows past so many bytes."""
    resource = pytest.importorskip("resource", reason="this system cannot limit the size of files")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def public_folder():
    """One that can still be reached from inside `forbidden`, as pytest's own cannot."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@contextmanager
def forbidden(top, rights=0o222):
    """Takes those rights off a file, or off a folder and all in it. Root heeds none, so it becomes somebody else.

    That user may be unable to read Python's own files: whatever runs inside must have been imported before.
    """
    if os.name != "posix":
        pytest.skip("this system does not have POSIX rights")
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in (*top.rglob("*"), top)}
    is_root = os.geteuid() == 0
    for path, mode in modes.items():
        path.chmod(mode & ~rights)
    try:
        if is_root:
            try:
                os.seteuid(_NOBODY)
            except OSError:
                pytest.skip("root cannot give up its rights here")
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path, mode in reversed(modes.items()):
            path.chmod(mode)


def hand_over(root):
    """So that whoever runs inside `forbidden` may write everywhere else."""
    if os.name == "posix" and os.geteuid() == 0:
        for path in (root, *root.rglob("*")):
            os.chown(path, _NOBODY, -1)
