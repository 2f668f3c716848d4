"""Runs tables: load, decide, commit, publish. No node owns a table."""
