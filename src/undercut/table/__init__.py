"""Terms, seats, clocks and endings. Pure: no I/O, no clock, no global randomness."""
