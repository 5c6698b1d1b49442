from cyprus_sim import Move, View, features, strategy


@strategy(name="end-tracking")
def end_tracking(view: View, move: Move) -> float:
    """Tip: follow the open ends, and keep a tile for each, above all where few of the suit are unseen."""
    return features.end_tracking(view, move)
