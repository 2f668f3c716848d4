"""Routes, the socket and the pages."""
