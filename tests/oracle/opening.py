"""Rule 2: who opens a hand, and when the tiles are dealt again."""


def is_double(tile):
    return tile[0] == tile[1]


def doubles(tiles):
    return [tile for tile in tiles if is_double(tile)]


def top_double(rules):
    return (rules["top_pip"], rules["top_pip"])


def clockwise_from(rules, seat):
    """Every seat, starting with `seat`."""
    return [(seat + step) % rules["players"] for step in range(rules["players"])]


def needs_redeal(rules, held, boneyard=()):
    """Is this a deal that nobody can open? Only draw-for-double looks at the boneyard."""
    dealt = [tile for tiles in held for tile in tiles]
    if rules["opening"] == "any-tile":
        return False
    if rules["opening"] == "top-double":
        return top_double(rules) not in dealt
    if rules["opening"] == "draw-for-double":
        drawable = boneyard[: max(0, len(boneyard) - rules["reserve"])]
        return top_double(rules) not in dealt and top_double(rules) not in drawable
    return not doubles(dealt)


def find_opener(rules, held, number, last_winner):
    """The seat that leads. Under draw-for-double, `held` includes the tiles drawn for it."""
    first_seat = number % rules["players"]
    if rules["opening"] == "any-tile":
        return first_seat
    if rules["opening"] == "first-double":
        return first_with_a_double(rules, held, first_seat)
    if rules["opening"] == "last-winner" and last_winner is not None:
        return first_with_a_double(rules, held, last_winner)
    highest = max(tile for tiles in held for tile in doubles(tiles))
    return next(seat for seat in range(rules["players"]) if highest in held[seat])


def first_with_a_double(rules, held, first_seat):
    return next(seat for seat in clockwise_from(rules, first_seat) if doubles(held[seat]))
