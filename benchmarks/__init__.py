"""Measurements of speed and strength. Run each from a clone, as `python -m benchmarks.NAME`."""
