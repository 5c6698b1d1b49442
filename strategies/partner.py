from cyprus_sim import Move, View, features, strategy


@strategy
def partner(view: View, move: Move) -> float:
    """For team Cyprus: keeps open what the partner has shown, and closes what the partner lacks."""
    return features.partner_shown(view, move) - features.partner_lacks(view, move)
