"""From exact sums to estimates and tables."""
