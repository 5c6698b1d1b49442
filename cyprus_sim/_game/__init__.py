"""Rules, presets, tiles and moves, in plain Python."""
