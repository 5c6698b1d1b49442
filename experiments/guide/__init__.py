"""How to play Cyprus well: the studies, told to a club member."""
