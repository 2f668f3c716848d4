"""Seats, presence, deadlines and the stand-in. Pure: no I/O, no clock, no global randomness."""
