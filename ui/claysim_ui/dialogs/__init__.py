"""Dialogs that can be opened from any page."""
