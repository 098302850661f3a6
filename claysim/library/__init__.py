"""The use cases that the window and the command line share, for any game."""

from typing import TYPE_CHECKING, Any

__all__ = ["Library"]

if TYPE_CHECKING:
    from claysim.library.library import Library
else:

    def __getattr__(name: str) -> Any:
        """Import `Library` on first use, so that the window can read `location` and appear before the rest loads."""
        if name != "Library":
            raise AttributeError(name)
        from claysim.library.library import Library

        return Library
