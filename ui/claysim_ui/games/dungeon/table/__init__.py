"""The stage of a Dungeon fight: the turn order, two stat blocks, a typed line and the party's chance."""
