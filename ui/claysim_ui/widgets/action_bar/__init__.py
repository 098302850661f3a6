"""The action bar: the question being asked, and the moves that answer it."""
