"""The odds, and whether a deal can be won."""
