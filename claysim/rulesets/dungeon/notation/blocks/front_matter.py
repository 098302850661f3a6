"""Reads the YAML that Markdown pages carry between `---` lines, as far as stat blocks use it."""

import re
from collections.abc import Iterator

from claysim.rulesets.dungeon.notation.blocks.lines import BOLD, END_BOLD, PageLine

_ENTRY = re.compile(r"(?P<indent> *)(?P<item>- +)?(?:(?P<key>[\w#][\w .#/-]{0,40}):(?: +|$))?(?P<value>.*)")
# A file may be many pages joined together.
_FRONT_MATTER = re.compile(r"^--- *\n(\w[\w -]*:.*\n(?:(?:\w[\w -]*:.*|[ #].*|- .*|)\n)*+)---+ *$", re.MULTILINE)
_TEXT_KEYS = ("desc", "description", "text", "effect", "damage", "dmg")


def parts(text: str) -> Iterator[tuple[str, bool]]:
    """Split a text into its pages and their front matter, with True for the latter."""
    for at, part in enumerate(_FRONT_MATTER.split(text)):
        yield part, at % 2 == 1


def lines(text: str) -> Iterator[PageLine]:
    """Yield the monster's name as a heading, and then a `label: value` line for each other entry."""
    entries: list[tuple[str, str, list[dict[str, str]]]] = []  # each key with its value, or with what is nested in it
    for raw in text.splitlines():
        found = _ENTRY.match(raw[:4_000])
        if found is None or not raw.strip() or raw.startswith("# "):
            continue
        key, value = (found["key"] or "").replace("_", " "), _scalar(found["value"])
        if not entries or (key and not found["indent"] and not found["item"]):
            entries.append((key, value, []))
            continue
        nested = entries[-1][2]
        if found["item"] or not nested:
            nested.append({})
        key = key.casefold() or next(reversed(nested[-1]), "")
        nested[-1][key] = f"{nested[-1].get(key, '')} {value}".strip()
    names = {key.casefold(): value for key, value, _ in entries if key.casefold() in ("name", "title", "monster")}
    if name := names.get("name") or names.get("monster") or names.get("title"):
        yield PageLine(name, heading=1, opens=True, data=True)
    for key, value, nested in entries:
        if key.casefold() not in names:
            yield from (PageLine(text, opens=True, data=True) for text in _written(key, value, nested))


def _written(key: str, value: str, nested: list[dict[str, str]]) -> Iterator[str]:
    listed = [value] if value else []
    for item in nested:
        about = " ".join(item[name] for name in _TEXT_KEYS if name in item)
        if "name" not in item:
            listed += filter(None, [item.get("", "")])
            yield from (f"{name}: {text}" for name, text in item.items() if name and text)
        elif key.casefold() in ("attack", "attacks", "atk"):
            listed.append(f"{item.get('count') or item.get('number') or ''} {item['name']} ({about})".strip())
        else:
            yield f"{BOLD}{item['name']}.{END_BOLD} {about}"
    if listed:
        yield f"{key}: {', '.join(listed)}"


def _scalar(text: str) -> str:
    text = text.strip()
    if re.fullmatch(r"[|>][+-]?|\[\]|null|~", text):
        return ""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return text[1:-1].replace('\\"', '"').replace("''", "'")
    return re.sub(r"""["']""", "", text[1:-1]) if re.fullmatch(r"\[.*[^\d\s].*\]", text) else text
