"""Decides what to set up for each command, then runs it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from launcher.console import SetupFailed, say
from launcher.environment import Environment
from launcher.qt_libraries import ALWAYS, X11
from launcher.system_packages import provide

CHECKOUT = Path(__file__).resolve().parents[2]

_NEEDS_NO_DISPLAY = {"-h", "--help", "--version", "--self-test"}
_INTERRUPTED = 130
_ON_SEVERAL_CORES = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]


def main(arguments: list[str]) -> int:
    environment = Environment(CHECKOUT)
    try:
        match arguments:
            case ["test", *rest]:
                return _test(environment, rest)
            case ["cli", *rest]:
                environment.prepare()
                return exec_command(_module(environment, "claysim", *rest))
            case _:
                return _open(environment, arguments)
    except SetupFailed as failure:
        say(str(failure))
    except OSError as error:
        say(f"Claysim could not be set up: {error}")
    except KeyboardInterrupt:
        say("Stopped.")
        return _INTERRUPTED
    return 1


def exec_command(command: list[str]) -> int:
    """Replace this process with the command, so that it gets the signals. On Windows, run it as a child."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    return subprocess.call(command)


def _module(environment: Environment, *arguments: str) -> list[str]:
    # With -P, a stray random.py in the working folder cannot stand in for the real one.
    return [str(environment.python), "-P", "-m", *arguments]


def _test(environment: Environment, arguments: list[str]) -> int:
    if sys.platform == "linux":
        provide(ALWAYS)
    environment.prepare(dev=True)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.chdir(environment.checkout)
    return exec_command(_module(environment, "pytest", *(arguments or _ON_SEVERAL_CORES)))


def _open(environment: Environment, arguments: list[str]) -> int:
    if sys.platform == "linux":
        if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")):
            if _NEEDS_NO_DISPLAY.isdisjoint(argument.partition("=")[0] for argument in arguments):
                return _play_in_terminal(environment)
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _provide_for_a_window()
    environment.prepare()
    return exec_command(_module(environment, "claysim_ui", *arguments))


def _provide_for_a_window() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM")
    if platform and "xcb" not in platform:
        provide(ALWAYS)
    elif not platform and os.environ.get("WAYLAND_DISPLAY"):
        provide(ALWAYS)
        try:
            provide(X11)
        except SetupFailed as lack:
            # X11 is only what Qt falls back on here.
            say(f"{lack}\nTrying Wayland, which can do without them.")
    else:
        provide(ALWAYS + X11)


def _play_in_terminal(environment: Environment) -> int:
    environment.prepare()
    say("There is no display to open a window on, so here is the sample fight in the terminal.")
    say("For more without a window, see: python3 packaging/launch.py cli --help\n")
    with tempfile.TemporaryDirectory(prefix="claysim-") as library:
        return subprocess.call(_module(environment, "claysim", "--data", library, "fight", "Florence", "Donkey Man"))
