"""`decisions`: every choice that a bot had, with the features of each move."""
