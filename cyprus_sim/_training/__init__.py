"""`train`: a network that learns by playing."""
