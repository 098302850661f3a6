"""Import and export of rosters, battles and whole libraries."""
