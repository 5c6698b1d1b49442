"""One table to step through by hand, with its layout and its words for an illegal move."""
