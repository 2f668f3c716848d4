"""Alembic's steps from each database format to the next."""
