from cyprus_sim import Move, View, strategy


@strategy(name="club-player")
def club_player(
    view: View, move: Move, safe: float = 1, doubles: float = 1, ends: float = 1, starve: float = 1
) -> float:
    """Four rules for the table: be sure of a turn, play a double, match most ends, leave others fewest fits.

    A suit that it holds is safe, and makes its next turn sure, if it shows at more ends than it has unseen
    tiles. Each rule only breaks the ties of those before it, and a parameter of 0 takes it out.
    """
    showing = view.ends_after(move)
    own_suits = showing.suits & view.held_after(move).suits
    keeps_a_safe_suit = any(showing.count(suit) > len(view.unseen.suit(suit)) for suit in own_suits)
    own_ends = len(showing.matching(own_suits))
    fits_for_others = len(view.unseen.matching(showing.suits))
    return (
        2000 * safe * keeps_a_safe_suit
        + 1000 * doubles * move.is_double
        + 100 * ends * own_ends
        - starve * fits_for_others
    )
