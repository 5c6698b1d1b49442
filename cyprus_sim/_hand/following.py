"""A record's steps, put to the engine one at a time. Here every hand is seen."""

from collections.abc import Sequence

from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.words import listed, plural
from cyprus_sim._engine import chance, masks, opening, scoring
from cyprus_sim._engine.table import Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.notation.records import check_in_set
from cyprus_sim._game.notation.steps import read_draws
from cyprus_sim._game.record import Record, RecordStep
from cyprus_sim._game.rules import Rules, most_draws, undealt_tiles
from cyprus_sim._game.tiles import Move, Tile, parse_move, tile_set
from cyprus_sim._hand import one_table, turn_kernels
from cyprus_sim._hand.recorded_opening import (
    OPENING_RULES,
    Draws,
    drawer,
    hand_and_last_winner,
    split_off_draws,
)
from cyprus_sim._hand.refusals import MUST_PLAY
from cyprus_sim._hand.typed_moves import legal_move

NO_TILE = len(masks.TILES)  # a place in the deck that fits nowhere


def deal_and_moves(record: Record) -> tuple[list[list[Tile]], list[Tile], list[Move]]:
    """A whole record's hands and boneyard as dealt, and its moves. The seed orders tiles that nobody saw."""
    with record.at(None):
        if not record.is_whole:
            raise InputError(
                "replaying a hand needs every seat's tiles, and the record has only "
                f"seat {min(record.dealt)}'s: add the others, or give it to advise"
            )
    follower = Follower(record)
    follower.run()
    with record.at(record.last_line):
        if not (follower.is_over or follower.can_play()):
            raise InputError(follower.missing_draw())
    held = [record.dealt[seat] for seat in range(record.rules.players)]
    if record.boneyard is not None:
        return held, record.boneyard, follower.moves
    seen = {tile for tiles in (*held, follower.drawn) for tile in tiles}
    rest = [tile for tile in tile_set(record.rules.top_pip) if tile not in seen]
    chance.shuffle(rest, len(rest), chance.stream_key(record.seed, chance.DEALING, record.deal, record.hand))
    return held, follower.drawn + rest[::-1], follower.moves


def check_scores(rules: Rules, hand: int, scores: Sequence[int]) -> None:
    """Refuses scores with which that hand would not be played."""
    before = one_table.new_table(rules, hand=hand - 1)
    before["score"][0, : rules.players] = scores
    if scoring.ends_match(one_table.fields_of(before)):
        ending = "target" if rules.target else "rounds"
        raise InputError(
            f"with these scores the match was over before this hand: change them, or raise {ending}"
        )


class Follower:
    """Follows a record to its end, and makes the draws and passes that it leaves out but cannot avoid."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.rules = record.rules
        with record.at(None):
            hand, last_winner = hand_and_last_winner(record)
        self.tables = one_table.new_table(self.rules, hand=hand, winner=last_winner or 0)
        self.tables["score"][0, : self.rules.players] = record.scores
        self.moves: list[Move] = []
        self.drawn: list[Tile] = []  # those that are seen
        self.is_over = False
        self._passed_on_drawing: int | None = None  # the engine made that seat's pass; the record may follow

    def run(self) -> None:
        record = self.record
        with record.at(record.scores_line):
            check_scores(self.rules, int(self.tables["hand"][0]), record.scores)
        with record.at(record.steps[0].line if record.steps else record.dealt_line):
            draws, steps = split_off_draws(record)
            self._stack_boneyard(draws)
            self._begin(steps, is_drawn_for=bool(draws))
        for step in steps:
            with record.at(step.line):
                self._follow(step)
        while not self.is_over and not self.can_play() and self._skip(None):
            pass

    @property
    def turn(self) -> int:
        return int(self.tables["turn"][0])

    def view(self, seat: int | None = None) -> View:
        return view_of(self.tables, 0, seat)

    def can_play(self) -> bool:
        """Whether the seat whose turn it is may hold a fit."""
        return bool(self.view().moves)

    def missing_draw(self) -> str:
        """What to add for a seat that must draw."""
        return (
            f"seat {self.turn} has no {listed(self.view().open)}, and must draw: "
            f'add the tiles drawn, with no commas, as in "seat {self.turn} draws 0-1 3-5"'
        )

    def _stack_boneyard(self, draws: Draws) -> None:
        """Puts the tiles that are drawn before the lead where the engine will find them."""
        boneyard = self.tables["deck"][0, : undealt_tiles(self.rules)][::-1]
        for number, tile in enumerate(draws):
            boneyard[number] = NO_TILE if tile is None else masks.place_of(tile)
            if tile is not None and drawer(self.record, number) in self.record.dealt:
                self.drawn.append(tile)

    def _begin(self, steps: list[RecordStep], is_drawn_for: bool) -> None:
        held = [masks.mask_of(tiles) for _, tiles in sorted(self.record.dealt.items())]
        if not (is_drawn_for or sum(held) & opening.opening_tiles(one_table.fields_of(self.tables))):
            raise InputError(f"nobody can open this deal: {OPENING_RULES[self.rules.opening]}")
        self.tables["held"][0, : len(held)] = held
        one_table.begin_hand(self.tables, shuffle=False)

    def _follow(self, step: RecordStep) -> None:
        passed = self._passed_on_drawing
        self._passed_on_drawing = None
        if step.kind == "pass" and passed is not None and step.seat in (None, passed):
            return
        if not self.moves and step.seat not in (None, self.turn):
            rule = OPENING_RULES[self.rules.opening]
            raise IllegalMoveError(f"seat {step.seat} cannot open: {rule}, so seat {self.turn} does")
        if step.kind == "open":
            if self.moves:
                raise InputError("the hand is already opened; a record holds one hand")
            return
        while not self.is_over and not self._takes(step):
            if self.can_play():
                raise InputError(f"it is seat {self.turn}'s turn, not seat {step.seat}'s: {self._left_out()}")
            if not self._skip(step):
                raise InputError(self.missing_draw())
        self._passed_on_drawing = None
        if self.is_over:
            raise InputError(f"the hand is over before this, as {self.ending()}; a record holds one hand")
        if step.kind == "play":
            self._play(step.text)
        elif step.kind == "pass":
            self._pass()
        else:
            self._draws(read_draws(step.text, self.turn in self.record.dealt))

    def _takes(self, step: RecordStep) -> bool:
        """Whether the step falls to the seat whose turn it is."""
        return step.seat in (None, self.turn) and (step.kind != "play" or self.can_play())

    def _left_out(self) -> str:
        return f"correct the seat, or add what seat {self.turn} played"

    def ending(self) -> str:
        out = [seat.number for seat in self.view().seats if seat.size == 0]
        return f"seat {out[0]} went out" if out else "nobody can play or draw"

    def _skip(self, step: RecordStep | None) -> bool:
        """Makes the step of a seat with no fit, if it is certain. `step` is what the record says next."""
        if not self._would_draw(self.tables):
            self._draw_or_pass(self.tables)
        elif self.record.boneyard is not None:
            self._draw(None)
        elif step and (step.kind, step.seat) == ("play", self.turn) and self._is_last_draw():
            self._draw(parse_move(step.text).tile)
        else:
            return False
        return True

    def _play(self, text: str) -> None:
        seat = self.turn
        self._check_tile(parse_move(text).tile, "play")
        self.moves.append(legal_move(self.view(), text))
        turn_kernels.lay(self.tables, masks.encode(self.moves[-1]))
        self.is_over = bool(self.tables["size"][0, seat] == 0)

    def _check_tile(self, tile: Tile, verb: str) -> None:
        """Refuses a tile that is known to be elsewhere."""
        check_in_set(tile, self.rules)
        holder = next((seat for seat in self.record.dealt if tile in self.view(seat).held), None)
        if tile in self.view().played:
            place = "already on the table, and a set has one of each tile"
        elif holder is not None and (holder, verb) != (self.turn, "play"):
            place = f"in seat {holder}'s hand; correct the tile, or add any step that is left out"
        else:
            return
        raise IllegalMoveError(f"seat {self.turn} cannot {verb} {tile}: it is {place}")

    def _check_no_fit(self, verb: str) -> None:
        if moves := list(self.view().moves):
            fits = listed(dict.fromkeys(move.tile for move in moves), "and")
            raise IllegalMoveError(f"seat {self.turn} cannot {verb}: {MUST_PLAY}, and it holds {fits}")

    def _pass(self) -> None:
        self._check_no_fit("pass")
        if self._would_draw(self.tables):
            raise IllegalMoveError(
                f"seat {self.turn} cannot pass: a player with no fit must draw, and the boneyard has "
                f"{plural(self.view().boneyard_size, 'tile')}; add what it drew"
            )
        self._draw_or_pass(self.tables)

    def _draws(self, tiles: list[Tile | None]) -> None:
        seat = self.turn
        for done, tile in enumerate(tiles):
            if self.turn != seat:
                raise IllegalMoveError(f"seat {seat} cannot draw again: {self._draw_limit()}")
            self._check_no_fit("draw")
            if not self._would_draw(self.tables):
                what = f" {len(tiles)} tiles: after {done}," if done else ":"
                raise IllegalMoveError(f"seat {seat} cannot draw{what} {self._why_no_draw()}")
            self._draw(tile)

    def _draw_limit(self) -> str:
        most = most_draws(self.rules)
        return f"these rules allow {'one draw' if most == 1 else f'{most} draws'} a turn"

    def _why_no_draw(self) -> str:
        left = self.view().boneyard_size
        if left and self.rules.draw == "never":
            return "nobody draws under these rules"
        return f"the rules keep {plural(left, 'tile')} in the boneyard" if left else "the boneyard is empty"

    def _draw(self, tile: Tile | None) -> None:
        seat = self.turn
        if self.record.boneyard is not None:
            top = self.record.boneyard[len(self.drawn)]
            if tile not in (None, top):
                raise IllegalMoveError(f"seat {seat} cannot draw {tile}: the boneyard's next tile is {top}")
            tile = top
        if tile is None:
            raise InputError(self.missing_draw())
        self._check_tile(tile, "draw")
        self.drawn.append(tile)
        self._draw_or_pass(self.tables, masks.place_of(tile))
        self._passed_on_drawing = seat if self.turn != seat else None

    def _draw_or_pass(self, tables: Tables, top: int = NO_TILE) -> None:
        """Has the engine draw the tile at place `top`, or pass, as the rules say."""
        seat = self.turn
        tables["deck"] = top
        is_blocked = turn_kernels.draw_or_pass(tables)
        if tables is self.tables:
            self.is_over = is_blocked and self.turn != seat  # the last tile drawn may still be played

    def _without_fit(self, tables: Tables) -> Tables:
        """A copy, after one step by a seat that has no fit and draws none."""
        after = tables.copy()
        after["held"][0, after["turn"][0]] = 0
        self._draw_or_pass(after)
        return after

    def _would_draw(self, tables: Tables) -> bool:
        return bool(self._without_fit(tables)["boneyard"][0] < tables["boneyard"][0])

    def _is_last_draw(self) -> bool:
        """Whether the seat's next draw is the last that it may make in this turn."""
        after = self._without_fit(self.tables)
        return bool(after["turn"][0] != self.turn) or not self._would_draw(after)
