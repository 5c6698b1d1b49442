"""Searching a bot's parameters for those that win most."""
