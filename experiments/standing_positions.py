"""Real positions, written down as they stand."""

import random
from collections.abc import Collection, Iterator

from cyprus_sim import Game, Rules, View
from cyprus_sim._game.notation import lines_of
from cyprus_sim._game.rules import set_size
from cyprus_sim._game.standing_notation import standing_table_of
from cyprus_sim._game.standing_table import StandingTable
from cyprus_sim._hand.layout import layout_of

FACTS = ("table", "boneyard", "lead", "opener", "knocks", "hand")
RULE_SETS = [
    Rules(),
    Rules(players=5),
    Rules("team+scoring"),
    Rules(players=10),
    Rules("star"),
    Rules("double-nine"),
    Rules("block", players=2),
    Rules("block", players=3, draw="until-playable", fives="sum-of-ends"),
    Rules("blind", players=5, arms_first=False, fives="sum-of-ends"),
    Rules(players=6, opening="highest-double", draw=3, reserve=2),
    Rules(players=5, opening="draw-for-double", double_again=True, tally="penalty"),
    Rules(opening="last-winner", double_again=True, hand_size=6, arms=2, double_blank=50),
    Rules("double-nine", opening="draw-for-double", draw="never"),
    Rules("block", double_again=True, hand_size=5, draw="one"),
]


def read_table(text: str) -> StandingTable:
    return standing_table_of(*lines_of(text))


def random_position(rules: Rules, seed: int, plays: int | None = None) -> Game:
    """A game after so many random plays. By default, every turn of every hand is as likely as any other."""
    chance, hand = random.Random(seed), seed % 3
    winner = seed % rules.players if hand and rules.opening == "last-winner" else None
    deal = 0
    while True:
        game = Game(rules, seed=seed, deal=deal, hand=hand, last_winner=winner)
        for _ in range(plays or chance.randrange(1, set_size(rules.top_pip))):
            if not game.hand_over:
                game.play(chance.choice(game.legal_moves()))
        if not game.hand_over:
            return game
        deal += 1


def as_it_stands(game: Game, facts: Collection[str] = FACTS, share: float = 1.0) -> str:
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


def _ends(view: View, has_spinner: bool) -> Iterator[str]:
    for arm in layout_of(view).arms:
        if arm.kind == "crosswise" and view.rules.fives == "sum-of-ends":
            yield f"{arm.shows}-{arm.shows}"
        elif arm.kind != "unstarted" or not has_spinner:
            yield str(arm.shows)
