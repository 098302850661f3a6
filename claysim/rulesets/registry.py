"""Finding rulesets: those that ship with the app, and those that installed packages add."""

import re
import threading
from collections.abc import Iterator, Mapping, MutableMapping
from pkgutil import resolve_name

from claysim.engine.ruleset import AnyRuleset, Ruleset
from claysim.errors import Refused, quoted

GROUP = "claysim.rulesets"

# An id names a folder on any system, and a page of help.
_SAFE_ID = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d|keys|about)\Z)[a-z][a-z0-9_-]{0,31}")
_REQUIRED_TEXTS = ("id", "name", "tagline", "icon", "colour", "noun", "sample_label")
_REQUIRED_OBJECTS = ("sheet", "options", "state", "blank_sheet", "sample_sheets")


class Registry(MutableMapping[str, AnyRuleset]):
    """Rulesets by id. A built-in one is imported on first use, and packages are searched only when needed."""

    def __init__(self, built_in: Mapping[str, str]) -> None:
        self.problems: list[str] = []  # a sentence for each package's ruleset that was left out
        self._known: dict[str, AnyRuleset | str] = dict(built_in)
        self.built_in = tuple(built_in)
        self._searched = False
        self._searching = threading.RLock()

    def __getitem__(self, key: str) -> AnyRuleset:
        if key not in self:
            raise KeyError(key)
        if isinstance(found := self._known[key], str):
            found = self._known[key] = resolve_name(found)()
        return found

    def __contains__(self, key: object) -> bool:
        if key and key not in self._known:
            self._search()
        return key in self._known

    def __iter__(self) -> Iterator[str]:
        yield from [key for key in self.built_in if key in self._known]
        self._search()
        yield from [key for key in self._known if key not in self.built_in]

    def __len__(self) -> int:
        self._search()
        return len(self._known)

    def __setitem__(self, key: str, ruleset: AnyRuleset) -> None:
        self._known[key] = ruleset

    def __delitem__(self, key: str) -> None:
        del self._known[key]

    def _search(self) -> None:
        with self._searching:
            if self._searched:
                return
            self._searched = True
            from importlib.metadata import entry_points  # slow to import

            try:
                points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value))
            except Exception as error:
                self.problems.append(f"Added rulesets could not be looked for: {_describe(error)}.")
                return
            for point in points:
                try:
                    self._add(point.load())
                except (Exception, SystemExit) as error:  # another author's code may fail in any way
                    self.problems.append(f"The ruleset {point.name} ({point.value}) was left out: {_describe(error)}.")

    def _add(self, kind: object) -> None:
        if not (isinstance(kind, type) and issubclass(kind, Ruleset)):
            raise Refused("it is not a subclass of claysim.api.Ruleset")
        ruleset: AnyRuleset = kind()
        lacks = [name for name in _REQUIRED_TEXTS if not isinstance(getattr(ruleset, name, None), str)]
        if lacks := lacks + [name for name in _REQUIRED_OBJECTS if not hasattr(ruleset, name)]:
            raise Refused(f"it does not declare {', '.join(lacks)}")
        if not _SAFE_ID.fullmatch(ruleset.id):
            raise Refused(f"its id, {quoted(ruleset.id)}, is reserved or is not a short word in small letters")
        if ruleset.id in self._known:
            raise Refused(f"another ruleset has the id {quoted(ruleset.id)}")
        # Pages that list every ruleset read these, so a fault in them must show here.
        ruleset.options().cells()
        for sheet in (ruleset.blank_sheet, *ruleset.sample_sheets):
            ruleset.sheet.from_cells(sheet.cells())
        self._known[ruleset.id] = ruleset


def _describe(error: BaseException) -> str:
    words = " ".join(str(error).split()).rstrip(".")
    return words if isinstance(error, Refused) else f"{type(error).__name__}: {words}"
