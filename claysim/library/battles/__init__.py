"""Battles: starting, playing, saving and listing them."""
