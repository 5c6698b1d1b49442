"""`compare`: two bots on the same deals, until it is settled which is better."""
