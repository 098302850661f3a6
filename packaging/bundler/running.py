"""Runs other programs, so that a failure stops the build with their name."""

import os
import subprocess
import textwrap
from collections.abc import Mapping
from pathlib import Path

from launcher.console import SetupFailed, say

_PATIENCE = 3600  # an error dialog on an unattended machine waits for ever


def run(
    *command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None, quiet: bool = False
) -> str:
    """Run a program, and raise `SetupFailed` if it fails. With `quiet`, return its output and do not show it."""
    name = Path(command[0]).name
    say(textwrap.shorten(" ".join(["$", name, *map(str, command[1:])]), 240))
    try:
        ran = subprocess.run(
            command,
            env=os.environ if env is None else env,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if quiet else None,
            timeout=_PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupFailed(f"{name} could not be run: {error}") from None
    said = (ran.stdout or b"").decode(errors="replace")
    if ran.returncode:
        raise SetupFailed(f"{said}{name} failed with exit code {ran.returncode}.")
    return said
