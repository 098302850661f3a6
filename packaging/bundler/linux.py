"""Builds and tests the Linux tar archive, which runs where it is unpacked and can add itself to the menu."""

import os
import platform
import shutil
import tarfile
from pathlib import Path

from bundler import art, trial
from bundler.product import ART, COMMAND_LINE, DIST, FROZEN, LICENCES, NAME, PACKAGING, RUNTIME, VERSION
from bundler.running import run
from bundler.trial import expect

FOLDER = FROZEN / NAME
TOP = f"{NAME}-{VERSION}"


def downloads() -> list[Path]:
    return [DIST / f"{TOP}-linux-{platform.machine()}.tar.xz"]


def pack() -> None:
    for path in (*(PACKAGING / "linux").iterdir(), ART / art.PNG, FOLDER / RUNTIME / LICENCES):
        shutil.copy(path, FOLDER)
    # Some Pythons come with their debugging symbols. The libraries of wheels have none, and stripping can break them.
    run("strip", "--strip-debug", *(FOLDER / RUNTIME).glob("libpython*"), *(FOLDER / RUNTIME).glob("python3*/*/*.so"))
    with tarfile.open(plain := downloads()[0].with_suffix(""), "w") as archive:
        archive.add(FOLDER, TOP, filter=_without_owner)
    # Python's own xz uses one core. The filter packs x86 code tighter.
    run("xz", "--threads=0", "--x86", "--lzma2=preset=6", plain)


def try_out(scratch: Path) -> None:
    home, library = scratch / "home", scratch / "library"
    env = os.environ | {"HOME": str(home), "XDG_DATA_HOME": ""}
    programs, entry = home / ".local/bin", home / ".local/share/applications/claysim.desktop"
    run("tar", "-xf", *downloads(), cwd=scratch)
    trial.play(scratch / TOP / COMMAND_LINE, library)
    run(scratch / TOP / "install.sh", env=env)
    shutil.rmtree(scratch / TOP)
    expect(entry.exists(), "It is in the desktop's menu")
    trial.self_test(programs / "claysim", scratch)
    expect(trial.battles(programs / COMMAND_LINE, library) == 1, "The installed copy reads the library")
    run(home / ".local/lib/claysim/install.sh", "--remove", env=env)
    expect(not (entry.exists() or any(programs.iterdir()) or any((home / ".local/lib").iterdir())), "It is removed")


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member
