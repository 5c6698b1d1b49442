"""`advise`: what each move of a position is worth."""
