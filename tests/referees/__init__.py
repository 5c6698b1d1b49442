"""The engine beside programs that others wrote. `python -m tests.referees 10000` is the long run."""
