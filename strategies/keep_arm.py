from cyprus_sim import Move, View, features, strategy


@strategy(name="keep-arm")
def keep_arm(view: View, move: Move) -> float:
    """Tip: do not close an arm that suits you. Spares the only end of a suit that it would still hold."""
    return features.keep_arm(view, move)
