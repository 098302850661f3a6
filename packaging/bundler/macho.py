"""Reads the oldest macOS that a program or library runs on, from its Mach-O header (Apple's mach-o/loader.h)."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

Version = tuple[int, int, int]

_THIN, _FAT = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
_HEADER, _FAT_ENTRY = 32, 20
_VERSION_OFFSETS = {0x24: 8, 0x32: 12}  # in LC_VERSION_MIN_MACOSX and in LC_BUILD_VERSION


def oldest_macos(files: Iterable[Path]) -> str | None:
    """Return the oldest version, such as "14.4", that runs all of the files. None if none of them names one."""
    newest = max((version for file in files for version in _minimums(file.read_bytes())), default=None)
    return None if newest is None else ".".join(map(str, newest if newest[2] else newest[:2]))


def _minimums(content: bytes, start: int = 0) -> Iterator[Version]:
    if content.startswith(_FAT, start):
        for processor in range(struct.unpack_from(">I", content, 4)[0]):
            yield from _minimums(content, struct.unpack_from(">I", content, 16 + processor * _FAT_ENTRY)[0])
    elif content.startswith(_THIN, start):
        at = start + _HEADER
        for _ in range(struct.unpack_from("<I", content, start + 16)[0]):
            command, size = struct.unpack_from("<II", content, at)
            if command in _VERSION_OFFSETS:
                patch, minor, major = struct.unpack_from("<BBH", content, at + _VERSION_OFFSETS[command])
                yield major, minor, patch
            at += size
