"""How the game is stored, or given as numbers."""
