"""Boxers' forms as people post them in a forum thread, with its quotations and changes of mind."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from claysim.api import Draft, quoted
from claysim.rulesets.mud import form_lines

_LONGEST_LINE = 1_000
_BBCODE = re.compile(r"\[/?(?:b|i|u|s|color|size|font|center|list|code|\*)(?:=[^\]\n]{0,80})?\]", re.IGNORECASE)
_QUOTE_TAG = re.compile(r"(\[/?quote(?:[= ][^\]\n]{0,200})?\])", re.IGNORECASE)
_QUOTE_HEADING = re.compile(r"^(?:quote\b|originally posted by)|\b(?:wrote|said):\W*$", re.IGNORECASE)
_POST = re.compile(r"(?:post )?#\d+\b\W*(?:by )?([^\W\d].{0,30}$)?|(?:posted )?by (\S+) (?:»|on )", re.IGNORECASE)
_SIGNATURE = re.compile(r"[-_=]{4,}")
_CHANGE = re.compile(
    r"\b(?:change|changing|switch(?:ing)?|swap)\b(?: (?:my|mine|me)\b.{0,40}?)? to (.*)", re.IGNORECASE
)


class _Quoted(Enum):
    NO = auto()
    PERHAPS = auto()  # copied text shows where a quotation starts, but not where it ends
    YES = auto()


@dataclass
class _Form:
    poster: str
    quoted: _Quoted
    cells: dict[str, str] = field(default_factory=dict)
    sure: bool = False  # a label had a separator after it, so this is not chatter
    doubts: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    versions: list[dict[str, str]] = field(default_factory=list)  # as it stood before each change

    @property
    def name(self) -> str:
        return self.cells.get("name", "")

    @property
    def is_entry(self) -> bool:
        """Whether this is somebody's entry, and not a blank form or a poster's "From: Ohio"."""
        able = form_lines.ability_in(self.cells.get("ability", "")) is not None
        if not self.sure:
            return bool(self.name) and (able or len(self.cells) > 2)
        return bool(self.name) or able or (bool(self.cells.get("ability")) and all(self.cells.values()))


def read_forms(text: str) -> list[Draft]:
    """Return a draft for each boxer in a thread. One that cannot be read is among them, for the import to name."""
    boxers: list[_Form] = []
    by_name: dict[str, _Form] = {}
    by_poster: dict[str, _Form] = {}
    for form in _Thread(text).forms:
        if not form.is_entry:
            continue
        if ability := form_lines.ability_in(form.cells.get("ability", "")):
            form.cells["ability"] = ability.value
        earlier = by_name.get(form.name.casefold()) if form.name else by_poster.get(form.poster)
        if earlier is not None and _absorbed(earlier, form):
            continue
        if form.name or not form.doubts:
            boxers.append(form)
        if form.name:
            by_name.setdefault(form.name.casefold(), form)
            if form.poster and form.quoted != _Quoted.YES:
                by_poster[form.poster] = form
    if not any(len(form.cells) > 1 for form in boxers):
        return []
    return [Draft(at, form.cells, doubts=form.doubts, remarks=tuple(form.remarks)) for at, form in enumerate(boxers, 1)]


def _absorbed(earlier: _Form, later: _Form) -> bool:
    """Take a later form as a quotation or a change of an earlier one. Return False if it is another poster's boxer."""
    said = {key: text for key, text in later.cells.items() if text and key != "name"}
    changes = {key: text for key, text in said.items() if earlier.cells.get(key) != text}
    old = any(said.items() <= version.items() for version in earlier.versions)
    if not changes or (old and later.quoted != _Quoted.NO):
        return True
    told = ", ".join(f"{key} to {quoted(text)}" for key, text in changes.items())
    stranger = earlier.poster and later.poster and earlier.poster != later.poster
    if later.quoted == _Quoted.YES or (stranger and later.quoted == _Quoted.PERHAPS):
        earlier.remarks.append(f"A quotation of {quoted(earlier.name)} changes {told}. It is passed over.")
    elif stranger:
        return False
    else:
        earlier.versions = [*earlier.versions[-20:], dict(earlier.cells)]
        earlier.cells |= changes
        earlier.doubts |= later.doubts
        earlier.remarks.append(f"A later post changes {quoted(earlier.name)}: {told}.")
    return True


class _Thread:
    """Splits a thread into the forms that it holds, in order."""

    def __init__(self, text: str) -> None:
        self.forms: list[_Form] = []
        self._open: _Form | None = None
        self._poster = ""
        self._depth = 0  # of quote tags
        self._after_quote_heading = self._after_answer = False
        for posted in _QUOTE_TAG.sub(r"\n\1\n", _BBCODE.sub("", re.sub(r"[^\S\t\r\n]", " ", text))).splitlines():
            if line := posted[:_LONGEST_LINE].strip():
                self._read(line)

    def _read(self, line: str) -> None:
        follows, self._after_answer = self._after_answer, False
        quoted = _Quoted.PERHAPS if self._after_quote_heading else _Quoted.NO
        if self._depth or line.startswith(">"):
            quoted, line = _Quoted.YES, line.lstrip("> ")
        if _QUOTE_TAG.fullmatch(line):
            self._open, self._depth = None, max(self._depth + (-1 if line[1] == "/" else 1), 0)
        elif answers := form_lines.labelled(line):
            self._answer(answers, quoted).sure = True
        elif post := _POST.match(line):
            self._open, self._poster = None, (post[1] or post[2] or "").casefold()
            self._depth, self._after_quote_heading = 0, False
        elif _SIGNATURE.fullmatch(line):
            self._open = None
        elif _QUOTE_HEADING.search(line):
            self._open, self._after_quote_heading = None, True
        elif line:
            self._read_plain(line, quoted, follows)

    def _read_plain(self, line: str, quoted: _Quoted, follows: bool) -> None:
        """Read a line with no separator: an answer all the same, a change of mind, or chatter."""
        cells = {} if self._open is None else self._open.cells
        last = next(reversed(cells), "")
        if follows and last and not cells[last] and (last == "name" or cells.get("name")):
            cells[last], self._after_answer = line, True
        elif answers := form_lines.unlabelled(line):
            self._apart(answers, quoted, "name", "the form has no labels, so its answers are taken in the usual order")
        elif (change := _CHANGE.search(line)) and form_lines.ability_in(change[1]) and quoted != _Quoted.YES:
            self._apart({"ability": change[1]}, _Quoted.NO, "ability", f"it is changed by the words “{line[:80]}”")
        elif answers := form_lines.unseparated(line):
            if "name" in answers and not follows:
                self._open = None
                self._answer(answers, quoted)
            elif (follows and not answers.keys() & cells.keys()) or ("name" in answers and "ability" in cells):
                self._answer(answers, quoted)

    def _apart(self, answers: dict[str, str], quoted: _Quoted, key: str, doubt: str) -> None:
        self.forms.append(_Form(self._poster, quoted, answers, sure=True, doubts={key: doubt}))
        self._open = None

    def _answer(self, answers: dict[str, str], quoted: _Quoted) -> _Form:
        form = self._open
        if form is None or (form.quoted == _Quoted.YES) != (quoted == _Quoted.YES) or self._ends(form, answers):
            form = self._open = _Form(self._poster, _Quoted.NO if form and quoted == _Quoted.PERHAPS else quoted)
            self.forms.append(form)
        form.cells |= answers
        self._after_answer, self._after_quote_heading = True, False
        return form

    def _ends(self, form: _Form, answers: dict[str, str]) -> bool:
        """Return whether these answers start another form. A poster's age and gender may stand above a form."""
        usual_start = next((next(iter(each.cells)) for each in self.forms[:50] if each.name), "name")
        above = "name" in answers and usual_start == "name" and "ability" not in form.cells
        return bool(answers.keys() & form.cells.keys()) or above
