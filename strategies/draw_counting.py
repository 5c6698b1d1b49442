from cyprus_sim import Move, View, features, strategy


@strategy(name="draw-counting")
def draw_counting(view: View, move: Move) -> float:
    """Tip: whoever draws for a suit lacks it. Leaves ends that the next players cannot match, and it can."""
    return features.draw_counting(view, move)
