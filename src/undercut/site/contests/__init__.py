"""Games that several people play on the same cards: the daily deal, and challenges."""
