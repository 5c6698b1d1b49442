"""Whole-number arithmetic."""


def divide_up(count: int, size: int) -> int:
    """How many groups of `size` it takes to hold `count` things."""
    return (count + size - 1) // size
