from cyprus_sim import Move, View, strategy


@strategy(name="end-tracking")
def end_tracking(view: View, move: Move) -> float:
    """Tip: follow the open ends, and keep a tile for each, above all where few of the suit are unseen."""
    ends = view.ends_after(move)
    matched = 0.0
    for suit in ends.suits & view.held_after(move).suits:
        matched += ends.count(suit) * (12 - len(view.unseen.suit(suit)))
    return matched
