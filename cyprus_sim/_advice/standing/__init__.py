"""Advice on a table as it stands: ways in which the hand can have come to it. `histories.py` is the start."""
