"""What a result gives a report beyond its blocks: its finding, its method and the command that repeats it."""
