"""What a bot sees. Each class serves plain Python and, as a struct that reads on demand, compiled code."""
