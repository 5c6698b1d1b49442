"""`check`: whether a bot plays legally, repeatably, and from its own view alone."""
