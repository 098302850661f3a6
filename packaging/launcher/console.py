"""Prints set-up's messages, always on standard error, so that standard output belongs to the app."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_STANDARD_ERROR = 2


class SetupFailed(Exception):
    """Set-up cannot go on. The message says what to do about it."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(command: Sequence[str | Path]) -> bool:
    """Run one step of set-up, showing its progress. It gets no input, which may be meant for the app."""
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=_STANDARD_ERROR).returncode == 0
