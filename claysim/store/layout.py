"""The names of a library's files. A file under any other name, such as a sync tool's copy, is never read or written."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

INDEX = "index.json"
_ID, _RULESET = "[0-9a-f]{10}", r"\w[\w.-]*"
_STEMS = {  # for each folder, what its files are called
    "": "[a-z][a-z0-9_]*",
    f"rosters/{_RULESET}": r"\d{4,6}",
    f"campaigns/{_RULESET}": f"[a-z]+-{_ID}",
    "(?:battles|tournaments)": _ID,
    f"(?:battles|tournaments)/{_ID}": r"\d{4,}-[0-9a-f]{6}",
}
_OWN = re.compile("|".join(rf"{folder}{'/' if folder else ''}{stem}\.json" for folder, stem in _STEMS.items()))
_SUBFOLDERS = ("rosters", "campaigns", "battles", "tournaments")
_VALUE_FILE = re.compile(r"(?:copy of )?([a-z][a-z0-9_]*)\W.*\.json", re.IGNORECASE)


def is_user_file(name: str) -> bool:
    """Return whether a file of this name holds the user's data, and so belongs in archives and backups."""
    return _OWN.fullmatch(name) is not None and name != INDEX


def files_in(root: Path, folder: str = "") -> Iterator[str]:
    """Yield the names of the user's files that are on disk under `root`."""
    for name, is_folder in _listed(root, folder):
        if not is_folder and is_user_file(name):
            yield name
        elif is_folder and name.split("/")[0] in _SUBFOLDERS and name.count("/") < 2:
            yield from files_in(root, f"{name}/")


def conflict_copies(root: Path) -> dict[str, str]:
    """Return each file that looks like a copy of one of the library's, with that one's name, or "" if it is unclear."""
    games = [name for top in ("rosters/", "campaigns/") for name, is_folder in _listed(root, top) if is_folder]
    found = {}
    for folder in ("", "battles", "tournaments", *games):
        for name, is_folder in _listed(root, f"{folder}/" if folder else ""):
            # A Mac leaves a hidden twin beside each file that it copies to another kind of disk.
            if is_folder or _OWN.fullmatch(name) or not name.endswith(".json") or f"/{name}".count("/."):
                continue
            original = _original_of(name)
            if folder or (is_user_file(original) and (root / original).is_file()):
                found[name] = original
    return dict(sorted(found.items()))


def _original_of(copy: str) -> str:
    folder, _, file = copy.rpartition("/")
    if not folder:
        return f"{match[1]}.json" if (match := _VALUE_FILE.fullmatch(file)) else ""
    stem = next((stem for pattern, stem in _STEMS.items() if re.fullmatch(pattern, folder)), "(?!)")
    return f"{folder}/{match[0]}.json" if (match := re.search(stem, file)) else ""


def _listed(root: Path, prefix: str) -> list[tuple[str, bool]]:
    try:
        with os.scandir(root / prefix) as found:
            return [(f"{prefix}{each.name}", each.is_dir()) for each in found]
    except (FileNotFoundError, NotADirectoryError):
        return []
