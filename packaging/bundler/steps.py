"""Runs the build's steps (freeze, pack and try) for the current system."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from launcher.console import SetupFailed, say

from bundler import art, linux, macos, windows
from bundler.product import ART, CHECKOUT, DIST, FROZEN, PACKAGING, WORK
from bundler.running import run


class System(Protocol):
    def downloads(self) -> list[Path]: ...
    def pack(self) -> None: ...
    def try_out(self, scratch: Path) -> None: ...


SYSTEMS: dict[str, System] = {"linux": linux, "darwin": macos, "win32": windows}


def run_steps(steps: Collection[str]) -> None:
    if (system := SYSTEMS.get(sys.platform)) is None:
        raise SetupFailed(f"There is no download for {sys.platform}. Run Claysim with packaging/launch.py.")
    if "pack" in steps and sys.platform == "win32":
        windows.makensis()  # its lack is better found before the slow part
    if "freeze" in steps:
        freeze()
    if "pack" in steps:
        pack(system)
    if "try" in steps:
        try_out(system)


def freeze() -> None:
    shutil.rmtree(FROZEN, ignore_errors=True)
    art.draw(ART)
    roots = os.pathsep.join(map(str, (PACKAGING, CHECKOUT, CHECKOUT / "ui", CHECKOUT / "resources")))
    # Left to itself, PyInstaller only warns of a Mac bundle that it could not sign.
    env = os.environ | {"PYTHONPATH": roots, "PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1"}
    options = ("--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={FROZEN}")
    run(sys.executable, "-P", "-m", "PyInstaller", *options, PACKAGING / "claysim.spec", env=env)


def pack(system: System) -> None:
    if not FROZEN.is_dir():
        raise SetupFailed("There is nothing to pack. Take the step freeze first.")
    DIST.mkdir(exist_ok=True)
    for download in system.downloads():
        download.unlink(missing_ok=True)
    system.pack()
    for download in system.downloads():
        write_checksum(download)
        say(f"Made {download} ({download.stat().st_size / 1e6:.1f} MB).")


def try_out(system: System) -> None:
    if missing := [download for download in system.downloads() if not download.exists()]:
        raise SetupFailed(f"There is no {missing[0]} to try. Take the steps freeze and pack first.")
    # Far from the checkout, a file that was left out cannot be found by luck. The name is as awkward as a user's.
    with tempfile.TemporaryDirectory(prefix="Zoë's games ", ignore_cleanup_errors=True) as scratch:
        system.try_out(Path(scratch).resolve())
    say("The download installs, passes its self-test and leaves cleanly.")


def write_checksum(download: Path) -> None:
    """Write a download's SHA-256 beside it, in the format of `sha256sum --check`."""
    with download.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    download.with_name(f"{download.name}.sha256").write_bytes(f"{digest}  {download.name}\n".encode())
