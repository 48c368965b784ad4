"""The prose that goes with the game."""
