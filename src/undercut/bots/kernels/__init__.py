"""Numba kernels. A card is its bit's index, and a set of cards is an int64, as in `rules.cards`."""
