"""`verify`: whether a stored run is what its rules, seed and bots give."""
