"""Importing sheets from a file, a drop or a paste, with a preview."""
