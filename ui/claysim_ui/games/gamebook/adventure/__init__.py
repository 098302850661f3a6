"""The adventure page: the hero's sheet, the map, the journal and the one line."""
