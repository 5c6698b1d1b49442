"""Real positions, written down as they stand."""

import random

from cyprus_sim import Game, Rules
from cyprus_sim._game.notation import lines_of
from cyprus_sim._game.standing_notation import standing_table_of
from cyprus_sim._hand.layout import layout_of

FACTS = ("table", "boneyard", "lead", "opener", "knocks", "hand")


def read_table(text):
    return standing_table_of(*lines_of(text))


def random_position(rules: Rules, seed: int, plays=None) -> Game:
    """A game after so many random plays, or else at a random one of its turns."""
    chance = random.Random(seed)
    hand = seed % 3
    later = {"last_winner": seed % rules.players} if hand and rules.opening == "last-winner" else {}
    game, moves = Game(rules, seed=seed, hand=hand, **later), []
    while not game.hand_over:
        moves.append(chance.choice(game.legal_moves()))
        game.play(moves[-1])
    game = Game(rules, seed=seed, hand=hand, **later)
    for move in moves[: min(plays or chance.randrange(1, max(len(moves), 2)), len(moves) - 1)]:
        game.play(move)
    return game


def as_it_stands(game: Game, facts=FACTS, share=1.0) -> str:
    """What the seat to play sees, with these facts, and this share of the tiles on the table."""
    view, rules = game.view(), game.rules
    plays = [event.move.tile for event in view.history if event.is_play]
    lines = [f"rules {rules}", f"seat {view.seat} holds {' '.join(map(str, view.held))}"]
    lines += [f"seat {seat.number} has {seat.size} tiles" for seat in view.seats if seat.number != view.seat]
    lines.append(f"ends {' '.join(_ends(view, 'lead' in facts)) or 'none'}")
    if "table" in facts:
        lines.append(f"table {' '.join(map(str, sorted(plays, key=str)[: round(share * len(plays))]))}")
    if "boneyard" in facts:
        lines.append(f"boneyard {view.boneyard_size}")
    if "lead" in facts and plays[0].is_double:
        lines.append(f"spinner {plays[0]}")
    if "opener" in facts:
        lines.append(f"seat {view.opener} opened" + (f" with {plays[0]}" if "lead" in facts else ""))
    if "hand" in facts or (game.hand and rules.opening == "last-winner"):
        lines.append(f"hand {game.hand}")
        lines += [line for line in game.to_record().splitlines() if line.startswith(("last", "first"))]
    if "knocks" in facts:
        stuck = [event for event in view.history if not event.is_play and event.open]
        told = (f"seat {event.seat} knocked on {' '.join(map(str, event.open))}" for event in stuck)
        lines += dict.fromkeys(told)
    return "\n".join(lines) + "\n"


def _ends(view, has_spinner):
    for arm in layout_of(view).arms:
        if arm.kind == "crosswise" and view.rules.fives == "sum-of-ends":
            yield f"{arm.shows}-{arm.shows}"
        elif arm.kind != "unstarted" or not has_spinner:
            yield str(arm.shows)
