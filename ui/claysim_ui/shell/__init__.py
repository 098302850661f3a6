"""The window around the pages: sidebar, menus, toasts, warnings and help."""
