"""A player's identity, history, export and deletion."""
