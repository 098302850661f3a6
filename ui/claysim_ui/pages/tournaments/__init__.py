"""Tournaments in the window."""
