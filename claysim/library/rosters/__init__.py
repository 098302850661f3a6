"""Rosters: editing, listing and searching one ruleset's sheets."""
