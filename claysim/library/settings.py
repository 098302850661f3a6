"""The user's preferences, for clients that may not import the store."""

from claysim.store.settings import DiceSpeed, Settings, Theme

__all__ = ["DiceSpeed", "Settings", "Theme"]
