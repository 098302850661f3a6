# One folder with two programs, for every system. build.py runs this; bundler/contents.py says what goes in.
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

from bundler import art, contents, licences, macos, windows
from bundler.product import ART, COMMAND_LINE, LICENCES, NAME, PACKAGING, RUNTIME, WORK


def needs(binary):
    return [name for name, _ in get_imports(binary)]


found = Analysis(
    [str(PACKAGING / "scripts" / f"{script}.py") for script in ("window", "command_line")],
    hiddenimports=contents.modules(),
    datas=contents.resources(),
    excludes=contents.unwanted_modules(),
)
binaries, borrowed = contents.used(found.binaries), []
if sys.platform == "linux":
    binaries = contents.portable(binaries, needs)
    borrowed = sorted(Path(entry[1]) for entry in binaries if contents.is_system_library(entry))
contents.check_qt_links(binaries, needs)
(WORK / LICENCES).write_text(licences.text(borrowed), encoding="utf-8")
datas = [*contents.used(found.datas), (LICENCES, str(WORK / LICENCES), "DATA")]


def program(name, unneeded, *, console):
    options = {}
    if sys.platform == "win32":
        options = {"icon": str(ART / art.ICO), "version": windows.version_details(name)}
    elif sys.platform == "darwin":
        options = {"codesign_identity": macos.identity(), "entitlements_file": str(macos.ENTITLEMENTS)}
    code, scripts = PYZ(contents.without(found.pure, unneeded)), contents.without(found.scripts, unneeded)
    return EXE(code, scripts, name=name, console=console, exclude_binaries=True, contents_directory=RUNTIME, **options)


# The window comes last, since a Mac bundle takes after the last program.
folder = COLLECT(
    program(COMMAND_LINE, contents.WINDOW_ONLY, console=True),
    program(NAME.lower() if sys.platform == "linux" else NAME, contents.COMMAND_LINE_ONLY, console=False),
    binaries,
    datas,
    name=NAME,
)
if sys.platform == "darwin":
    plist = macos.info_plist(Path(source) for _, source, kind in binaries if kind != "SYMLINK")
    BUNDLE(folder, name=macos.APP.name, icon=str(ART / art.ICNS), info_plist=plist)
