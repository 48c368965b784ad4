"""What a game is: its protocols, events, settings and judge."""
