"""Web Push, for players who ask for it."""
