"""Makes this system's download in dist/. It needs Python 3.11 or later, and on Windows NSIS."""

import argparse
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
STEPS = ("freeze", "pack", "try")


def main() -> int:
    # Python leaves the script's folder off the path when PYTHONSAFEPATH is set.
    sys.path[:0] = [str(HERE), *(str(HERE.parent / root) for root in ("", "ui", "resources"))]
    from launcher.commands import exec_command
    from launcher.console import SetupFailed, say
    from launcher.environment import Environment
    from launcher.qt_libraries import ALWAYS, X11
    from launcher.system_packages import provide

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "steps",
        nargs="*",
        metavar="STEP",
        help="freeze the app, pack it for download, or try the download by installing it (default: freeze pack)",
    )
    parser.add_argument("--no-setup", action="store_true", help="use this Python's packages, not those of .venv")
    arguments = parser.parse_args()
    if unknown := set(arguments.steps) - set(STEPS):
        parser.error(f"there is no step {min(unknown)}. There are: {', '.join(STEPS)}")
    try:
        if not arguments.no_setup:
            if sys.platform == "linux":
                provide(ALWAYS + X11)
            environment = Environment(HERE.parent)
            environment.prepare(build=True)
            return exec_command([str(environment.python), str(HERE / "build.py"), "--no-setup", *arguments.steps])
        from bundler.steps import run_steps

        run_steps(arguments.steps or STEPS[:2])
    except SetupFailed as failure:
        say(str(failure))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
