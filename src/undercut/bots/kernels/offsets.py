"""Works out where the parts of an array start, so that no offset is written by hand."""


class Offsets:
    """Places each part straight after the last."""

    def __init__(self) -> None:
        self.end = 0

    def take(self, size: int) -> int:
        start, self.end = self.end, self.end + size
        return start
