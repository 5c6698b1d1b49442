"""From the command's settings to a match, with every refusal before the first tile."""

from collections.abc import Sequence
from typing import TextIO

from cyprus_sim._base.words import seed_or_fresh
from cyprus_sim._game.rules import Rules
from cyprus_sim._hand.game import Game
from cyprus_sim._playing.coach import Coach
from cyprus_sim._playing.match import Match
from cyprus_sim._playing.saving import MatchFolder
from cyprus_sim._playing.screen import Screen
from cyprus_sim._playing.seating import Seating


def play_match(
    bots: Sequence[str],
    rules: Rules,
    keys: TextIO | None,
    display: TextIO,
    *,
    seat: int | str,
    seed: int | str | None,
    samples: int | str | None,
    out: str | None,
) -> str:
    """Plays until the match ends or the player leaves, and gives the last line to show."""
    seating, coach = Seating(rules, seat, bots), Coach(samples)
    game = Game(rules, seed=seed_or_fresh(seed))
    seating.sit_down(game)
    folder = None if out is None else MatchFolder(out)
    return Match(game, seating, coach, Screen(keys, display), folder).play()
