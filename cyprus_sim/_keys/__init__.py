"""Keys: functions of a position, ready-made or a user's, that `breakdown` and `decisions` measure."""
