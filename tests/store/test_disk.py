import os
import sys

import pytest

from claysim.store import disk


@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_a_flush_reaches_the_drive(tmp_path, monkeypatch, supported):
    """The platform and the call are stand-ins, so this shows only what is asked for."""
    fcntl, calls = pytest.importorskip("fcntl"), []

    def full_sync(descriptor, command):
        calls.append(command)
        if not supported:
            raise OSError

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    disk.write_atomically(tmp_path / "file", b"saved")
    assert calls == ([51] if supported else [51, "fsync"]) * 2  # the file, and then its folder
