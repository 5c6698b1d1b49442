"""`replay`: any hand of a stored run, or a record, to read or to step through."""
