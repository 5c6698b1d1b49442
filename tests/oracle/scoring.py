"""Rules 7 and 8: the points at the end of a hand.

A *side* is a tuple of the seats that score together: a pair in the team game, otherwise one seat.
"""

from fractions import Fraction


def sides(rules):
    players = rules["players"]
    if rules["teams"]:
        return [(seat, seat + players // 2) for seat in range(players // 2)]
    return [(seat,) for seat in range(players)]


def total_of(rules, tiles):
    """What the tiles left in a hand count against their holder."""
    return sum(rules["double_blank"] if tile == (0, 0) else sum(tile) for tile in tiles)


def with_spinner(rules, totals, opener, spinner_pips):
    """Rule 8: the totals as they count in a block."""
    totals = list(totals)
    if rules["spinner_pips"] == "opener":
        totals[opener] += spinner_pips
    return totals


def winning_seats(rules, totals, opener, spinner_pips, out):
    """The seats that won the hand themselves, without a partner who is only credited with the win."""
    if out is not None:
        return [out]
    totals = with_spinner(rules, totals, opener, spinner_pips)
    if rules["teams"] and rules["team_block"] == "lowest-team":
        pairs, _ = score_block(rules, totals)
        return [seat for pair in pairs for seat in pair]
    return [seat for seat, total in enumerate(totals) if total == min(totals)]


def score_hand(rules, totals, opener, spinner_pips, out):
    """Return (points, wins) by seat, without fives. Both partners show their pair's figures.

    `totals` are each hand's `total_of`, `spinner_pips` the pips on the spinner whether or not the rules
    count them, and `out` the seat that went out, or None in a blocked hand.
    """
    if out is not None:
        winners = [side for side in sides(rules) if out in side]
        prize = pips_against(rules, totals, [out])
    else:
        totals = with_spinner(rules, totals, opener, spinner_pips)
        winners, prize = score_block(rules, totals)

    points = [0] * rules["players"]
    wins = [Fraction(0)] * rules["players"]
    for side in winners:
        for seat in side:
            points[seat] = prize
            wins[seat] = Fraction(1, len(winners))
    if rules["tally"] == "penalty":
        return penalties(rules, totals, winners), wins
    return points, wins


def penalties(rules, totals, winners):
    """Points by seat: nothing for the winning sides, and for each other side its own pooled total."""
    points = [0] * rules["players"]
    for side in sides(rules):
        if side not in winners:
            pooled = sum(totals[seat] for seat in side)
            for seat in side:
                points[seat] = pooled
    return points


def score_block(rules, totals):
    """Return the sides that win a blocked hand, and what each of them scores."""
    if rules["teams"] and rules["team_block"] == "lowest-team":
        combined = {side: sum(totals[seat] for seat in side) for side in sides(rules)}
        own = min(combined.values())
        winners = [side for side in combined if combined[side] == own]
        pot = sum(combined[side] for side in combined if side not in winners)
    else:
        own = min(totals)
        lowest = [seat for seat, total in enumerate(totals) if total == own]
        winners = [side for side in sides(rules) if any(seat in lowest for seat in side)]
        pot = pips_against(rules, totals, lowest)

    if len(winners) > 1 and rules["block_tie"] == "nobody":
        return winners, 0
    share = pot // len(winners)
    if rules["block_points"] == "others-minus-own":
        share = max(0, share - own)
    return winners, share


def pips_against(rules, totals, winners):
    """The pips of everybody but the winning seats and, where the rules exclude them, their partners."""
    left_out = set(winners)
    if rules["partner_pips"] == "exclude":
        for side in sides(rules):
            if any(seat in winners for seat in side):
                left_out.update(side)
    return sum(total for seat, total in enumerate(totals) if seat not in left_out)
