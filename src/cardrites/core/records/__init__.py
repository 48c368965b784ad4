"""Whole games as values, and their text."""
