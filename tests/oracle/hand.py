"""Rules 2 to 6: one hand, from the lead to its end.

A tile in a hand or the boneyard is (low, high). An arm is a list of tiles from the centre outwards, each
turned to read (inner half, outer half); an unstarted arm is an empty list.

A move is (covers, exposes, adds): the suit covered, the suit left showing and, under sum-of-ends only, what
the covered end was adding to the sum (otherwise None). A lead is (high, low, None).
"""

from .opening import clockwise_from, doubles, find_opener, is_double, needs_redeal, top_double
from .scoring import score_hand, sides, total_of, winning_seats


def tile_of(move):
    covers, exposes, _ = move
    return (min(covers, exposes), max(covers, exposes))


def adds_to_sum(arm):
    """What an arm's end counts: its suit, twice that for a crosswise double, nothing if unstarted."""
    if not arm:
        return 0
    inner, outer = arm[-1]
    return inner + outer if inner == outer else outer


class Hand:
    """One hand. Draws and passes are automatic: until it is over, the seat at `turn` has a legal move.

    `held` lists each seat's tiles, `boneyard` is drawn from the front, and `number` is the hand's number in
    its match, from 0. Both lists are copied. `last_winner` is the match's, and None in its first hand.
    """

    def __init__(self, rules, held, boneyard, number=0, last_winner=None):
        if needs_redeal(rules, held, boneyard):
            raise ValueError("nobody can open: deal again")
        self.rules = rules
        self.held = [list(tiles) for tiles in held]
        self.boneyard = list(boneyard)
        self.lead = None
        self.arms = []
        self.events = []
        self.fives = [0] * rules["players"]
        self.over = False
        self.blocked = False
        self.points = None
        self.wins = None
        self.winner = None
        if rules["opening"] == "draw-for-double":
            self.draw_for_double(first_seat=number % rules["players"])
        self.opener = find_opener(rules, self.held, number, last_winner)
        self.turn = self.opener

    def draw_for_double(self, first_seat):
        """The seats draw in turn until the top double is out. These draws deny no suit."""
        seat = first_seat
        while top_double(self.rules) in self.boneyard:
            self.held[seat].append(self.boneyard.pop(0))
            self.events.append(("draw", seat, frozenset()))
            seat = (seat + 1) % self.rules["players"]

    # The layout

    def shows(self, arm):
        """The suit at an arm's end. An unstarted arm shows the spinner's."""
        return arm[-1][1] if arm else self.lead[0]

    def ends(self):
        return sorted(self.shows(arm) for arm in self.arms)

    def open_arms(self):
        """The arms that may take a tile now, unstarted ones first. Rule 3."""
        unstarted = [arm for arm in self.arms if not arm]
        started = [arm for arm in self.arms if arm]
        if unstarted and self.rules["arms_first"]:
            return unstarted
        return unstarted + started

    def playable_suits(self):
        return frozenset(self.shows(arm) for arm in self.open_arms())

    # Choosing a move

    def legal_moves(self):
        if self.over:
            return set()
        tiles = self.held[self.turn]
        if self.lead is None:
            return {(high, low, None) for low, high in self.legal_leads(tiles)}
        return {self.move_for(tile, arm) for arm in self.open_arms() for tile in self.fitting(tiles, arm)}

    def legal_leads(self, tiles):
        if self.rules["opening"] == "any-tile":
            return tiles
        if self.rules["opening"] in ("highest-double", "top-double", "draw-for-double"):
            return [max(doubles(tiles))]
        return doubles(tiles)

    def fitting(self, tiles, arm):
        return [tile for tile in tiles if self.shows(arm) in tile]

    def move_for(self, tile, arm):
        """The move that lays `tile` on `arm`, which it fits."""
        low, high = tile
        covers = self.shows(arm)
        exposes = high if covers == low else low
        adds = adds_to_sum(arm) if self.rules["fives"] == "sum-of-ends" else None
        return (covers, exposes, adds)

    def heavy_first(self):
        """Most pips, then the higher half, then the higher end covered, then the end that adds most."""

        def preference(move):
            covers, exposes, adds = move
            return (covers + exposes, max(covers, exposes), covers, adds or 0)

        return max(self.legal_moves(), key=preference)

    # Playing it

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move} is not a legal move")
        covers, exposes, _ = move
        seat, tile = self.turn, tile_of(move)
        is_lead = self.lead is None

        self.held[seat].remove(tile)
        self.events.append(("play", seat, covers, exposes))
        if is_lead:
            self.lay_lead(tile)
            ends_made = [sum(tile)] if is_double(tile) else list(tile)
        else:
            arm = next(
                arm
                for arm in self.open_arms()
                if self.shows(arm) == covers and self.move_for(tile, arm) == move
            )
            arm.append((covers, exposes))
            ends_made = [adds_to_sum(arm)]
        self.fives[seat] += self.fives_scored(ends_made)

        if not self.held[seat]:
            self.finish(out=seat)
        elif self.rules["double_again"] and is_double(tile) and not is_lead:
            self.find_next_mover(seat)
        else:
            self.find_next_mover((seat + 1) % self.rules["players"])

    def lay_lead(self, tile):
        low, high = self.lead = tile
        if is_double(tile):
            self.arms = [[] for _ in range(self.rules["arms"])]
        else:
            # No spinner: the one tile is the plain end of both arms, seen from either side.
            self.arms = [[(low, high)], [(high, low)]]

    def fives_scored(self, ends_made):
        """What the tile just laid scores at once. `ends_made` is what each end it made counts."""
        if self.rules["fives"] == "single-end":
            return sum(end for end in ends_made if end % 5 == 0)
        if self.rules["fives"] == "sum-of-ends":
            lone_spinner = not any(self.arms)
            total = sum(self.lead) if lone_spinner else sum(adds_to_sum(arm) for arm in self.arms)
            return total if total % 5 == 0 else 0
        return 0

    # Drawing, passing and the end

    def may_draw(self):
        return self.rules["draw"] != "never" and len(self.boneyard) > self.rules["reserve"]

    def has_drawn_enough(self, drawn):
        """Whether `drawn` tiles are all that one turn allows."""
        if self.rules["draw"] == "one":
            return drawn == 1
        return drawn == self.rules["draw"]

    def find_next_mover(self, seat):
        """Rules 5 and 6: draw and pass clockwise from `seat` until somebody can play or it is a block."""
        passes = 0
        while passes < self.rules["players"] or self.may_draw():
            self.turn = seat
            drawn = 0
            while not self.legal_moves() and self.may_draw() and not self.has_drawn_enough(drawn):
                self.held[self.turn].append(self.boneyard.pop(0))
                self.events.append(("draw", self.turn, self.playable_suits()))
                drawn += 1
            if self.legal_moves():
                return
            self.events.append(("pass", self.turn, self.playable_suits()))
            passes += 1
            seat = (seat + 1) % self.rules["players"]
        self.finish(out=None)

    def finish(self, out):
        self.over = True
        self.blocked = out is None
        totals = [total_of(self.rules, tiles) for tiles in self.held]
        self.points, self.wins = score_hand(self.rules, totals, self.opener, sum(self.lead), out)
        for side in sides(self.rules):
            pooled_fives = sum(self.fives[seat] for seat in side)
            for seat in side:
                self.points[seat] += pooled_fives
        winners = winning_seats(self.rules, totals, self.opener, sum(self.lead), out)
        self.winner = next(seat for seat in clockwise_from(self.rules, self.opener) if seat in winners)
