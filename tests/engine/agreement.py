"""The engine and the oracle, side by side. For a longer run than the tests make:

python -m tests.engine.agreement RULE_SETS [SEED]
"""

import random
import sys
from collections import Counter
from fractions import Fraction

import numpy as np

from cyprus_sim._engine import deciders, masks
from cyprus_sim._engine.table import EVERYTHING, WHOLE_WIN
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import PLAIN_END, UNSTARTED_END, Move
from cyprus_sim._native.lanes.kernels import NONE_FAILED
from cyprus_sim._native.processor import MOST_LANES
from tests import oracle
from tests.engine.batch import IN_PYTHON, Batch, compiled_decider, scattered_choice
from tests.engine.rule_sets import EVERY_OPTION, EVERY_TABLE, name_of, random_rules
from tests.oracle.presets import full_set
from tests.oracle.scoring import total_of

PAIRS = [(tile.low, tile.high) for tile in masks.TILES]


def pairs_in(mask):
    return sorted(pair for place, pair in enumerate(PAIRS) if mask >> place & 1)


def in_order(hand):
    """The oracle's legal moves as `heavy-first` ranks them, each beside the engine's name for it."""
    ranked = sorted(
        hand.legal_moves(), key=lambda m: (m[0] + m[1], max(m[:2]), m[0], m[2] or 0), reverse=True
    )
    named = {}
    for covers, exposes, adds in ranked:
        usual = Move(covers, exposes)
        move = Move(covers, exposes, PLAIN_END if adds else UNSTARTED_END) if usual in named else usual
        named[move] = (covers, exposes, adds)
    assert len(named) == len(ranked)
    return named


def as_oracle_events(history):
    return [
        ("play", e.seat, e.covers, e.exposes) if e.is_play else (e.kind, e.seat, frozenset(e.open))
        for e in history
    ]


def tiles_of(table):
    """Each seat's tiles, and the boneyard in drawing order."""
    held = [pairs_in(mask) for mask in table["held"][: table["players"]].tolist()]
    return held, [PAIRS[place] for place in table["deck"][: table["boneyard"]][::-1].tolist()]


def tiles_as_dealt(table):
    """The same, before any draw for the lead."""
    held, _ = tiles_of(table)
    undealt = len(full_set(int(table["top_pip"]))) - table["players"] * table["hand_size"]
    boneyard = [PAIRS[place] for place in table["deck"][:undealt][::-1].tolist()]
    return [[tile for tile in tiles if tile not in boneyard] for tiles in held], boneyard


def check_position(table, hand):
    held, boneyard = tiles_of(table)
    assert held == [sorted(tiles) for tiles in hand.held]
    assert boneyard == hand.boneyard
    everywhere = [tile for pile in (*held, boneyard, pairs_in(int(table["played"]))) for tile in pile]
    assert sorted(everywhere) == sorted(full_set(hand.rules["top_pip"]))

    seats, done = range(len(held)), Counter(event[:2] for event in hand.events)
    assert table["opener"] == hand.opener
    assert table["size"][: len(held)].tolist() == [len(tiles) for tiles in held]
    assert table["draws"][: len(held)].tolist() == [done["draw", seat] for seat in seats]
    assert table["passes"][: len(held)].tolist() == [done["pass", seat] for seat in seats]
    assert table["fives_scored"][: len(held)].tolist() == hand.fives
    assert table["tiles_played"] == sum(done["play", seat] for seat in seats)


def check_choices(view, hand):
    named = in_order(hand)
    assert view.seat == hand.turn
    assert list(view.moves) == list(named)
    assert len(view.moves) == len(named)
    assert named[view.heaviest_move] == hand.heavy_first()
    assert sorted(view.ends) == hand.ends()
    assert set(view.open) == hand.playable_suits()
    return named


def check_result(table, hand, match):
    players = hand.rules["players"]
    assert hand.over
    assert (table["out"] < 0) == hand.blocked
    assert hand.blocked or not hand.held[table["out"]]
    assert table["pips_left"][:players].tolist() == [total_of(hand.rules, tiles) for tiles in hand.held]
    assert table["points"][:players].tolist() == hand.points
    assert [Fraction(share, WHOLE_WIN) for share in table["wins"][:players].tolist()] == hand.wins
    assert table["score"][:players].tolist() == match.scores
    assert bool(table["match_over"]) == match.over


def choice_of(hand):
    moves = list(in_order(hand).values())
    plays = sum(event[0] == "play" for event in hand.events)
    return moves[scattered_choice(plays, sum(map(sum, hand.held[hand.turn])), len(moves))]


class Comparison:
    """Matches at a batch of tables. The oracle is given each deal and checks the engine at every stop.

    `compiled` says, for each entrant, whether it is a compiled bot. With none, every move is a stop.
    With `in_company`, more tables play along unchecked, so that the engine takes its vector path.
    """

    def __init__(self, case, seed, tables=2, extras=EVERYTHING, compiled=(False,), in_company=False):
        preset, options = case
        self.name = f"{name_of(case)}, seed {seed}, extras {extras}, compiled {compiled}"
        self.rules = oracle.resolve(preset, **options)
        rules = Rules(preset, **options)
        assert {option: getattr(rules, option) for option in self.rules} == self.rules, self.name
        bots = [compiled_decider() if each else IN_PYTHON for each in compiled]
        self.company = list(range(tables, MOST_LANES)) if in_company else []
        self.batch = Batch(rules, tables + len(self.company), seed, extras, bots)
        self.matches = [oracle.Match(self.rules) for _ in range(tables)]
        self.extras, self.compiled, self.chance, self.seen = extras, compiled, random.Random(seed), Counter()

    def run(self, most_hands):
        """Returns counts of what happened."""
        live = list(range(len(self.matches)))
        try:
            while live and self.matches[live[0]].hands < most_hands:
                self._play_hands(live)
                live = [n for n in live if not self.matches[n].over]
        except AssertionError as error:
            error.add_note(f"under {self.name}")
            raise
        return self.seen

    def _play_hands(self, live):
        tables, number = self.batch.tables, self.matches[live[0]].hands
        tables["hand"][live] = number
        self.batch.deal(live + self.company)
        hands = {
            n: oracle.Hand(
                self.rules, *tiles_as_dealt(self.batch.table(n)), number, self.matches[n].last_winner
            )
            for n in live
        }
        waiting = self.batch.advance(live + self.company, have_moved=False)
        while waiting:
            for n in filter(hands.__contains__, waiting):
                self._catch_up(n, hands[n])
                self._choose(n, hands[n])
            unchecked = np.array([n for n in waiting if n not in hands], np.uint32)
            assert deciders.ask(compiled_decider(), tables, unchecked, ()) == NONE_FAILED
            waiting = self.batch.advance(waiting, have_moved=True)
        self.batch.score(live + self.company, in_matches=True)
        for n, hand in hands.items():
            self._catch_up(n, hand)
            self.matches[n].add(hand)
            check_result(self.batch.table(n), hand, self.matches[n])
            if self.extras:
                assert as_oracle_events(view_of(tables, n).history) == hand.events
            self._count(hand, self.matches[n])

    def _catch_up(self, n, hand):
        while not hand.over and self.compiled[hand.turn % len(self.compiled)]:
            hand.play(choice_of(hand))
        check_position(self.batch.table(n), hand)

    def _choose(self, n, hand):
        view = view_of(self.batch.tables, n)
        named = check_choices(view, hand)
        move, before = self.chance.choice(list(named)), hand.fives[hand.turn]
        self.batch.tables["move"][n] = masks.encode(move)
        hand.play(named[move])
        assert view.fives_for(move) == hand.fives[view.seat] - before
        self.seen[f"end {move.end}"] += 1

    def _count(self, hand, match):
        self.seen.update(event[0] for event in hand.events)
        tied = any(0 < share < 1 for share in hand.wins)
        self.seen.update(hands=1, blocks=int(hand.blocked), ties=int(tied), matches=int(match.over))
        self.seen["draws for the lead"] += hand.events[0][0] == "draw"
        self.seen["fives"] += any(hand.fives)


def compare_every_way(case, seed, most_hands=2, tables=1):
    """Move by move from Python; then as tournaments run: compiled with no records, and mixed."""
    seen = Comparison(case, seed, tables).run(most_hands)
    seen += Comparison(case, seed + 1, 2 * tables, extras=0, compiled=(True,), in_company=True).run(
        most_hands
    )
    return seen + Comparison(case, seed + 2, tables, compiled=(True, False, True), in_company=True).run(
        most_hands
    )


def sweep(rule_sets, seed):
    """Whole matches under the fixed cases and then random ones, `rule_sets` in all."""
    chance, seen = random.Random(seed), Counter()
    fixed = chance.sample(EVERY_TABLE + EVERY_OPTION, min(rule_sets // 2, len(EVERY_TABLE + EVERY_OPTION)))
    for case in fixed + [random_rules(chance) for _ in range(rule_sets - len(fixed))]:
        seen += compare_every_way(case, chance.randrange(2**62), most_hands=30)
    return seen


if __name__ == "__main__":
    counts = sweep(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
    print("Agreed on", ", ".join(f"{kind}: {count:,}" for kind, count in sorted(counts.items())))
