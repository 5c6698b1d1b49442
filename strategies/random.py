from cyprus_sim import Move, View, strategy


@strategy
def random(view: View) -> Move:
    """Plays each distinct legal move with the same chance."""
    return view.moves[int(view.random() * len(view.moves))]
