"""What a replay shows: hands as dealt with their moves, and each of them told a step at a time."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cyprus_sim._base.words import listed, plural
from cyprus_sim._game.record import move_text
from cyprus_sim._game.tiles import Move, Tile
from cyprus_sim._hand.block import block_totals
from cyprus_sim._hand.diagram import seats_named
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import Layout, layout_of


@dataclass(frozen=True)
class Hand:
    dealt: Game  # before the lead, with the scores so far
    moves: Sequence[Move]

    def after(self, plays: int) -> Game:
        game = self.dealt.copy()
        for move in self.moves[:plays]:
            game.play(move)
        return game


@dataclass(frozen=True)
class Story:
    """One hand, or the hands of a match."""

    title: str
    seed: int | None  # of a run; shown only with all hands open, as it gives every tile away
    bots: tuple[str, ...]  # by seat; none for a record
    in_field: tuple[bool, ...]
    in_match: bool
    hands: Sequence[Hand]

    def facts(self, seat: int | None) -> str:
        seed = "" if self.seed is None else f"; seed {self.seed}"
        return f"{self.hands[0].dealt.rules}{seed if seat is None else f'; as seat {seat} sees it'}"

    def player(self, seat: int) -> str:
        """Who sits there; empty if that is unknown."""
        return f"{self.bots[seat]}{' (field)' * self.in_field[seat]}" if self.bots else ""


@dataclass(frozen=True)
class Step:
    """The deal, a play, a seat's draws, a pass or the result; and the table afterwards."""

    words: str
    layout: Layout
    latest: Tile | None
    held: tuple[tuple[Tile, ...], ...]
    boneyard: tuple[Tile, ...]
    scores: tuple[int, ...]
    turn: int | None
    drawer: int | None = None  # the seat that alone may read `words`
    public_words: str = ""  # for the others
    winners: tuple[int, ...] = ()
    totals: str = ""  # those that decided a block

    def words_for(self, seat: int | None) -> str:
        return self.words if seat is None or self.drawer in (None, seat) else self.public_words


def steps_of(hand: Hand, in_match: bool) -> Iterator[Step]:
    """The engine plays each move. The draws and passes that it then makes are shown one by one."""
    game = hand.dealt.copy()
    opening = f"The tiles are dealt. Seat {game.opener} opens."
    step = Step(opening, layout_of(game.view()), None, game.held, game.boneyard, game.scores, game.turn)
    yield step
    for move in hand.moves:
        view = game.view()
        fives, scorers = view.fives_for(move), (view.seat, view.partner)
        game.play(move)
        runs = [
            (seat, is_draw, list(events))
            for (seat, is_draw), events in itertools.groupby(
                game.history[len(view.history) + 1 :], lambda event: (event.seat, event.is_draw)
            )
        ]
        turns = iter([*(seat for seat, _, _ in runs), game.turn])
        deed = f"{'plays' if view.played else 'leads'} {move_text(move, not view.played)}"
        step = Step(
            f"Seat {view.seat} {deed}{f', scoring {fives}' if fives else ''}.",
            layout_of(game.view()),
            move.tile,
            _changed(step.held, view.seat, set(step.held[view.seat]) - {move.tile}),
            step.boneyard,
            tuple(score + fives * (seat in scorers) for seat, score in enumerate(step.scores)),
            next(turns),
        )
        yield step
        for seat, is_draw, events in runs:
            lacking = f"Seat {seat} has no {listed(sorted(events[0].open))}, and"
            step = replace(step, words=f"{lacking} passes.", turn=next(turns), drawer=None)
            if is_draw:
                drawn = step.boneyard[: len(events)]
                step = replace(
                    step,
                    words=f"{lacking} draws {listed(drawn, 'and')}.",
                    public_words=f"{lacking} draws {plural(len(drawn), 'tile')}.",
                    drawer=seat,
                    held=_changed(step.held, seat, {*step.held[seat], *drawn}),
                    boneyard=step.boneyard[len(drawn) :],
                )
            yield step
    yield replace(
        step,
        words=outcome(game, in_match),
        scores=game.scores,
        drawer=None,
        winners=game.winners,
        totals=block_totals(game),
    )


def outcome(game: Game, in_match: bool) -> str:
    if not game.hand_over:
        return f"The record ends here, with seat {game.turn} to play."
    out = next((seat for seat, held in enumerate(game.held) if not held), None)
    points = ", ".join(f"{points} to seat {seat}" for seat, points in enumerate(game.points) if points)
    match = f" The match goes to {seats_named(game.match_winners)}." if in_match and game.match_over else ""
    return (
        f"{'Blocked' if out is None else f'Seat {out} goes out'}. "
        f"Hand won by {seats_named(game.winners)}. Points: {points or 'none'}.{match}"
    )


def _changed(held: tuple[tuple[Tile, ...], ...], seat: int, tiles: set[Tile]) -> tuple[tuple[Tile, ...], ...]:
    return (*held[:seat], tuple(sorted(tiles, reverse=True)), *held[seat + 1 :])
