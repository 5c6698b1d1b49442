"""Blocks, which say what a result shows, and a writer of them for each medium."""
