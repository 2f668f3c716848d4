"""Finding a stranger to play, or a game to watch."""
