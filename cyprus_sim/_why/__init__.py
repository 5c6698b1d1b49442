"""`compare --why`: where two bots disagree, and what their disagreements are worth."""
