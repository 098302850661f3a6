"""The shelf of books, and the dialogs that start one or edit its rules."""
