from cyprus_sim import Move, View, features, strategy


@strategy(name="rules-of-thumb")
def rules_of_thumb(view: View, move: Move, doubles: float = 1, ends: float = 1, scarce: float = 1) -> float:
    """Three rules for the table: play a double, keep a tile for most ends, show a scarcer suit.

    Each rule only breaks the ties of those before it, and a parameter of 0 takes it out.
    """
    scarcer_by = len(view.unseen.suit(move.covers)) - len(view.unseen.suit(move.exposes))
    return (
        400 * doubles * move.is_double + 25 * ends * features.ends_matched(view, move) + scarce * scarcer_by
    )
