"""The bot that is a neural network."""
