"""Trains the bots' networks by self-play. Run `python -m training --help` from a clone."""
