from cyprus_sim import Move, View, features, strategy


@strategy(name="least-flexible")
def least_flexible(view: View, move: Move) -> float:
    """Tip, meant for eight or more players: first play tiles that fit only one end."""
    return features.least_flexible(view, move)
