"""The rules, compiled, over many tables at once. `Game` is one such table."""
