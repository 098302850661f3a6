"""Detects a text file's encoding, and decodes it."""

import codecs
import re
from contextlib import suppress

from claysim.errors import Refused, quoted
from claysim.exchange.alphabets import likeliest_code_page

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "windows-1252": "Western (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "iso-8859-2": "Central European (ISO 8859-2)",
    "windows-1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "cp1257": "Baltic (Windows-1257)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS 850)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
_SAMPLE = 100_000
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the text and its encoding, which is guessed unless it is given."""
    if encoding is None:
        return _guessed(content)
    try:
        return _checked(content.decode(encoding)), encoding
    except LookupError:
        raise Refused(f"{quoted(encoding)} is not an encoding. Try one of: {', '.join(ENCODINGS)}.") from None
    except ValueError:
        raise Refused(f"Its text is not in {encoding}. Choose another encoding.") from None


def _guessed(content: bytes) -> tuple[str, str]:
    if wide := _wide_encoding(content):
        try:
            return _checked(content.decode(wide)), wide
        except UnicodeDecodeError:
            raise Refused("It is not a text file, or it was cut short.") from None
    content = content.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return _checked(content.decode()), "utf-8"
    _checked(content.decode("latin-1"))
    lines = content.splitlines(keepends=True)
    non_ascii = [line for line in lines if not line.isascii()]
    legacy = [line for line in non_ascii if not _is_utf8(line)]
    encoding = _legacy_encoding(b"".join(legacy)[:_SAMPLE])
    try:
        if len(legacy) * 2 > len(non_ascii):
            text = content.decode(encoding)
        else:
            # Lines from an older program were added to a UTF-8 file.
            text = "".join(line.decode("utf-8" if _is_utf8(line) else encoding) for line in lines)
    except UnicodeDecodeError:
        raise Refused("Its text encoding is not known. Save it as UTF-8, and try again.") from None
    return text, encoding


def _checked(text: str) -> str:
    # Old programs end a file with Ctrl+Z or pad it with zeros, and joined files repeat the byte-order mark.
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if "\x00" in text:
        raise Refused("It is not a text file.")
    return text


def _wide_encoding(content: bytes) -> str | None:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = content[:200].rstrip(b"\x00")
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return encoding
    return None


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _legacy_encoding(lines: bytes) -> str:
    if not lines.endswith(b"\r") and (code_page := likeliest_code_page(lines)):
        return code_page
    runs = _BEYOND_ASCII.findall(lines)
    # A detector needs more to go on than a few accents, and those are nearly always Western.
    if sum(map(len, runs)) < 2 * len(runs):
        from_a_mac = lines.endswith(b"\r") or re.search(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x87-\x8c\x8e\x91]", lines)
        return "mac-roman" if from_a_mac else "windows-1252"
    from charset_normalizer import from_bytes

    usual = ["cp1252", "cp1251", "cp932", "gb18030", "cp949", "cp950", "cp1250", "cp1253", "cp1255", "cp1256"]
    best = from_bytes(lines, cp_isolation=usual).best()
    return "windows-1252" if best is None else best.encoding
