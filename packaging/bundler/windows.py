"""Builds and tests the Windows installer and the portable zip."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from launcher.console import SetupFailed

from bundler import art, product, trial
from bundler.product import ART, COMMAND_LINE, DIST, FILE_ENDING, FROZEN, LICENCES, NAME, PACKAGING, RUNTIME, VERSION
from bundler.running import run
from bundler.trial import expect

FOLDER = FROZEN / NAME
SETUP, PORTABLE = DIST / f"{NAME}-{VERSION}-setup.exe", DIST / f"{NAME}-{VERSION}-windows-portable.zip"

_LISTING = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
_US_ENGLISH, _UNICODE = 0x409, 1200
_WINDOWED = 2  # as a program's header says that it needs no console
_IN_USE, _UNSUPPORTED = 3, 4  # the installer's exit codes


def downloads() -> list[Path]:
    return [SETUP, PORTABLE]


def version_details(program: str) -> object:
    """Return a program's version resource, which Explorer and Task Manager show."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = tuple(map(int, product.numeric_version(VERSION, 4).split(".")))
    details = {
        "CompanyName": NAME,
        "FileDescription": NAME if program == NAME else f"{NAME} command line",
        "FileVersion": VERSION,
        "InternalName": program,
        "LegalCopyright": product.COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    table = info.StringTable(f"{_US_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*each) for each in details.items()])
    language = info.VarStruct("Translation", [_US_ENGLISH, _UNICODE])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )


def makensis() -> str:
    usual = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SetupFailed("The installer is made with NSIS, which this computer lacks. Run: winget install NSIS.NSIS")


def defines() -> dict[str, object]:
    """Return the variables that are passed to the NSIS script."""
    return {
        "NAME": NAME,
        "VERSION": VERSION,
        "NUMBERS": product.numeric_version(VERSION, 4),
        "SUMMARY": product.SUMMARY,
        "COPYRIGHT": product.COPYRIGHT,
        "COMMAND_LINE": COMMAND_LINE,
        "RUNTIME": RUNTIME,
        "LICENCES": LICENCES,
        "ENDING": FILE_ENDING,
        "KIND": product.FILE_KIND,
        "LISTING": _LISTING,
        "IN_USE": _IN_USE,
        "UNSUPPORTED": _UNSUPPORTED,
        "KILOBYTES": sum(path.stat().st_size for path in FOLDER.rglob("*")) // 1024,
        "FOLDER": FOLDER,
        "ICON": ART / art.ICO,
        "WELCOME": ART / art.WELCOME,
        "SETUP": SETUP,
    }


def pack() -> None:
    shutil.copy(FOLDER / RUNTIME / LICENCES, FOLDER)
    told = (f"-D{name}={value}" for name, value in defines().items())
    run(makensis(), "-V2", "-WX", *told, PACKAGING / "windows/installer.nsi")
    with zipfile.ZipFile(PORTABLE, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(FOLDER.rglob("*")):
            archive.write(path, path.relative_to(FROZEN))


def try_out(scratch: Path) -> None:
    if _registered(_LISTING, "DisplayName"):
        raise SetupFailed(f"{NAME} is installed here, and trying the installer would take its place. Uninstall it.")
    home, library = scratch / NAME, scratch / "library"
    window, command_line = home / f"{NAME}.exe", home / f"{COMMAND_LINE}.exe"
    shortcut = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs", f"{NAME}.lnk")
    try:
        expect(_install(f"/D={home}") == 0 and window.exists(), "It installs silently")
        expect(_registered(_LISTING, "DisplayVersion") == VERSION, "It is listed in Apps")
        expect(shortcut.exists(), "It is in the Start menu")
        expect(_open_command() == f'"{window}" "%1"', "It opens library files")
        expect(_subsystem(window) == _WINDOWED, "Neither it nor its workers have a console")
        trial.self_test(window, scratch)
        trial.play(command_line, library)
        _try_upgrading(home, library)
        kept = trial.files_in(library)
        (home / "notes.txt").write_text("A file of the user's own.", encoding="utf-8")
    finally:
        _uninstall(home)
    expect([path.name for path in home.iterdir()] == ["notes.txt"], "Uninstalling removes its own files only")
    expect(not (_registered(_LISTING, "DisplayName") or shortcut.exists() or _open_command()), "It is no longer listed")
    expect(trial.files_in(library) == kept, "The library is kept")
    shutil.unpack_archive(PORTABLE, scratch / "portable")
    expect(trial.battles(scratch / "portable" / NAME / command_line.name, library) == 1, "The portable copy reads it")


def _try_upgrading(home: Path, library: Path) -> None:
    stale = home / RUNTIME / "from-the-old-version.dll"
    stale.touch()
    with subprocess.Popen([home / f"{NAME}.exe", "--data", library], env=trial.without_python()) as running:
        try:
            expect(_install() == _IN_USE and stale.exists(), "A copy that is running is not upgraded")
        finally:
            running.kill()
    expect(_install() == 0 and not stale.exists(), "It upgrades in place, leaving nothing of the old version")
    expect(trial.battles(home / f"{COMMAND_LINE}.exe", library) == 1, "The upgrade reads the library")


def _install(where: str = "") -> int:
    # NSIS wants /D= last and without quotes, whatever is in it.
    return subprocess.run(f'"{SETUP}" /S {where}', timeout=600).returncode


def _uninstall(home: Path) -> None:
    if (uninstaller := home / "Uninstall.exe").exists():
        run(uninstaller, "/S")
        # It hands over to a copy of itself and returns at once. The listing is the last thing that the copy removes.
        until = time.monotonic() + 120
        while _registered(_LISTING, "DisplayName") and time.monotonic() < until:
            time.sleep(0.2)


def _open_command() -> str:
    kind = _registered(rf"Software\Classes\.{FILE_ENDING}")
    return kind and _registered(rf"Software\Classes\{kind}\shell\open\command")


def _registered(key: str, name: str = "") -> str:
    if sys.platform == "win32":
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
                return str(winreg.QueryValueEx(opened, name)[0])
        except FileNotFoundError:
            pass
    return ""


def _subsystem(program: Path) -> int:
    content = program.read_bytes()
    return content[int.from_bytes(content[0x3C:0x40], "little") + 0x5C]
