"""Checking a sealed tournament from its posts alone. Nothing is read from the library, or saved to it."""

from claysim.library.verifying.verdict import Verification, read_posts, verify

__all__ = ["Verification", "read_posts", "verify"]
