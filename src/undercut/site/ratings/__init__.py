"""Ratings, the leaderboard, and what abandoning a game costs."""
