"""`metagame`: the game in which each player picks a bot, with its equilibria, dynamics and cycles."""
