"""Finds what separates the best move from another."""
