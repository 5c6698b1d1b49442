"""Sizes past which a request is refused at once."""

FILE_BYTES = 1_000_000
NETWORK_BYTES = 4_000_000
BOT_FILES_BYTES = 100_000_000  # of the files that one bot reads: more are checked, and not copied
FILE_NESTING = 20
BOTS = 64
METAGAME_BOTS = 8  # every set of them is searched for equilibria
MIXES = 300  # of a metagame, which keeps the covariance of every two payoffs
RECORDS = 10_000  # in one review
KEYS = 8  # of a breakdown
KEY_VALUES = 10_000  # distinct ones of a breakdown, over all its keys and bots: the rows of its table
BIN_EDGES = 1_000
HANDS = 10**12
TARGET = 100_000
ROUNDS = 10_000
WORKERS = 1_024
SEED = 2**63 - 1
