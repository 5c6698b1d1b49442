"""Guessing the hidden tiles, and playing a position out."""
