"""Sizes past which a request is refused at once."""

FILE_BYTES = 1_000_000
FILE_NESTING = 20
BOTS = 64
HANDS = 10**12
TARGET = 100_000
ROUNDS = 10_000
WORKERS = 1_024
SEED = 2**63 - 1
