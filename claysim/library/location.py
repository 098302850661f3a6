"""Where the library is. The window needs this before it has loaded anything else, so it imports next to nothing."""

import json
import os
from pathlib import Path


def library_path(given: Path | None = None) -> Path:
    if chosen := given or os.environ.get("CLAYSIM_DATA"):
        return Path(chosen).expanduser().resolve()
    from platformdirs import user_data_path

    return user_data_path("Claysim", appauthor=False)


def last_look(root: Path) -> tuple[str, str]:
    """Read the saved theme and window geometry quickly. A bad file is left for the library to report."""
    try:
        settings = json.loads((root / "settings.json").read_bytes())["settings"]["1"]
        return str(settings["theme"]), str(settings["window"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return "", ""
