"""Chooses which of the modules and libraries that PyInstaller finds go in the frozen app."""

import re
import sys
from collections.abc import Callable, Collection, Iterable
from importlib.metadata import packages_distributions
from pathlib import Path, PurePosixPath

from launcher.console import SetupFailed
from launcher.qt_libraries import X11

from bundler.product import CHECKOUT, PACKAGING

Entry = tuple[str, str, str]  # PyInstaller's: its name in the app, where it comes from, and its kind
Needs = Callable[[str], Iterable[str]]  # the libraries that a binary file links to

_PACKAGES = (CHECKOUT / "claysim", CHECKOUT / "ui/claysim_ui", CHECKOUT / "resources/claysim_resources")

# Each program holds its own copy of the Python code. PyInstaller's start-up hook for PySide6 would import Qt.
WINDOW_ONLY = {"window", "claysim_ui", "PySide6", "shiboken6", "qasync", "pyi_rth_pyside6"}
COMMAND_LINE_ONLY = {"command_line", "typer", "rich", "pygments", "pydantic", "shellingham"}

QT_IMPORTED = {"Core", "Gui", "PrintSupport", "Svg", "Widgets"}
_QT_LINKED = QT_IMPORTED | {"DBus", "WaylandClient", "XcbQpa"}
_QT_PLUGINS = {
    "platforms": "qwindows|qcocoa|qxcb|qwayland|qoffscreen",
    "platformthemes": "qgtk3|qxdgdesktopportal",
    "platforminputcontexts": "composeplatforminputcontextplugin|ibusplatforminputcontextplugin",
    "wayland-shell-integration": "xdg-shell",
    "wayland-decoration-client": "adwaita|bradient",
    "styles": "qmodernwindowsstyle|qmacstyle",
    "imageformats": "qgif|qjpeg|qsvg|qwebp",
    "printsupport": "cupsprintersupport",
}
# Nothing is drawn with OpenGL, the app is in English, and Windows 10 has its own C library.
_UNUSED_FILES = re.compile(r"opengl32sw\.dll$|/translations/|(^|/)(ucrtbase|api-ms-win-.*)\.dll$", re.IGNORECASE)
_UNUSED_MODULES = (
    "_hashlib",
    "_ssl",
    "ssl",
    "curses",
    "readline",
    "sqlite3",
    "tkinter",
    "pydoc_data",
    "PySide6.QtNetwork",
)
# Every desktop has these, and its graphics drivers and themes need its own.
_LEFT_TO_LINUX = {"libstdc++.so.6", "libgcc_s.so.1", "libz.so.1", "libX11-xcb.so.1"}
# The two halves of xkbcommon must be of one version.
_OFTEN_MISSING = {library.file for library in X11} | {"libxkbcommon.so.0"}


def modules() -> list[str]:
    """List all Claysim's modules, because pages, rulesets and their window parts are imported by name."""
    paths = (path.relative_to(package.parent) for package in _PACKAGES for path in package.rglob("*.py"))
    return sorted(
        ".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths if path.stem != "__main__"
    )


def resources() -> list[tuple[str, str]]:
    """List each file that is not code, with its folder in the app."""
    return [
        (str(path), path.parent.relative_to(package.parent).as_posix())
        for package in _PACKAGES
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def pinned() -> list[str]:
    lines = (PACKAGING / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return [line.partition("==")[0] for line in lines if "==" in line]


def unwanted_modules() -> list[str]:
    """List the modules to exclude: unused ones, and unpinned packages that a library might import if present."""
    wanted = {*pinned(), "claysim", "pyinstaller"}
    unpinned = (
        module
        for module, owners in packages_distributions().items()
        if module.isidentifier() and wanted.isdisjoint(re.sub(r"[_.]", "-", owner).lower() for owner in owners)
    )
    return sorted({*unpinned, *_UNUSED_MODULES} - sys.stdlib_module_names.difference(_UNUSED_MODULES))


def without(code: Iterable[Entry], packages: Collection[str]) -> list[Entry]:
    return [entry for entry in code if entry[0].partition(".")[0] not in packages]


def qt_module(path: str) -> str | None:
    """Return the Qt module of a file: Core for Qt6Core.dll, libQt6Core.so.6, QtCore.abi3.so or QtCore.framework."""
    found = re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.|$)", path.replace("\\", "/"))
    return found[1] if found else None


def is_used(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return bool(re.fullmatch(_QT_PLUGINS.get(path.parent.name, ""), path.stem.removeprefix("lib")))
    return qt_module(name) in (None, *_QT_LINKED) and not _UNUSED_FILES.search(str(path))


def used(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if is_used(entry[0])]


def check_qt_links(binaries: Iterable[Entry], needs: Needs) -> None:
    """Fail if a binary links to a Qt library that is left out. An offscreen self-test would not notice."""
    for name, source, kind in binaries:
        for library in needs(source) if kind != "SYMLINK" else ():
            if not is_used(library) and qt_module(library):
                raise SetupFailed(f"{name} needs {library}, which {Path(__file__).name} leaves out.")


def is_system_library(entry: Entry) -> bool:
    """Return whether an entry is a system library. A wheel's libraries go in the wheel's folder."""
    name, _, kind = entry
    return kind == "BINARY" and "/" not in name and not name.startswith("libpython")


def portable(binaries: list[Entry], needs: Needs) -> list[Entry]:
    """Drop the system libraries, except those that Python needs and those that a desktop may lack."""
    pythons = (source for name, source, kind in binaries if kind == "EXTENSION" and not name.startswith("PySide6"))
    kept = {Path(library).name for source in pythons for library in needs(source)} | _OFTEN_MISSING
    return [entry for entry in binaries if not is_system_library(entry) or entry[0] in kept - _LEFT_TO_LINUX]
