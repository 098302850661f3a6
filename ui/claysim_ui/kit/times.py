"""Formats dates and times, as in "Yesterday, 21:30"."""

from datetime import date, datetime


def day_name(when: datetime) -> str:
    day, today = when.astimezone().date(), date.today()
    if (ago := (today - day).days) in (0, 1):
        return ("Today", "Yesterday")[ago]
    return f"{day.day} {day:%B}" if day.year == today.year else f"{day.day} {day:%B} {day.year}"


def moment_name(when: datetime) -> str:
    day = day_name(when)
    return f"{day}, {when.astimezone():%H:%M}" if day in ("Today", "Yesterday") else day
