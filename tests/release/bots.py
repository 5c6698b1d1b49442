"""Bots as users write them. They made the samples, so none may change."""

import math

import numpy as np

import cyprus_sim as cy

# A later release may have more.
FEATURES = """
    pips end_tracking draw_counting keep_arm least_flexible is_double scarce_double waiting_doubles
    suits_held suit_supply stranded_tiles ends_matched late_ends_matched held_fitting can_follow
    follow_chance late_follow_chance last_tiles_chain held_exposed held_covered held_led controls_exposed
    unseen_exposed unseen_covered unseen_fitting next_can_match second_can_match third_can_match
    next_threat leader_threat pips_under_threat block_edge pips_when_ahead fives fives_set_up fives_offered
    partner_can_match partner_shown partner_lacks
""".split()  # noqa: SIM905
WEIGHTS = {name: (-1) ** place * (place % 7 + 1) / 8 for place, name in enumerate(FEATURES)}
all_features = cy.bot({"name": "all-features", "weights": WEIGHTS})

SUIT_WORTH = np.array([0.5, 3.0, -1.0, 2.25, 0.0, 4.5, -2.0, 1.0, 0.75, 3.5])
LUCKY = cy.Tile(2, 5)


@cy.strategy
def looper(view, move, caution=1.5):
    """Scores with ifs, a global array, and loops over ends, suits, tiles and seats."""
    score = SUIT_WORTH[move.exposes] + 0.25 * move.end
    kept = view.held_after(move)
    for suit in view.ends_after(move):
        if suit in kept.suits:
            score += 2
        elif suit == view.spinner:
            score -= 1
    for suit in view.open_after(move):
        score -= 0.125 * len(view.unseen.suit(suit))
    for tile in kept.doubles:
        score -= tile.high / 3
    for seat in view.seats:
        if seat.number == view.seat:
            continue
        if seat.number == view.partner:
            score += move.exposes in seat.suits_played
        elif seat.size <= 2:
            score -= caution * seat.chance_to_match(view.open_after(move))
        elif move.exposes in seat.lacks:
            score += 1 + seat.draws - seat.passes
    if move.tile == LUCKY:
        return score + 5
    return score + view.fives_for(move)


@cy.strategy
def historian(view, move):
    """Scores with the history, beliefs, generator expressions and chance."""
    score = 3 * view.random()
    for event in view.history:
        if event.is_play and event.seat != view.seat:
            score += 0.5 * (event.exposes == move.exposes)
        elif event.is_draw or event.is_pass:
            score += 0.25 * (move.exposes in event.open)
    last = view.last_play(view.previous_seat)
    if last.exists and last.covers == move.covers:
        score -= 2
    score += sum(tile.pips for tile in view.held_after(move) if tile.has(move.exposes)) / 7
    score += any(tile.is_double for tile in view.unseen.suit(move.exposes))
    score -= all(suit != move.covers for suit in view.ends_after(move))
    score -= math.sqrt(len(view.seats[view.next_seat].may_hold.suit(move.exposes)))
    is_behind = max(seat.score for seat in view.seats) > view.seats[view.seat].score
    return score + is_behind * move.pips / (1 + view.hand + view.boneyard_size)


@cy.strategy
def picker(view):
    """Picks with a loop over the moves, and draws a varying count of random numbers."""
    if view.random() < 0.2:
        return view.moves[-1]
    if view.seat == view.opener and len(view.played) < 3:
        return min(view.moves, key=lambda move: move.exposes)
    best, most = view.heaviest_move, -1.0
    for move in view.moves:
        worth = view.ends.count(move.covers) + len(view.held.suit(move.exposes)) + view.random()
        if worth > most:
            best, most = move, worth
    return best


@cy.strategy
def with_list(view):
    """Picks from a list that it makes."""
    light = [move for move in view.moves if move.pips <= 7]
    return light[len(light) // 2] if len(light) > 0 else view.heaviest_move


class Taste:
    def of(self, move):
        return (3 * move.covers + move.exposes) % 5


@cy.strategy
def plain_python(view, move):
    """Uses a class, so it cannot be compiled."""
    return (
        Taste().of(move) + view.random() - view.seats[view.next_seat].chance_to_match(view.open_after(move))
    )


class Persistent:
    """A batch bot with memory: it likes the suits that it has exposed in this match, and most the last."""

    def __init__(self, liking=4):
        self.liking, self.last, self.counts = liking, None, None

    def choose(self, views):
        if self.last is None:
            self.last, self.counts = np.full(views.tables, -1), np.zeros((views.tables, 10), int)
        self.last[views.table[views.new_hand]] = -1
        self.counts[views.table[views.new_match]] = 0
        exposes = views.actions.exposes
        again = exposes == self.last[views.table, None]
        habit = self.counts[views.table][:, exposes] % 3
        chosen = views.best(views.actions.pips + self.liking * again + habit + 2 * views.random()[:, None])
        self.last[views.table] = exposes[chosen]
        self.counts[views.table, exposes[chosen]] += 1
        return chosen
