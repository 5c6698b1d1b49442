"""`review`: what each move cost, the worst slips, and how much of the result was luck."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath
from cyprus_sim._base.progress import Progress
from cyprus_sim._base.words import listed, quoted
from cyprus_sim._bots.describing import describe
from cyprus_sim._bots.finding import BotLike
from cyprus_sim._hand.game import Game
from cyprus_sim._review.chapter import Request
from cyprus_sim._review.played_hand import PlayedHand, as_shown
from cyprus_sim._review.records import read_hands
from cyprus_sim._review.result import Review
from cyprus_sim._review.reviewer import Reviewer, steps_of
from cyprus_sim._review.settings import read_settings
from cyprus_sim._review.summary import summarise

Player: TypeAlias = str | int


def review(
    *records: FilePath | Game | Iterable[FilePath | Game],
    only: Player | Iterable[Player] | None = None,
    samples: int | str | None = None,
    rollout: BotLike = "expert",
    opponents: BotLike = "expert",
    reading: int | str | None = None,
    objective: str = "wins",
    seed: int | str | None = 0,
) -> Review:
    """Judges each choice in some hands from what its player knew, and measures each player's luck.

    Each of `records` is a record's path or text, a folder of records, a `Game`, or a list of these. A hand
    need not be finished. A seat's record reviews that seat alone. Hands are added up by their players' names,
    or else by seat. `only` keeps to some players, given by name or by seat.

    The other arguments are those of `advise`, which picks the best move. A move's cost is then measured on
    fresh samples. The same arguments give the same review.
    """
    settings = read_settings(samples, rollout, opponents, reading, objective, seed)
    hands, paths = read_hands(records)
    objectives = {settings.objective.under(hand.record.rules) for hand in hands}
    if len(objectives) > 1:
        raise InputError(
            "points are a penalty in some of these hands and a gain in others; review them apart, or by wins"
        )
    settings = settings._replace(objective=objectives.pop())
    players = _players(only)
    chosen = _chosen_seats(hands, players)
    reviewer = Reviewer(settings)
    with Progress(sum(steps_of(hand, seats) for hand, seats in chosen), "steps") as progress:
        rows = [reviewer.review(hand, seats, progress) for hand, seats in chosen]
    typed = [given if isinstance(given, str) else None for given in (rollout, opponents)]
    abouts = [describe(bot, hands[0].record.rules) for bot in (settings.rollout, settings.opponents)]
    return Review(summarise(rows, settings), Request(paths, players, typed[0], typed[1], abouts))


def _players(only: object) -> list[str]:
    if only is None:
        return []
    players = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
    if not players:
        raise InputError("only names nobody; give a player's name or seat, or leave it out")
    return [as_shown(" ".join(str(player).split())) for player in players]


def _chosen_seats(hands: Sequence[PlayedHand], players: Sequence[str]) -> list[tuple[PlayedHand, list[int]]]:
    """The hands in which there is anybody to review, each with those seats."""
    wanted = {player.casefold() for player in players}
    found = set()
    chosen = []
    for hand in hands:
        seats = []
        for seat in sorted(hand.record.dealt):
            ways_to_name = {hand.name(seat).casefold(), str(seat), f"seat {seat}"}
            found |= ways_to_name
            if not wanted or wanted & ways_to_name:
                seats.append(seat)
        if seats:
            chosen.append((hand, seats))
    for player in players:
        if player.casefold() not in found:
            known = dict.fromkeys(hand.name(seat) for hand in hands for seat in sorted(hand.record.dealt))
            raise InputError(f"no record gives the tiles of {quoted(player)}; use {listed(known)}")
    return chosen
