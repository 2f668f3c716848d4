"""Rates one bot against another over paired matches."""
