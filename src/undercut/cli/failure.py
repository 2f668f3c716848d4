"""How a command fails."""


class CommandError(Exception):
    """Shown as one line on standard error, with exit status 1."""
