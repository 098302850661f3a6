"""Small helpers for wording messages."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, in the singular or the plural.

    >>> counted(1, "battle"), counted(2000, "battle"), counted(3, "die", "dice")
    ('1 battle', '2,000 battles', '3 dice')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_lines(lines: Sequence[str], most: int) -> str:
    """Join the first few lines, and say how many more there are."""
    more = [f"… and {len(lines) - most:,} more"] if len(lines) > most else []
    return "\n".join([*lines[:most], *more])


def name_key(name: str) -> str:
    """Return the key that names are compared by, which ignores case and spacing."""
    return " ".join(name.split()).casefold()
