import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from launcher import commands
from launcher.commands import CHECKOUT, main
from launcher.console import SetupFailed
from launcher.environment import Environment
from launcher.qt_libraries import ALWAYS, X11


@pytest.fixture
def seen(monkeypatch, tmp_path):
    """What a launch on Linux with no display would have set up and run."""
    seen = SimpleNamespace(libraries=(), unobtainable=(), dev=None, ran=None)

    def provide(libraries):
        if set(libraries) & set(seen.unobtainable):
            raise SetupFailed("Install the libraries.")
        seen.libraries += libraries

    def run(command):
        assert Path(command[0]).is_relative_to(CHECKOUT / ".venv")
        seen.ran = command[command.index("-m") + 1 :]
        return 5

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(commands, "os", SimpleNamespace(environ={}, chdir=os.chdir))
    monkeypatch.setattr(commands, "subprocess", SimpleNamespace(call=run))
    monkeypatch.setattr(commands, "exec_command", run)
    monkeypatch.setattr(commands, "provide", provide)
    monkeypatch.setattr(Environment, "prepare", lambda self, dev=False: setattr(seen, "dev", dev))
    return seen


def test_the_whole_suite_runs_on_several_cores(seen):
    main(["test"])
    assert seen.ran[:2] == ["pytest", "--numprocesses=auto"]


def test_tests_run_offscreen_from_the_checkout(seen):
    commands.os.environ["QT_QPA_PLATFORM"] = "xcb"
    assert main(["test", "-k", "dice"]) == 5
    assert (seen.ran, seen.dev, seen.libraries) == (["pytest", "-k", "dice"], True, ALWAYS)
    assert (commands.os.environ["QT_QPA_PLATFORM"], Path.cwd()) == ("offscreen", CHECKOUT)


def test_the_command_line_needs_no_qt_and_keeps_the_working_folder(seen, tmp_path):
    assert main(["cli", "import", "my heroes.csv"]) == 5
    assert (seen.ran, seen.dev, seen.libraries) == (["claysim", "import", "my heroes.csv"], False, ())
    assert Path.cwd() == tmp_path


@pytest.mark.parametrize(
    ("variables", "libraries"),
    [
        ({"DISPLAY": ":0"}, ALWAYS + X11),
        ({"WAYLAND_DISPLAY": "wayland-0"}, ALWAYS + X11),
        ({"QT_QPA_PLATFORM": "xcb"}, ALWAYS + X11),
        ({"QT_QPA_PLATFORM": "offscreen", "DISPLAY": ":0"}, ALWAYS),
    ],
)
def test_the_app_opens_with_the_libraries_of_its_display(seen, variables, libraries):
    commands.os.environ.update(variables)
    assert main(["--data", "here"]) == 5
    assert (seen.ran, seen.dev, seen.libraries) == (["claysim_ui", "--data", "here"], False, libraries)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_systems_always_have_a_display(seen, platform):
    commands.sys.platform = platform
    main([])
    assert (seen.ran, seen.libraries) == (["claysim_ui"], ())


@pytest.mark.parametrize(("display", "code", "ran"), [("DISPLAY", 1, None), ("WAYLAND_DISPLAY", 5, ["claysim_ui"])])
def test_missing_x11_libraries_stop_only_an_x11_window(seen, capsys, display, code, ran):
    commands.os.environ[display] = "0"
    seen.unobtainable = X11
    assert (main([]), seen.ran) == (code, ran)
    assert "Install the libraries." in capsys.readouterr().err


def test_with_no_display_the_sample_fight_is_played_in_a_throwaway_library(seen, capsys):
    assert main([]) == 5
    library = seen.ran[2]
    assert (seen.ran, seen.libraries) == (["claysim", "--data", library, "fight", "Florence", "Donkey Man"], ())
    assert not Path(library).exists()
    assert "no display" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["--self-test", "out"], ["--self-test=out"]])
def test_some_requests_need_no_display(seen, arguments):
    main(arguments)
    assert (seen.ran, seen.libraries) == (["claysim_ui", *arguments], ALWAYS)
    assert commands.os.environ["QT_QPA_PLATFORM"] == "offscreen"


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [(PermissionError("read-only"), 1, "read-only"), (KeyboardInterrupt(), 130, "Stopped")],
)
def test_trouble_is_told_without_a_traceback(seen, monkeypatch, capsys, error, code, message):
    def prepare(self):
        raise error

    monkeypatch.setattr(Environment, "prepare", prepare)
    assert main(["cli"]) == code
    assert message in capsys.readouterr().err


def python(script):
    """Run with only the standard library, as on a new computer."""
    return subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=CHECKOUT / "packaging", capture_output=True, text=True
    )


def test_the_exit_code_is_passed_on():
    result = python(
        "import sys; from launcher.commands import exec_command;"
        "sys.exit(exec_command([sys.executable, '-c', 'raise SystemExit(3)']))"
    )
    assert result.returncode == 3


def test_an_old_python_is_told_so():
    result = python("import runpy, sys; sys.version_info = (3, 10); runpy.run_path('launch.py', run_name='__main__')")
    assert result.returncode == 1
    assert result.stderr.startswith("Claysim needs Python 3.11 or later")
