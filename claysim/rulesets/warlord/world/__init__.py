"""The whole game, on a map: empires spread, assault each other, and fire missiles."""
