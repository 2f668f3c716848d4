"""A seat's WebSocket."""
