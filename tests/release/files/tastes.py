ODD = 1.25


def odd(move):
    return ODD * (move.covers % 2)
