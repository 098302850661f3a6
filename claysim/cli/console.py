"""Results go to standard output and problems to standard error, on a console of any encoding."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from claysim.errors import Refused

REFUSED = 1

Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as windows-1250. Guessed if not given.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_PLAIN = {"→": "->", "−": "-", "–": "-", "×": "x", "·": "-", "“": '"', "”": '"', "’": "'", "…": "...", "█": "#"}
_PLAIN["≈"] = "~"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Prepare the console for a command, and turn a refusal into its message and exit code."""
    codecs.register_error("claysim", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="claysim")
    try:
        yield
    except Refused as refusal:
        warn(*str(refusal).splitlines())
        sys.exit(REFUSED)
    except OSError as error:
        warn(": ".join(str(part) for part in (error.filename, error.strerror or error) if part) + ".")
        sys.exit(REFUSED)


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def say_json(value: object) -> None:
    say(json.dumps(value))


def say_file(content: bytes) -> None:
    """Print a file's content. It stays UTF-8 when redirected, whatever the console's encoding."""
    content = content.removeprefix(codecs.BOM_UTF8)
    if sys.stdout.isatty():
        say(*content.decode().splitlines())
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def say_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    say(*("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows))


def warn(*lines: str) -> None:
    for line in lines:
        # A message may quote a bad file, which must not get to steer the terminal.
        print(_CONTROL.sub("?", line), file=sys.stderr)


@contextmanager
def working(words: str) -> Iterator[None]:
    """Show a spinner during the block, on a terminal only."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(words, spinner="line"):
        yield


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(letter) or letter.encode("unicode_escape").decode() for letter in lacking), error.end
