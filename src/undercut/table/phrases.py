"""All that players can say to each other."""

PHRASES = ("Hello!", "Good luck", "Nicely played", "Ouch!", "Back in a moment", "Good game")
