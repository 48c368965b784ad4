"""Games at the keyboard."""
