"""Reads a file or pasted text into a table of cells. The format is detected from the content, not the file name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from claysim.errors import Refused
from claysim.exchange import delimited, json_file
from claysim.exchange.columns import is_heading
from claysim.exchange.encoding import decoded
from claysim.exchange.table import MAX_BYTES, CellTable, check_bytes

_ZIP = b"PK\x03\x04"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one locked with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x1f\x8b": "a compressed file",
}
# As copied from a chat or a Markdown page.
_FENCED = re.compile(r"\s*```\w*[ \t]*(\r?\n.*)\n```\s*", re.DOTALL)


@dataclass(frozen=True)
class Source:
    """The tables found in a file or in pasted text."""

    tables: Mapping[str, CellTable]  # by worksheet; anything but a workbook has one, with no name
    text: str = ""  # where it might be forms rather than a table
    remarks: tuple[str, ...] = ()  # on what had to be guessed
    content: bytes = b""  # of a text file that is not plain ASCII, which may be read again in another encoding
    encoding: str = ""  # that it was read in


def file_source(path: Path, encoding: str | None = None) -> Source:
    """Read a file. The encoding of its text is guessed, unless one is given."""
    return bytes_source(content_of(path), encoding)


def bytes_source(content: bytes, encoding: str | None = None) -> Source:
    if content.startswith(_ZIP):
        from claysim.exchange import workbook

        return Source(workbook.read(content))
    for start, kind in _OTHER_KINDS.items():
        if content.startswith(start):
            raise Refused(f"It is {kind}. Save the table as XLSX or CSV, and import that.")
    text, used = decoded(content, encoding)
    source = text_source(text)
    guess = f"The file is not UTF-8, and was read as {used}. If letters look wrong, choose another encoding."
    remarks = source.remarks if encoding or used.startswith("utf") else (guess, *source.remarks)
    return replace(source, remarks=remarks, content=b"" if content.isascii() else content, encoding=used)


def text_source(text: str) -> Source:
    check_bytes(len(text))
    body = text.removeprefix("\ufeff")
    if fenced := _FENCED.fullmatch(body):
        body = fenced[1]
    if not body.strip():
        raise Refused("It is empty.")
    table = json_file.read(body, is_heading) if json_file.is_json(body) else delimited.read(body, is_heading)
    return Source({"": table}, "" if table.structured else text, table.remarks)


def content_of(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Refused("It is a folder.")
        check_bytes(size := path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to ask for.
            content = file.read(size + 1)
            if len(content) > size:
                content += file.read(MAX_BYTES - size)
    except FileNotFoundError:
        raise Refused("There is no such file.") from None
    except OSError as error:
        raise Refused(f"{error.strerror or error}.") from None
    check_bytes(len(content))
    return content
