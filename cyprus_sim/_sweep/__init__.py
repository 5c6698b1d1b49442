"""`sweep` and `run`: one tournament for each combination of some settings, from Python or a study file."""
