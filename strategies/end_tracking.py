from cyprus_sim import Move, View, strategy


@strategy(name="end-tracking")
def end_tracking(view: View, move: Move) -> float:
    """Tip: follow the open ends, and keep a tile for each, above all where few of the suit are unseen."""
    kept = view.held_after(move).suits
    worth = 0
    for suit in view.ends_after(move):
        worth += (suit in kept) * (12 - len(view.unseen.suit(suit)))
    return worth
