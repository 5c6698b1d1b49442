"""The built-in bots, one file each, written with the public API alone."""
