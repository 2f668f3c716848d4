"""Bots. Each is a function of a seat's view and a seed."""
