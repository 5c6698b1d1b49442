"""The package's version."""

__version__ = VERSION = "0.1.0"
