"""`breakdown`: the chance to win and the points, split by anything that can be computed."""
