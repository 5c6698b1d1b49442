"""Determinized Monte Carlo: drawing the hidden tiles from an information set, and playing them out."""
