"""Every frame and view, as one set of types: for the socket, the bot pipe and the page."""
