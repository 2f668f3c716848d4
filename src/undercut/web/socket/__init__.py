"""A table's WebSockets: a seat's, and a watcher's."""
