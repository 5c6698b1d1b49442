"""Every use of Numba and its internals. `tests/native` fails loudly when an upgrade moves them."""
