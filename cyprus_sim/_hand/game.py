"""`Game`: one table of the engine, to step through by hand."""

from collections.abc import Iterable
from typing import Any, Self

from cyprus_sim._base import limits
from cyprus_sim._base.errors import IllegalMoveError, InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.words import seed_or_fresh, whole_number
from cyprus_sim._engine import masks, scoring
from cyprus_sim._engine.view.events import Event
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._engine.view.view import View
from cyprus_sim._game.notation.records import read_record
from cyprus_sim._game.record import LAST_HAND, Record, move_text
from cyprus_sim._game.rules import Rules, sides
from cyprus_sim._game.rules_file import RulesLike, resolve_rules
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand import diagram, ending, one_table
from cyprus_sim._hand.block import block_totals
from cyprus_sim._hand.following import deal_and_moves
from cyprus_sim._hand.given_deal import GivenTiles, place_deal, read_held
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._hand.position import Position
from cyprus_sim._hand.record_text import record_text
from cyprus_sim._hand.recorded_opening import hand_and_last_winner
from cyprus_sim._hand.typed_moves import legal_move


class Game:
    """A match at one table, with every tile in sight. Draws and passes happen by themselves.

    `rules` is a `Rules`, a preset's name or the path of a rules file. With a `seed`, the tiles are those
    that a tournament with that seed deals as hand `hand` of deal `deal`, both counted from 0.

    Or give each seat's tiles as `held`, such as `["6-6 3-5", ...]`, and the `boneyard` in drawing order.
    Without a boneyard, the seed shuffles the rest. It also deals any later hands.

    Under `opening="last-winner"`, a hand after the first needs the seat of the `last_winner`.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        deal: int = 0,
        hand: int = 0,
        held: Iterable[GivenTiles] | None = None,
        boneyard: GivenTiles | None = None,
        last_winner: int | None = None,
    ) -> None:
        if held is None and boneyard is not None:
            raise InputError("a boneyard alone is no deal: also give each seat's tiles as held")
        tiles = None if held is None else read_held(held)
        if tiles and players is None and not isinstance(rules, Rules):
            players = len(tiles)
        self._rules = resolve_rules(rules, players)
        self._tables = one_table.new_table(
            self._rules,
            seed=seed_or_fresh(seed),
            deal=whole_number("deal", deal, 0, limits.HANDS),
            hand=whole_number("hand", hand, 0, LAST_HAND),
        )
        self._set_last_winner(last_winner)
        if tiles is not None:
            place_deal(self._tables, self._rules, tiles, boneyard)
        one_table.begin_hand(self._tables, shuffle=tiles is None)

    def _set_last_winner(self, seat: int | None) -> None:
        is_needed = self._rules.opening == "last-winner" and self.hand > 0
        if is_needed and seat is None:
            raise InputError(
                f"under opening=last-winner, hand {self.hand} depends on who won the hand before: "
                "give that seat as last_winner"
            )
        if seat is not None and not is_needed:
            raise InputError(
                "last_winner matters only under opening=last-winner, and from hand 1 on: leave it out"
            )
        self._tables["winner"] = whole_number("last_winner", seat or 0, 0, self._rules.players - 1)

    @classmethod
    def from_record(cls, record: FilePath) -> Self:
        """The game at the end of a whole record, given as its text or its file's path."""
        game, moves = cls._as_dealt(read_record(record))
        for move in moves:
            game.play(move)
        return game

    @classmethod
    def _as_dealt(cls, read: Record) -> tuple[Self, list[Move]]:
        """The game before a whole record's lead, and the record's moves."""
        held, boneyard, moves = deal_and_moves(read)
        hand, winner = hand_and_last_winner(read)
        game = cls(
            read.rules,
            seed=read.seed,
            deal=read.deal,
            hand=hand,
            held=held,
            boneyard=boneyard,
            last_winner=winner,
        )
        game._tables["score"][0, : len(held)] = read.scores
        return game, moves

    def to_record(self, seat: int | None = None) -> str:
        """This hand so far as text: with every tile, or with only what `seat` knows."""
        return record_text(self._rules, self._tables, self._seat(seat), with_seed=seat is None)

    def to_svg(self, seat: int | None = None) -> str:
        """A picture of the position: with every tile, or with only what `seat` sees."""
        seat = self._seat(seat)
        which = f"seed {self.seed}, deal {self.deal}" if seat is None else f"as seat {seat} sees it"
        state = self._outcome(seat) if self.hand_over else f"{self._whose_turn()}."
        caption = " ".join([*diagram.since_last_play(self.view()), state])
        return self._position().to_svg(seat, f"{self._rules}; {which}, hand {self.hand}", caption)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @property
    def rules(self) -> Rules:
        """The rules in play."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed given, or else the one picked."""
        return self._field("seed")

    @property
    def deal(self) -> int:
        """The deal's number under that seed, from 0."""
        return self._field("deal")

    @property
    def hand(self) -> int:
        """This hand's number in the match, from 0."""
        return self._field("hand")

    @property
    def turn(self) -> int | None:
        """The seat to play, which has a legal move; `None` once the hand is over."""
        return None if self.hand_over else self._field("turn")

    @property
    def opener(self) -> int:
        """The seat that opens this hand."""
        return self._field("opener")

    @property
    def held(self) -> tuple[tuple[Tile, ...], ...]:
        """Each seat's tiles, heaviest first."""
        return tuple(tuple(masks.tiles_in(mask)) for mask in self._by_seat("held"))

    @property
    def boneyard(self) -> tuple[Tile, ...]:
        """The tiles face down, in the order that they would be drawn."""
        places = self._tables["deck"][0, : self._field("boneyard")]
        return tuple(masks.TILES[place] for place in places[::-1])

    @property
    def history(self) -> tuple[Event, ...]:
        """This hand's plays, draws and passes, oldest first."""
        return tuple(self.view().history)

    @property
    def hand_over(self) -> bool:
        """Whether someone has gone out, or the hand is blocked."""
        return bool(self._field("hand_over"))

    @property
    def blocked(self) -> bool:
        """Whether the hand has ended with nobody able to play."""
        return self.hand_over and self._field("out") < 0

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won this hand, partners included; none until it is over."""
        return tuple(seat for seat, share in enumerate(self._by_seat("wins")) if share and self.hand_over)

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points in this hand so far, fives included. Partners show their pair's."""
        return self._by_seat("points")

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score in the match, this hand's points included. Partners show their pair's."""
        return self._by_seat("score")

    @property
    def match_over(self) -> bool:
        """Whether the hand just ended was the last."""
        return bool(self._field("match_over"))

    @property
    def match_winners(self) -> tuple[int, ...]:
        """The seat or pair that won the match; none until it is over."""
        if not self.match_over:
            return ()
        best = scoring.best_score(one_table.fields_of(self._tables))
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    def legal_moves(self) -> list[Move]:
        """The distinct moves of the seat to play, that of `heavy-first` first; none once the hand is over."""
        return list(self.view().moves)

    def play(self, move: Move | Tile | str) -> None:
        """Plays a move such as `"3-5"` or, where that tile fits in two places, `"3-5 on 3"`.

        An illegal move raises `IllegalMoveError`, and leaves the game as it was.
        """
        if self.hand_over:
            ended = "match is over; start a new Game" if self.match_over else "hand is over; call next_hand()"
            raise IllegalMoveError(f"cannot play: the {ended}")
        one_table.play_move(self._tables, legal_move(self.view(), move))

    def view(self, seat: int | None = None) -> View:
        """What a bot in that seat would be shown now; by default, the seat to play."""
        return view_of(self._tables, 0, self._seat(seat))

    def next_hand(self) -> None:
        """Deals the match's next hand from the seed. The scores carry over."""
        if not self.hand_over:
            raise InputError(f"the hand is not over: seat {self.turn} is to play")
        if self.match_over:
            raise InputError(
                f"the match is over, won by {diagram.seats_named(self.match_winners)}; start a new Game"
            )
        self._tables["hand"] += 1
        one_table.begin_hand(self._tables, shuffle=True)

    def copy(self) -> Self:
        """A game in the same position, which is played on separately."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _tables=self._tables.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        """Fields go by name, so that a pickle does not depend on their places in memory."""
        return {**vars(self), "_tables": vars(one_table.fields_of(self._tables))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _tables=one_table.restored(state["_rules"], state["_tables"]))

    def __repr__(self) -> str:
        state = "over" if self.hand_over else f"seat {self.turn} to play"
        return f"<Game: {self._rules}; seed {self.seed}, deal {self.deal}, hand {self.hand}; {state}>"

    def __str__(self) -> str:
        view = self.view()
        lines = [
            f"{self._rules}; seed {self.seed}, deal {self.deal}, hand {self.hand}",
            *diagram.layout_lines(layout_of(view)),
            *diagram.seat_lines(view, self.held, self.turn),
            f"Boneyard: {diagram.spaced(self.boneyard) or 'empty'}",
            *diagram.since_last_play(view),
            self._outcome(None) if self.hand_over else self._choices(),
        ]
        return "\n".join(lines)

    def _position(self) -> Position:
        layout = layout_of(self.view())
        return Position(layout, self.held, self.boneyard, self.scores, self.turn, self.winners, self._sides())

    def _sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each pair; without teams, each seat alone."""
        count = sides(self._rules)
        return tuple(tuple(range(first, self._rules.players, count)) for first in range(count))

    def _whose_turn(self) -> str:
        return f"Seat {self.turn} to {'play' if self._field('tiles_played') else 'lead'}"

    def _choices(self) -> str:
        is_lead = self._field("tiles_played") == 0
        return f"{self._whose_turn()}: {', '.join(move_text(move, is_lead) for move in self.legal_moves())}"

    def _outcome(self, viewer: int | None) -> str:
        return " ".join(self._ending_lines(viewer, in_match=True))

    def _ending_lines(self, viewer: int | None, in_match: bool) -> list[str]:
        """The result, which names no tile that is hidden from the viewer's seat."""
        rules, table = self._rules, one_table.fields_of(self._tables)
        lines = [ending.outcome_line(rules, table, self._sides())]
        lines += ending.points_lines(rules, table, self._sides())
        in_sight = self.held if viewer is None else [self.held[viewer]]
        if rules.double_blank and any(Tile(0, 0) in tiles for tiles in in_sight):
            lines.append(f"The 0-0 counts as {rules.double_blank}.")
        if in_match and self.match_over:
            lines.append(f"The match goes to {diagram.seats_named(self.match_winners)}.")
        if self.blocked:
            lines.append(block_totals(rules, table))
        return lines

    def _seat(self, seat: int | None) -> int | None:
        return None if seat is None else whole_number("seat", seat, 0, self._rules.players - 1)

    def _field(self, name: str) -> int:
        return int(self._tables[name][0])

    def _by_seat(self, name: str) -> tuple[int, ...]:
        return tuple(self._tables[name][0, : self._rules.players].tolist())
