"""Reviewing a game move by move, for the lab and for a table. Users reach it as `lab.review`."""
