"""Grades decisions from what the player could know at the time."""
