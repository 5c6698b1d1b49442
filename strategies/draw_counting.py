from cyprus_sim import Move, View, strategy


@strategy(name="draw-counting")
def draw_counting(view: View, move: Move) -> float:
    """Tip: whoever draws for a suit lacks it. Leaves ends that the next players cannot match, and it can."""
    suits = view.open_after(move)
    next_is_stuck = 1 - view.seats[view.seat + 1].chance_to_match(suits)
    second_is_stuck = 1 - view.seats[view.seat + 2].chance_to_match(suits)
    can_follow = bool(view.held_after(move).matching(suits))
    return next_is_stuck + 0.5 * second_is_stuck + 0.5 * can_follow
