"""Blocks and reports, and what whoever runs the site can do about them."""
