"""The rules of gin: pure, and standard library only."""
