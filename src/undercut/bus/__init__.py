"""Tells other nodes that a table has a new version. It may lose messages."""
