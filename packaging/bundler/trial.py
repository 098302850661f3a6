"""Smoke tests that an installed copy must pass on every system."""

import json
import os
import sys
from pathlib import Path

from launcher.console import SetupFailed, say

from bundler.product import VERSION, WORK
from bundler.running import run

REPORTS = WORK / "self-test"


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise SetupFailed(f"FAILED  {claim}")
    say(f"ok  {claim}")


def without_python() -> dict[str, str]:
    """Return environment variables under which no installed Python can be found."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}
    if sys.platform == "linux" and not any(map(env.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        env["QT_QPA_PLATFORM"] = "offscreen"
    return env | {"PATH": ""}


def self_test(window: Path, scratch: Path) -> None:
    report = REPORTS / "report.txt"
    report.unlink(missing_ok=True)
    try:
        run(window, "--self-test", REPORTS, env=without_python(), cwd=scratch, quiet=True)
    except SetupFailed as failure:
        # A Windows app has no console to have said it on.
        raise SetupFailed(_read(report) or str(failure)) from None
    say(_read(report))
    expect(_read(report).endswith("All passed.\n"), "The self-test passes")


def ask(command_line: Path, library: Path, *arguments: str) -> str:
    return run(command_line, "--data", library, *arguments, env=without_python(), cwd=library.parent, quiet=True)


def play(command_line: Path, library: Path) -> None:
    """Test the command line's version, help, odds and fight. This leaves one battle in the library."""
    expect(VERSION in ask(command_line, library, "--version"), f"The command line is version {VERSION}")
    expect("fight" in ask(command_line, library, "--help"), "It has help")
    sides = ("Florence", "Donkey Man", "--json")
    expect(json.loads(ask(command_line, library, "odds", *sides))["exact"], "It works out odds in another process")
    expect(json.loads(ask(command_line, library, "fight", *sides))["finished"], "It plays a battle")


def battles(command_line: Path, library: Path) -> int:
    return len(json.loads(ask(command_line, library, "battles", "--json")))


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _read(report: Path) -> str:
    return report.read_text(encoding="utf-8") if report.exists() else ""
