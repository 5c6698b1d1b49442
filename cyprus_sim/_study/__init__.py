"""Questions that take many tournaments, or one of no fixed length."""
