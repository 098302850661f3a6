"""Collects into one text the licence of everything in the frozen app."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import PackageNotFoundError, distribution, version
from pathlib import Path
from platform import python_version

from launcher.console import SetupFailed

import claysim_resources
from bundler.contents import pinned
from bundler.product import CHECKOUT, NAME, PACKAGING, VERSION

_QT = ("pyside6-essentials", "shiboken6")  # their wheels hold no licence but the commercial one


def text(system_libraries: Iterable[Path] = ()) -> str:
    sections = [
        (f"{NAME} {VERSION}", _read(CHECKOUT / "LICENSE")),
        *((Path(name).stem, claysim_resources.read("licences", name).decode()) for name in _bundled()),
        (f"Qt, PySide6 and Shiboken6 {version(_QT[0])}", _read(PACKAGING / "licences/Qt.txt")),
        ("GNU Lesser General Public License", _read(PACKAGING / "licences/LGPL-3.0.txt")),
        ("GNU General Public License, to which the Lesser one adds", _read(PACKAGING / "licences/GPL-3.0.txt")),
        ("Code by others in Qt", _read(PACKAGING / "licences/Qt-third-party.txt")),
        (f"Python {python_version()}", _python_licence()),
        *_packages(name for name in (*pinned(), "pyinstaller") if name not in _QT),
        *((library.name, _debian_licence(library)) for library in system_libraries),
    ]
    contents = "\n".join(f"  {title}" for title, _ in sections)
    bodies = (f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{body.strip()}\n" for title, body in sections)
    return "\n\n".join([f"The licences of {NAME} and of what comes with it:\n\n{contents}\n", *bodies])


def _bundled() -> list[str]:
    return claysim_resources.names("licences")


def _packages(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        try:
            package = distribution(name)
        except PackageNotFoundError:
            continue  # It is for another system.
        files = [file for file in package.files or () if re.match(r"[^/]+-info/.*(LICEN|COPYING)", str(file), re.I)]
        if not files:
            raise SetupFailed(f"{name} comes with no licence, so it cannot be passed on.")
        yield f"{package.name} {package.version}", "\n\n".join(_read(Path(file.locate())) for file in files)


def _python_licence() -> str:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return _read(path)
    raise SetupFailed("This Python comes with no LICENSE.txt. Build with one from python.org.")


def _debian_licence(library: Path) -> str:
    if shutil.which("dpkg-query"):
        found = subprocess.run(
            ["dpkg-query", "--search", f"*/{library.resolve().name}"], capture_output=True, text=True
        )
        if (notice := Path("/usr/share/doc", found.stdout.partition(":")[0], "copyright")).is_file():
            return _read(notice)
    return "Taken unchanged from the system that this copy was built on, whose package of it holds the licence."


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
