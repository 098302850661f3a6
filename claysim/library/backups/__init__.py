"""Comparing a backup with the library, and restoring part of one."""

from claysim.store.backups import EVERY, Backup, Reason

__all__ = ["EVERY", "Backup", "Reason"]
