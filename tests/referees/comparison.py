"""One deal and the same random moves, on our `Game` and on an outside program."""

import random
from collections import Counter

import cyprus_sim as cy
from tests.referees.programs import TILES


class DisagreementError(Exception):
    """The first fact on which the two sides differ, and the position."""


def compare(program, deals, seed=0, **options):
    """Counts what was compared. `options` change our rules alone."""
    rules, seen = cy.Rules("block", players=program.players, **options), Counter()
    for deal in range(deals):
        seen.update(_compare_deal(program, rules, seed, deal))
    return seen


def _compare_deal(program, rules, seed, deal):
    chance = random.Random(f"{seed} {deal}")
    tiles = chance.sample(TILES, len(TILES))
    held = [tiles[7 * seat : 7 * seat + 7] for seat in range(program.players)]
    opener = chance.choice(program.openers)
    ours, theirs = cy.Game(rules, seed=seed, deal=deal, hand=opener, held=held), program(held, opener)

    def agree(fact, here, there):
        if here != there:
            raise DisagreementError(f"{fact}: {here} here, and {there} in {program.name}\n{ours}")

    played = 0
    while True:
        agree("tiles left", [sorted(map(_halves, tiles)) for tiles in ours.held], theirs.held())
        agree("end of the hand", ours.hand_over, theirs.turn() is None)
        agree("turn", ours.turn, theirs.turn())
        if ours.hand_over:
            break
        here = [((_halves(move.tile), move.covers if played else None), move) for move in ours.legal_moves()]
        there = theirs.moves()
        # Lists, not sets: a move offered twice would change what random play means.
        names = sorted(name for name, _ in here)
        agree("legal moves", names, sorted(name for name, _ in there))
        name = chance.choice(names)
        ours.play(dict(here)[name])
        theirs.play(dict(there)[name])
        played += 1

    agree("block", ours.blocked, theirs.blocked())
    points = theirs.points()
    if points is not None:
        agree("points", list(ours.points), points)
    return {"deals": 1, "moves": played, "blocks": int(ours.blocked), "scored": int(points is not None)}


def _halves(tile):
    return tile.low, tile.high
