"""What one game keeps between battles. Each game has its own folder."""
