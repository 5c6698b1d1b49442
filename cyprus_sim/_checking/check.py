"""`check`: plays the same games in several ways, none of which may change a bot's moves."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from cyprus_sim._base.counting import divide_up
from cyprus_sim._base.errors import BotError
from cyprus_sim._base.words import quoted, seed_or_fresh, whole_number
from cyprus_sim._bots import finding
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import warn_of_slow_bots
from cyprus_sim._bots.entrant import Entrant
from cyprus_sim._checking.probes import AmongOtherTiles, InPlainPython
from cyprus_sim._checking.result import CheckReport
from cyprus_sim._checking.situations import situations
from cyprus_sim._checking.trials import SEATINGS, Histories, Trial
from cyprus_sim._game.rules import Rules
from cyprus_sim._game.rules_file import RulesLike
from cyprus_sim._stats.design import Design
from cyprus_sim._tournament.job import Plan, play_deals

_LEGAL = "legal moves"
_SAME_SEED = "same seed"
_HIDDEN = "hidden tiles"
_OTHER_TABLES = "other tables"
_EARLIER = "earlier games"
_PLAIN = "compiled as Python"
# For each comparison: how the second playing differed, and what to look for.
_FAILURES = {
    _SAME_SEED: ("the next time", "take chance only from the view's random(), and keep nothing in globals"),
    _HIDDEN: ("with the hidden tiles swapped", "read nothing but the view"),
    _OTHER_TABLES: (
        "beside other tables or none",
        "let no row depend on another, and round scores that come from matrix products",
    ),
    _EARLIER: ("after another game at its table", "clear its memory where views.new_match is true"),
    _PLAIN: ("as plain Python", "look for an integer overflow, or a sum that rounds differently"),
}

_SIZES = (3, 8, 16, 32, 64, 128, 256, 512, 1024)
_MOST_DEALS = 100_000
_SECONDS_OF_HANDS = 0.04  # the sample has as many deals as the bot plays hands in this time
_TIMING_SECONDS = 0.1
_GAMES_ALONE, _GAMES_IN_PYTHON, _GAMES_AT_A_TABLE = 2, 6, 3  # the first two are for each set of rules


def check(
    bot: finding.BotLike,
    *,
    rules: RulesLike | Iterable[RulesLike] = None,
    players: int | str | None = None,
    deals: int | str | None = None,
    seed: int | str | None = None,
) -> CheckReport:
    """Checks that a bot's moves are legal, repeat from a seed, and depend on its own view alone.

    A failure raises `BotError`, which names the check and the deal. Speed is reported, and never fails.

    Args:
        bot: A name, file or object.
        rules: Only these rules, or a list of them. By default every preset, at several table sizes.
        players: Only this table size.
        deals: The size of the sample, over all the rules. By default, what the bot plays in a few seconds.
        seed: With `deals`, fixes all that is played. By default a fresh one, kept in the report.
    """
    settings = situations(rules, players)
    seed = seed_or_fresh(seed)
    size = None if deals is None else whole_number("deals", deals, 1, _MOST_DEALS)
    found = finding.bot(bot)
    companion = finding.bot("random")._entrant(Rules())
    trials = [Trial(*situation, seed, companion) for situation in settings]
    first = found._entrant(trials[0].rules)
    with _named(_LEGAL, trials[0].rules):
        trials[0].play(first, [0])  # so that nothing is left to compile
        speed = _hands_per_second(first, trials[0].rules, seed)
    size = size or max((count for count in _SIZES if count <= speed * _SECONDS_OF_HANDS), default=_SIZES[0])
    hands: Counter[str] = Counter()
    for place, trial in enumerate(trials):
        hands.update(_check_under(trial, found, len(range(place, size, len(trials)))))
    warn_of_slow_bots([first])
    played = tuple(dict.fromkeys(trial.rules for trial in trials))
    in_lanes = first.is_compiled and not first.not_in_lanes
    return CheckReport(
        found.name, seed, size, played, dict(hands), first.is_compiled, speed, in_lanes, first.not_in_lanes
    )


def _check_under(trial: Trial, bot: Bot, deals: int) -> dict[str, int]:
    """The hands that each check covered. With no deals to compare, one game still tests legality."""
    entrant = bot._entrant(trial.rules)
    games = range(max(SEATINGS * deals, 1))
    with _named(_LEGAL, trial.rules):
        usual = trial.play(entrant, games)
    hands = {_LEGAL: len(usual)}

    def compare(name: str, player: Entrant, *batches: range, width: int | None = None) -> None:
        again: Histories = {}
        with _named(name, trial.rules):
            for batch in filter(None, batches):
                again |= trial.play(player, batch, width)
            if difference := trial.difference(usual, again):
                one, other, where = difference
                how, way_out = _FAILURES[name]
                deed = f"played {one.move}, but {other.move} {how}"
                raise BotError(f"bot {quoted(bot.name)} {deed}: {way_out}; {where}")
        hands[name] = len(again)

    if deals:
        compare(_SAME_SEED, entrant, games)
        compare(_HIDDEN, AmongOtherTiles(entrant), games)
        alone = [range(game, game + 1) for game in games[:_GAMES_ALONE]]
        rest = games[_GAMES_ALONE:][::-1]  # in another order, and each deal's seatings apart
        compare(_OTHER_TABLES, entrant, *alone, rest[::2], rest[1::2])
        compare(_EARLIER, entrant, games, width=divide_up(len(games), _GAMES_AT_A_TABLE))
        if entrant.is_compiled:
            compare(_PLAIN, InPlainPython(entrant, bot), games[:_GAMES_IN_PYTHON])
    return hands


@contextlib.contextmanager
def _named(name: str, rules: Rules) -> Iterator[None]:
    try:
        yield
    except BotError as error:
        raise BotError(f'the check "{name}" failed: {error}; rules: {rules}') from error.__cause__


def _hands_per_second(entrant: Entrant, rules: Rules, seed: int) -> float:
    """Times hands as a tournament plays them, in ever longer runs until one is long enough to time."""
    plan = Plan(Design(rules, seed, (entrant.name,)), (entrant,))
    deals = 1
    play_deals(plan, range(0))
    while True:
        began = time.perf_counter()
        hands = play_deals(plan, range(deals)).games
        if (seconds := time.perf_counter() - began) > _TIMING_SECONDS:
            return hands / seconds
        deals *= 4
