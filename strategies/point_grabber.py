from cyprus_sim import Move, View, strategy


@strategy(name="point-grabber")
def point_grabber(view: View, move: Move) -> float:
    """For scoring Cyprus: takes the most points now."""
    return view.fives_for(move)
