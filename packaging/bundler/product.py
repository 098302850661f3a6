"""The product's name, version and other metadata, and the build's folders."""

import re
import tomllib
from pathlib import Path

from claysim import __version__
from claysim.store.archive import EXTENSION

PACKAGING = Path(__file__).resolve().parents[1]
CHECKOUT = PACKAGING.parent
WORK, DIST = CHECKOUT / "build", CHECKOUT / "dist"
ART, FROZEN = WORK / "art", WORK / "frozen"

NAME = "Claysim"
VERSION = __version__
COMMAND_LINE = "claysim-cli"
RUNTIME = "claysim-runtime"  # an upgrade deletes this folder whole, so it has a name that nothing else would
LICENCES = "Licences.txt"
FILE_ENDING, FILE_KIND, FILE_MIME = EXTENSION, "Claysim library", "application/x-claysim"
SUMMARY: str = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["description"]
COPYRIGHT = re.findall(r"^Copyright .*", (CHECKOUT / "LICENSE").read_text(encoding="utf-8"), re.MULTILINE)[0]


def numeric_version(version: str, count: int) -> str:
    """Return a version as exactly `count` numbers, as Windows and macOS require. A suffix like `rc1` is dropped."""
    numbers = re.split(r"[^\d.]", version)[0].strip(".").split(".")
    return ".".join([*numbers, *"0" * count][:count])
