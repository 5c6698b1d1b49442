"""Speed beside other domino programs."""

import importlib
import random
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from itertools import combinations_with_replacement
from typing import Any

from benchmarks import markdown
from benchmarks.bench import SHORT_SECONDS, Bench, in_turns

_USUAL, _TRIMMED = "`dominoes`, by `Game.new`", "`dominoes`, trimmed"
_PLAYERS = {_USUAL: 4, _TRIMMED: 4, "python_team_dominoes": 4, "python_block_dominoes": 2}


def measure(bench: Bench) -> str:
    try:
        versions = " and ".join(f"`{name}` {version(name)}" for name in ("dominoes", "open-spiel"))
    except PackageNotFoundError as missing:
        return f'**Not measured**: `{missing.name}` is missing. Install it with `pip install ".[test]"`.'
    theirs = [partial(bench.call, _rate, name, bench.seconds(SHORT_SECONDS)) for name in _PLAYERS]
    four, *rates, two = in_turns([_ours(bench, 4), *theirs, _ours(bench, 2)], bench.short_rounds)
    rows = [
        [_title(name), players, *markdown.compared(four if players == 4 else two, readings)]
        for (name, players), readings in zip(_PLAYERS.items(), rates, strict=True)
    ]
    return markdown.table(
        bench,
        ["Program", "Players", "Hands/s here", "Hands/s there", "Ratio"],
        rows,
        "Random play under `block`, with dealing and scoring, on one core; here also with a tournament's "
        f"statistics. The others are {versions}, with no observations and no lists of chance outcomes. "
        "Trimmed, `dominoes` makes its set once and keeps only the ends of its board. "
        f"{markdown.short_runs(bench)} {markdown.ratios(bench.short_rounds)}",
    )


def _title(name: str) -> str:
    return name if name in (_USUAL, _TRIMMED) else f"`{name}`"


def _ours(bench: Bench, players: int) -> Callable[[], float]:
    hands = bench.hands_for(SHORT_SECONDS, ["random"], rules="block", players=players)
    return bench.warm_rate_of(["random"], rules="block", players=players, hands=hands)


def _rate(name: str, seconds: float) -> float:
    play_hand = _dominoes(name == _TRIMMED) if name in (_USUAL, _TRIMMED) else _open_spiel(name)
    random.seed(1)
    hands, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        play_hand()
        hands += 1
    return hands / elapsed


def _dominoes(is_trimmed: bool) -> Callable[[], object]:
    import dominoes

    tiles = [dominoes.Domino(*halves) for halves in combinations_with_replacement(range(7), 2)]

    def trimmed() -> Any:
        random.shuffle(tiles)
        hands = [dominoes.Hand(tiles[start : start + 7]) for start in range(0, 28, 7)]
        leads = [(tile, True) for tile in tiles[:7]]
        return dominoes.Game(dominoes.SkinnyBoard(), hands, [], 0, leads, 0, None)

    def play_hand() -> object:
        game = trimmed() if is_trimmed else dominoes.Game.new()
        while game.result is None:
            game.make_move(*random.choice(game.valid_moves))
        return game.result

    return play_hand


def _open_spiel(name: str) -> Callable[[], object]:
    """One shuffle gives all chance actions, and `get_legal_actions` saves a trip through C++."""
    import pyspiel

    importlib.import_module(f"open_spiel.python.games.{name.removeprefix('python_')}")
    game, dealt = pyspiel.load_game(name), 7 * _PLAYERS[name]

    def play_hand() -> object:
        state = game.new_initial_state()
        for tile in random.sample(range(28), dealt):
            state.apply_action(tile)
        while not state.is_terminal():
            state.apply_action(random.choice(state.get_legal_actions(state.current_player())))
        return state.returns()

    return play_hand
