"""Editors built from a form's declaration, so that a new field needs no new widget."""
