"""Parsers for statistics as bestiaries print them. Each refuses what it cannot read, and notes what it assumed."""
