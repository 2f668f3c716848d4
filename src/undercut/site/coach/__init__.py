"""Grades, levels and habits, and second tries."""
