"""From exact sums to estimates, sequential tests and ratings. Nothing here prints."""
