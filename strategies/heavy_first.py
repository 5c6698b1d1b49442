from cyprus_sim import Move, View, strategy


@strategy(name="heavy-first")
def heavy_first(view: View) -> Move:
    """Tip: shed heavy tiles early. Plays the tile with most pips."""
    return view.heaviest_move
