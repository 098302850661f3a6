"""Playing a whole gamebook: the shelf, each book's map and attempts, and the line that the reader types."""
