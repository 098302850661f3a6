"""The line that the referee types at the table: reading it, saying what it will do, and doing it."""
