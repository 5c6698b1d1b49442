from cyprus_sim import Move, View, strategy


@strategy(name="rules-of-thumb")
def rules_of_thumb(
    view: View, move: Move, doubles: float = 1, suits: float = 1, expose: float = 1, cover: float = 1
) -> float:
    """Four rules for the table: play a double, keep suits, expose a scarce suit, cover a common one.

    Each rule only breaks the ties of those before it, and a parameter of 0 takes it out.
    """
    return (
        8000 * doubles * move.is_double
        + 400 * suits * len(view.held_after(move).suits)
        - 20 * expose * len(view.unseen.suit(move.exposes))
        + cover * len(view.unseen.suit(move.covers))
    )
