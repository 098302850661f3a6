"""Reads and writes rosters as files, and writes battles as forum posts.

Reading takes two steps: `reading` turns a file into a table of cells, and `columns` finds what its columns mean.
"""
