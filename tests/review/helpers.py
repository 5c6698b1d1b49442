import cyprus_sim as cy

CHEAP = {"samples": 100, "rollout": "heavy-first", "opponents": "heavy-first"}
CHEAP_FLAGS = "--samples 100 --rollout heavy-first --opponents heavy-first"


def played(rules=None, seed=1, plays=99, hand=0):
    """Everybody plays their heaviest tile, until so many are played in that hand of the match."""
    game = cy.Game(rules, seed=seed)
    while True:
        while not game.hand_over and (game.hand < hand or len(game.view().played) < plays):
            game.play(game.legal_moves()[0])
        if game.hand == hand:
            return game
        game.next_hand()


def named(game, names, seat=None):
    return f"names {names}\n{game.to_record(seat)}"


def review(*records, **settings):
    return cy.review(*records, **CHEAP | settings)
