"""What a replay shows: hands as dealt with their moves, and a slide for each step of them."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cyprus_sim._game.rules import Rules
from cyprus_sim._game.tiles import Move
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import layout_of
from cyprus_sim._hand.narration import Step, opening_steps, play_in_steps
from cyprus_sim._hand.position import Position


@dataclass(frozen=True)
class PlayedHand:
    dealt: Game  # before the lead, with the scores so far
    moves: Sequence[Move]

    def after(self, plays: int) -> Game:
        game = self.dealt.copy()
        for move in self.moves[:plays]:
            game.play(move)
        return game


@dataclass(frozen=True)
class PlayedGame:
    """One hand, or the hands of a match."""

    title: str
    hands: Sequence[PlayedHand]
    in_match: bool = True
    seed: int | None = None  # of a run; shown only with all hands open, as it gives every tile away
    bots: tuple[str, ...] = ()  # by seat; none for a record
    in_field: tuple[bool, ...] = ()
    names: tuple[str, ...] = ()  # by seat, if a record has any

    @property
    def rules(self) -> Rules:
        return self.hands[0].dealt.rules

    def facts(self, viewer: int | None) -> str:
        if viewer is not None:
            return f"{self.rules}; as seat {viewer} sees it"
        return str(self.rules) if self.seed is None else f"{self.rules}; seed {self.seed}"

    def players(self) -> list[str]:
        """Who sits in each seat; nobody, for a record without names."""
        if self.names:
            return list(self.names)
        seats = zip(self.bots, self.in_field, strict=True)
        return [f"{bot} (field)" if is_field else bot for bot, is_field in seats]


@dataclass(frozen=True)
class Slide:
    """The deal, a step or the result in words, and the position afterwards."""

    position: Position
    words: str  # with all hands open; a result has several lines
    words_by_seat: tuple[str, ...] = ()  # what each may read, where `words` can name a hidden tile
    fives: int = 0  # that this play scored
    scorers: tuple[int, ...] = ()  # the seats whose score they raised

    def words_for(self, viewer: int | None) -> str:
        return self.words_by_seat[viewer] if self.words_by_seat and viewer is not None else self.words


def slides_of(hand: PlayedHand, in_match: bool) -> Iterator[Slide]:
    game = hand.dealt.copy()
    seats = range(game.rules.players)
    draws = opening_steps(game)
    position = _before(game._position(), draws)
    start = "The seats draw for the top double." if draws else f"Seat {game.opener} opens."
    yield Slide(position, f"The tiles are dealt. {start}")
    played = itertools.chain.from_iterable(play_in_steps(game, move) for move in hand.moves)
    for step in itertools.chain(draws, played):
        position = _after(replace(position, layout=layout_of(game.view())), step)
        by_seat = tuple(_words(step, shows_draws=seat == step.seat) for seat in seats if step.drawn)
        scorers = position.side_of(step.seat) if step.fives else ()
        yield Slide(position, _words(step, shows_draws=True), by_seat, step.fives, scorers)
    yield last_slide(game, in_match)


def last_slide(game: Game, in_match: bool) -> Slide:
    if not game.hand_over:
        return Slide(game._position(), f"The record ends here, with seat {game.turn} to play.")
    viewers = [None, *range(game.rules.players)]
    words, *by_seat = ("\n".join(game._ending_lines(viewer, in_match)) for viewer in viewers)
    return Slide(game._position(), words, tuple(by_seat))


def _words(step: Step, shows_draws: bool) -> str:
    return f"Seat {step.seat} {step.deed(shows_draws)}{step.scoring()}."


def _before(position: Position, draws: Sequence[Step]) -> Position:
    """The position as dealt, given that after the draws for the lead."""
    if not draws:
        return position
    drawn = tuple(tile for step in draws for tile in step.drawn)
    held = tuple(tuple(tile for tile in tiles if tile not in drawn) for tiles in position.held)
    return replace(position, held=held, boneyard=drawn + position.boneyard, turn=draws[0].seat)


def _after(position: Position, step: Step) -> Position:
    """The position after a step, which the engine does not stop to show."""
    tiles = {*position.held[step.seat], *step.drawn}
    if step.move:
        tiles.remove(step.move.tile)
    held = list(position.held)
    held[step.seat] = tuple(sorted(tiles, reverse=True))
    scores = list(position.scores)
    for seat in position.side_of(step.seat):
        scores[seat] += step.fives
    boneyard = position.boneyard[len(step.drawn) :]
    return replace(position, held=tuple(held), boneyard=boneyard, scores=tuple(scores), turn=step.next_seat)
