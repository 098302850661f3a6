"""Saying who fights, and under which options."""
