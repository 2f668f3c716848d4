"""Gin Rummy. The names here are the public Python interface; submodules are private."""

from undercut.rules.calculator import arrange, settle

__all__ = ["arrange", "settle"]
