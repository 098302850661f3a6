"""Clay-O-Rama between games: results, standings, statues and the next game. It is all kept on the sheets."""
