"""From a record to the view of the seat that is to be advised."""

from cyprus_sim._advice.fitting_deals import some_deal_fits
from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import listed
from cyprus_sim._engine import masks, opening, turns
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.notation.records import check_in_set
from cyprus_sim._game.record import Record, RecordStep
from cyprus_sim._game.tiles import Tile, parse_move
from cyprus_sim._hand import one_table, turn_kernels
from cyprus_sim._hand.following import NO_TILE, Follower
from cyprus_sim._hand.recorded_opening import OPENING_RULES
from cyprus_sim._hand.refusals import MUST_PLAY


def view_to_advise(record: Record) -> View:
    """The view of the record's own seat; in a whole record, of the seat to play. It has a move to make."""
    follower = Follower(record) if record.is_whole else SeatFollower(record)
    follower.run()
    with record.at(None):
        if follower.is_over:
            raise InputError(
                f"the hand is over, as {follower.ending()}; for advice, delete the steps from some turn on"
            )
        if isinstance(follower, SeatFollower) and follower.turn != follower.seat:
            raise InputError(follower.awaited())
        if not follower.can_play():
            raise InputError(follower.missing_draw())
    return follower.view()


class SeatFollower(Follower):
    """Follows a record that has only what one seat knows.

    To the engine, any other seat holds every unseen tile when it plays, and none when it draws or passes.
    After each step, some real deal must still fit them all.
    """

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        (self.seat,) = record.dealt
        # While another seat has drawn and not yet gone on: the table as it is if that tile does not fit.
        self._if_no_fit: Tables | None = None

    def awaited(self) -> str:
        """Why the record's own seat has nothing to decide at its end."""
        events = self.view().history
        has_passed = events and events[-1].is_pass and events[-1].seat == self.seat
        own = f"seat {self.seat} has no {listed(events[-1].open)}, and passes; then " if has_passed else ""
        way_out = f"add each step up to your own next turn, as seat {self.seat}"
        return f"{own}it is seat {self.turn}'s turn: {way_out}"

    def can_play(self) -> bool:
        return super().can_play() if self.turn == self.seat else self._may_play(self.tables)

    def missing_draw(self) -> str:
        if self.turn == self.seat:
            return super().missing_draw()
        return (
            f"the record shows that seat {self.turn} has no {listed(self.view().open)}, so it must draw: "
            f'add how many tiles it drew, as in "seat {self.turn} draws 2"'
        )

    def _left_out(self) -> str:
        if self.turn == self.seat:
            return super()._left_out()
        draws = self._would_draw(self.tables) and not self._last_draw_is_made()
        return f"{super()._left_out()}{' or drew' if draws else ', or that it passed'}"

    def _begin(self, steps: list[RecordStep], is_drawn_for: bool) -> None:
        start = steps[:2] if steps and steps[0].kind == "open" else steps[:1]
        named = next((step.seat for step in start if step.seat is not None), None)
        lead = next((parse_move(step.text).tile for step in start if step.kind == "play"), None)
        if lead is not None:
            check_in_set(lead, self.rules)
        seats = range(self.rules.players) if named is None else [named]
        openings = [
            tables for seat in seats if (tables := self._opened_by(seat, lead, is_drawn_for)) is not None
        ]
        if len(openings) > 1:
            other = openings[-1]["turn"][0]
            example = f'"seat {other} plays {lead}"' if lead else f'"seat {self.seat} opens" if you do'
            raise InputError(f"say who opens, as in {example}")
        if not openings:
            who = "nobody can" if named is None else f"seat {named} cannot"
            deed = f"open with {lead}" if lead else "open"
            rule = OPENING_RULES[self.rules.opening]
            raise IllegalMoveError(f"{who} {deed}, given the tiles of seat {self.seat}: {rule}")
        self.tables = openings[0]

    def _opened_by(self, seat: int, lead: Tile | None, is_drawn_for: bool) -> Tables | None:
        """The table before the lead, if some deal lets this seat make it."""
        tables = self.tables.copy()
        own = masks.mask_of(self.record.dealt[self.seat])
        unseen = int(tables["whole_set"][0]) & ~own
        if self.rules.opening == "highest-double" and lead is not None:
            if not lead.is_double:
                return None
            heavier = ~(2 * masks.mask_of([lead]) - 1)
            unseen &= ~(masks.DOUBLES & heavier)
        leads = opening.opening_tiles(one_table.fields_of(tables))
        if is_drawn_for:
            unseen &= ~(leads | masks.mask_of(self.drawn))
        # If the record's own seat is to open, the others hold nothing that could outrank it.
        tables["held"][0, seat] = unseen
        tables["held"][0, self.seat] = own
        if seat == self.seat and not (is_drawn_for or own & leads):
            return None
        one_table.begin_hand(tables, shuffle=False)
        if tables["opener"][0] != seat:
            return None
        if lead is None:
            return tables if self._fits(tables) else None
        return tables if self._may_play(tables, masks.mask_of([lead])) else None

    def _follow(self, step: RecordStep) -> None:
        if step.kind == "pass" and step.seat in (None, self.turn) and self._last_draw_is_made():
            self._take_no_fit()
        else:
            super()._follow(step)

    def _takes(self, step: RecordStep) -> bool:
        has_gone_on = self._last_draw_is_made() and not self.can_play()
        return super()._takes(step) and not has_gone_on

    def _skip(self, step: RecordStep | None) -> bool:
        if self.turn == self.seat:
            return super()._skip(step)
        if self._last_draw_is_made():
            self._take_no_fit()
        elif not self._would_draw(self.tables):
            self._draw_or_pass(self.tables)
        else:
            plays_next = step is not None and (step.kind, step.seat) == ("play", self.turn)
            if self._may_play(self._with_fit()) and not (plays_next and self._is_last_draw()):
                return False
            self._draw(None)
        return True

    def _play(self, text: str) -> None:
        seat = self.turn
        tile = parse_move(text).tile
        if seat != self.seat:
            self._check_tile(tile, "play")
            self.tables["held"][0, seat] = masks.mask_of(self.view(self.seat).unseen)
        before = self.view(self.seat)
        super()._play(text)
        self._if_no_fit = None
        if not self._fits(self.tables):
            why = self._why_not_held(before, seat, tile)
            raise IllegalMoveError(f"seat {seat} cannot play {tile}: {why}")

    def _why_not_held(self, before: View, seat: int, tile: Tile) -> str:
        if lacked := [suit for suit in before.seats[seat].lacks if tile.has(suit)]:
            suits = listed(lacked, "and")
            return f"{MUST_PLAY}, and it did so when {suits} was open; correct the tile, or that step"
        return (
            "no deal gives it that tile and fits the steps so far, since only a player with no fit draws or "
            f"passes, and {OPENING_RULES[self.rules.opening]}"
        )

    def _check_no_fit(self, verb: str) -> None:
        if self.turn == self.seat:
            super()._check_no_fit(verb)
        elif not self.moves:
            raise IllegalMoveError(f"seat {self.turn} cannot {verb}: it opens, so add the tile that it led")
        elif verb == "draw" and self._last_draw_is_made():
            raise IllegalMoveError(
                f"seat {self.turn} cannot draw again: {self._draw_limit()}; "
                "add what it then played, or that it passed"
            )

    def _pass(self) -> None:
        seat = self.turn
        super()._pass()
        self._check_fits(seat, "pass")

    def _draw(self, tile: Tile | None) -> None:
        seat = self.turn
        if seat == self.seat:
            super()._draw(tile)
            if not self._fits(self.tables):
                raise IllegalMoveError(
                    f"seat {seat} cannot draw {tile}: in every deal that fits the steps so far, another seat "
                    "holds it; correct the tile, or an earlier step"
                )
            return
        if tile is not None:
            raise InputError(
                f'drawn tiles are never shown: give how many seat {seat} drew, as in "draws 2, plays {tile}"'
            )
        self._if_no_fit = self._without_fit(self.tables)
        self.tables = self._with_fit()
        self._check_fits(seat, "draw")

    def _draw_or_pass(self, tables: Tables, top: int = NO_TILE) -> None:
        if tables is self.tables:
            self._if_no_fit = None
        super()._draw_or_pass(tables, top)

    def _with_fit(self) -> Tables:
        """A copy, after the seat whose turn it is has drawn a tile that fits."""
        tables = self.tables.copy()
        tables["held"][0, self.turn] = tables["whole_set"][0]
        self._draw_or_pass(tables)
        return tables

    def _last_draw_is_made(self) -> bool:
        """Whether another seat has drawn the last tile that it may, and so now plays it or passes."""
        return self._if_no_fit is not None and bool(self._if_no_fit["turn"][0] != self.turn)

    def _take_no_fit(self) -> None:
        assert self._if_no_fit is not None
        seat = self.turn
        self.tables = self._if_no_fit
        self._if_no_fit = None
        self.is_over = turns.is_blocked(one_table.fields_of(self.tables))
        self._check_fits(seat, "pass")

    def _check_fits(self, seat: int, verb: str) -> None:
        if not self._fits(self.tables):
            raise IllegalMoveError(
                f"seat {seat} cannot {verb}: {MUST_PLAY}, "
                "and it has a fit in every deal that agrees with the steps so far"
            )

    def _fits(self, tables: Tables) -> bool:
        return some_deal_fits(tables, self.seat, masks.mask_of(self.drawn))

    def _may_play(self, tables: Tables, among: int = -1) -> bool:
        """Whether in some deal the seat whose turn it is holds one of these tiles, and may play it."""
        own = int(tables["held"][0, self.seat])
        turn = tables["turn"][0]
        may_hold = own if turn == self.seat else int(tables["whole_set"][0] & ~tables["played"][0]) & ~own
        for tile in masks.tiles_in(may_hold & among & int(tables["fitting"][0])):
            after = tables.copy()
            after["held"][0, turn] |= masks.mask_of([tile])
            turn_kernels.lay(after, masks.top_move(masks.mask_of([tile]), int(tables["open"][0])))
            if self._fits(after):
                return True
        return False
