"""Playing one game of a stored run again, with the seating and the loop that the run itself used."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.files import FilePath, file_name
from cyprus_sim._base.words import plural, quoted, whole_number
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.driver import Driver
from cyprus_sim._engine import lockstep
from cyprus_sim._engine.chance import DEALING_VERSION
from cyprus_sim._engine.table import SEATS, Tables
from cyprus_sim._engine.view.python_views import view_of
from cyprus_sim._hand.game import Game
from cyprus_sim._hand.layout import plays_in
from cyprus_sim._hand.one_table import ONLY_TABLE, new_table
from cyprus_sim._replay.played_game import PlayedGame, PlayedHand
from cyprus_sim._store.folders import find_run
from cyprus_sim._store.parquet import DamagedError
from cyprus_sim._store.spans import deals_text
from cyprus_sim._store.stand_ins import check_wanted
from cyprus_sim._store.stored_run import StoredRun
from cyprus_sim._store.sum_names import named
from cyprus_sim._sweep.folder import SweepManifest
from cyprus_sim._sweep.point_labels import settings_text
from cyprus_sim._tournament.games_kernels import seat_games
from cyprus_sim._tournament.job import play_deals
from cyprus_sim._tournament.planning import make_plan
from cyprus_sim._tournament.seatings import seatings

MOST_HANDS = 100  # in one replay
_DOUBT = "so this may not be the hand that it played"


def play_again(
    folder: FilePath, game: object, hand: object, point: object, trust: bool, originals: Sequence[Bot]
) -> PlayedGame:
    """Seats the run's bots as they sat in that game, and plays it. Warns if it may have gone otherwise."""
    path, what = _run_folder(folder, point)
    run = StoredRun(path)
    design = run.design
    seated = seatings(design)
    per_deal = len(seated.labels)
    players = design.rules.players
    number = _game_number(run, game, per_deal)
    wanted = None if hand is None else whole_number("hand", hand, 0, limits.HANDS)
    tables = new_table(design.rules, seed=design.seed)
    scratch = np.zeros((2, max(SEATS, len(seated.entrants))), np.int64)
    seat_games(tables, ONLY_TABLE, number, *seated, scratch)
    entrants: list[int] = tables["entrant"][0, :players].tolist()

    check_wanted(originals, run.manifest.bots, path)
    with run.rebuilt_bots(trust, originals) as bots:
        playing = {place: bots[place] for place in entrants}
        doubts = list(_doubts_from_changes(run, playing)) or list(_doubts_from_sums(run, bots))
        made = [bot._entrant(design.rules) if place in playing else None for place, bot in enumerate(bots)]
        hands = _play(run, tables, Driver(made, tables), wanted)
    for doubt in dict.fromkeys([*doubts, *_doubts_from_kept_hands(run, number, hands)]):
        warnings.warn(doubt, stacklevel=3)

    return PlayedGame(
        f"Game {number} of {what}: deal {number // per_deal}, seating {number % per_deal}",
        hands,
        design.in_matches,
        design.seed,
        bots=tuple(design.entrant_names[place] for place in entrants),
        in_field=tuple(label >= design.layout.bots for label in tables["label"][0, :players].tolist()),
    )


def _run_folder(folder: FilePath, point: object) -> tuple[Path, str]:
    """The folder of one tournament or comparison, and what to call it."""
    path, kind = find_run(folder)
    name = file_name(path)
    if kind not in ("tournament", "comparison", "breakdown", "sweep"):
        raise InputError(
            f"{name} holds a {quoted(kind)}; replay a tournament, comparison, breakdown or sweep"
        )
    if kind != "sweep":
        if point is not None:
            raise InputError(f"{name} holds a {kind}, and only a sweep has points; leave out --point")
        return path, f"a {kind}"
    points = SweepManifest.read(path).points
    if point is None and len(points) > 1:
        raise InputError(
            f"{name} holds a sweep; choose one of its points, 0 to {len(points) - 1}, with --point "
            "(in Python, point=)"
        )
    number = _within("point", 0 if point is None else point, len(points), name)
    if not points[number].has_begun(path):
        raise InputError(f"point {number} of {name} has not begun; run the sweep's command again")
    settings = settings_text(points[number].settings)
    return path / points[number].folder, f"a sweep's point {number}{f' ({settings})' if settings else ''}"


def _game_number(run: StoredRun, game: object, per_deal: int) -> int:
    name = file_name(run.folder)
    finish = run.manifest.finish
    deals = max([finish.deals if finish else 0, *(span.deals.stop for span in run.parts.spans)])
    if not deals:
        raise InputError(f"{name} holds no finished game yet; run the same command again")
    if game is None:
        raise InputError(f"give the number of a game in {name}, from 0 to {deals * per_deal - 1:,}")
    return _within("game", game, deals * per_deal, name, f" (game = deal x {per_deal} + seating)")


def _within(kind: str, given: object, count: int, where: str, note: str = "") -> int:
    try:
        return whole_number(kind, given, 0, count - 1)
    except InputError:
        shown = given if isinstance(given, str) and given.isdecimal() and len(given) < 20 else quoted(given)
        known = f"its {kind}s are 0 to {count - 1:,}" if count > 1 else f"its only {kind} is 0"
        raise InputError(f"{where} has no {kind} {shown}; {known}{note}") from None


def _play(run: StoredRun, tables: Tables, driver: Driver, wanted: int | None) -> list[PlayedHand]:
    """A match is played from its first hand, for the scores and for what a bot remembers."""
    design = run.design
    players = design.rules.players
    game, deal = int(tables["game"][0]), int(tables["deal"][0])
    hands = []
    while True:
        number = int(tables["hand"][0])
        scores = tables["score"][0, :players].tolist()
        lockstep.deal_hands(tables, ONLY_TABLE, True)
        driver.play(ONLY_TABLE)
        lockstep.score_hands(tables, ONLY_TABLE, design.in_matches)
        if wanted in (None, number):
            follows_winner = design.rules.opening == "last-winner" and number > 0
            last_winner = int(tables["last_winner"][0]) if follows_winner else None
            dealt = Game(design.rules, seed=design.seed, deal=deal, hand=number, last_winner=last_winner)
            dealt._tables["score"][0, :players] = scores
            hands.append(PlayedHand(dealt, plays_in(view_of(tables, 0))))
        if tables["match_over"][0] or number == wanted:
            _within("hand", wanted or 0, number + 1, f"game {game} of {file_name(run.folder)}")
            return hands
        if len(hands) == MOST_HANDS:
            raise InputError(
                f"game {game} is a match of over {plural(MOST_HANDS, 'hand')}, the most in one replay; "
                "choose one with --hand (in Python, hand=)"
            )
        tables["hand"] += 1


def _doubts_from_changes(run: StoredRun, playing: dict[int, Bot]) -> Iterator[str]:
    for versions in [run.manifest.versions, *run.manifest.resumed_with]:
        if (dealing := versions.get("dealing")) != DEALING_VERSION:
            yield f"the run was made with the dealing of version {dealing} (now {DEALING_VERSION}), {_DOUBT}"
    for place, bot in playing.items():
        for change in run.changes_in(place, bot):
            yield f"the run was made with {change}, {_DOUBT}"


def _doubts_from_sums(run: StoredRun, bots: Sequence[Bot]) -> Iterator[str]:
    """A user's bot may depend on what no run stores, such as a library or the clock."""
    job = run.short_job()
    if job and any(bot._has_outside_code() for bot in bots):
        again = play_deals(make_plan(run.design, bots), job.deals)
        if named(again) | job.sums.split.named() != named(job.sums):  # a breakdown's keys are not asked
            yield f"the bots no longer play {deals_text(job.deals)} as the run has stored, {_DOUBT}"


def _doubts_from_kept_hands(run: StoredRun, game: int, hands: Sequence[PlayedHand]) -> Iterator[str]:
    """Kept hands also expose a bot that does not play the same way twice."""
    if (kept := run.read_hands()) is None:
        return
    deal = hands[0].dealt.deal
    for path in (path for path, jobs in kept.files.items() if any(deal in deals for deals in jobs)):
        try:
            rows = [row for row in kept.read(path, range(deal, deal + 1)).to_pylist() if row["game"] == game]
        except DamagedError:
            return
        for hand in hands:
            end = hand.after(len(hand.moves))
            pips = end._by_seat("pips_left")
            played = [(len(hand.moves), pips[seat], score) for seat, score in enumerate(end.scores)]
            of_hand = [row for row in rows if row["hand"] == end.hand]
            stored = [(row["tiles_played"], row["pips_left"], row["score"]) for row in of_hand]
            if stored != played:
                yield (
                    f"hand {end.hand} of game {game} is not the one that the run kept: "
                    "a bot has changed, or does not play the same way twice"
                )
                return
