"""Installs missing Linux libraries where that needs no password, or says how to."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

from launcher.console import SetupFailed, say, succeeds
from launcher.qt_libraries import Library


class Installer(NamedTuple):
    install: tuple[str, ...]
    unattended: tuple[str, ...]
    package: Callable[[Library], str]
    refresh: tuple[str, ...] = ()


_INSTALLERS = (
    Installer(("apt-get", "install"), ("-y", "--no-install-recommends"), lambda each: each.apt, ("apt-get", "update")),
    Installer(("dnf", "install"), ("-y",), lambda each: each.dnf),
    # No refresh: on Arch, one without a full upgrade can break the system.
    Installer(("pacman", "-S", "--needed"), ("--noconfirm",), lambda each: each.pacman),
    Installer(("zypper", "install"), ("-y",), lambda each: each.zypper),
)


def provide(libraries: Iterable[Library]) -> None:
    """Install those of these libraries that do not load, or raise `SetupFailed` with the command that installs them."""
    missing = [library for library in libraries if not loads(library.file)]
    if not missing:
        return
    lack = f"Qt needs system libraries that this computer lacks: {', '.join(library.file for library in missing)}."
    installer = next((each for each in _INSTALLERS if shutil.which(each.install[0])), None)
    if installer is None:
        raise SetupFailed(f"{lack}\nInstall them with your system's package manager, then try again.")
    packages = sorted({installer.package(library) for library in missing})
    as_root = _as_root()
    if as_root is not None:
        say(f"{lack}\nInstalling {' '.join(packages)}...")
        _install(installer, packages, as_root)
        if all(loads(library.file) for library in missing):
            return
    sudo = [] if as_root == [] else ["sudo"]
    steps = [step for step in (installer.refresh, (*installer.install, *packages)) if step]
    command = " && ".join(shlex.join([*sudo, *step]) for step in steps)
    raise SetupFailed(f"{lack}\nThis installs them:\n\n    {command}\n")


def loads(file: str) -> bool:
    try:
        import ctypes
    except ImportError:
        # Some home-built Pythons lack ctypes. There is then no telling, so let Qt try.
        return True
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def _as_root() -> list[str] | None:
    """Return the prefix that runs a command as root, or None if that would need a password."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    if shutil.which("sudo") is None:
        return None
    trial = subprocess.run(["sudo", "-n", "true"], stdin=subprocess.DEVNULL, capture_output=True)
    return ["sudo", "-n"] if trial.returncode == 0 else None


def _install(installer: Installer, packages: list[str], as_root: list[str]) -> None:
    command = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", *installer.install, *installer.unattended, *packages]
    if not succeeds(command) and installer.refresh:
        say("The list of packages may be out of date. Refreshing it and trying again...")
        # One unreachable source fails the refresh, though the others may well have what is needed.
        succeeds([*as_root, *installer.refresh])
        succeeds(command)
