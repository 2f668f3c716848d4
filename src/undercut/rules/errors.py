"""What the rules refuse."""


class GinError(ValueError):
    """Bad input. The message names the cause and is fit to show to a person."""


class MalformedError(GinError):
    """Text that isn't a card, a hand, a move or a setting."""


class IllegalError(GinError):
    """Well formed, but against the rules in this position."""
