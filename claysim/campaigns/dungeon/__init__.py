"""Dungeon between fights: encounters, dungeon levels, competitions and the bestiary."""
