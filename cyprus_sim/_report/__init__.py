"""Opening what was stored, and presenting it."""
