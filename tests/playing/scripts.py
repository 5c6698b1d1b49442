"""What to type, worked out on a `Game` in which every seat plays its heaviest tile."""

import re

import cyprus_sim as cy


def whole_match(rules, seed, seat=0):
    """The lines to type, and each hand as it ended."""
    game, lines, hands = cy.Game(rules, seed=seed), [], []
    while True:
        while not game.hand_over:
            move = game.legal_moves()[0]
            lines += [str(move)] * (game.turn == seat)
            game.play(move)
        lines.append("")
        hands.append(game.copy())
        if game.match_over:
            return lines, hands
        game.next_hand()


def first_position(rules, wanted, seat=0):
    """A seed, the lines that lead to a turn of `seat` whose view is `wanted`, and the game there."""
    for seed in range(1000):
        game, lines = cy.Game(rules, seed=seed), []
        while not game.hand_over:
            if game.turn == seat and wanted(game.view()):
                return seed, lines, game
            lines += [str(game.legal_moves()[0])] * (game.turn == seat)
            game.play(game.legal_moves()[0])
    raise AssertionError("no such position")


def tiles_in(text):
    return [cy.Tile(int(a), int(b)) for a, b in re.findall(r"(?<![\w-])(\d)[-│|](\d)(?!\d)", text)]


def flat(text):
    return " ".join(text.split())
