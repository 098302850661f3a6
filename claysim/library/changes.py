"""Topics name the parts of a library, so that an operation can say what it changed and pages can listen.

A topic is the folder or file that the part is stored in, so `Library.take_changes` cannot miss a write.
"""

BATTLES, TOURNAMENTS, DICE, SETTINGS = "battles", "tournaments", "dice", "settings"


def roster_topic(ruleset: str) -> str:
    return f"rosters/{ruleset}"


def campaign_topic(ruleset: str) -> str:
    return f"campaigns/{ruleset}"


def topic_of(file: str) -> str:
    """Return the topic that a file of the library belongs to."""
    first, *rest = file.removesuffix(".json").split("/")
    return f"{first}/{rest[0]}" if rest and first in ("rosters", "campaigns") else first
