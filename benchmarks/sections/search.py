"""Search, advice and reviews."""

import itertools
from statistics import median

from benchmarks import markdown
from benchmarks.bench import CYPRUS, Bench, interleaved
from benchmarks.processes import run

_TABLE_SIZES = (4, 6)
_SECONDS = 10  # hands differ much in cost, so a run needs dozens of deals


def measure(bench: Bench) -> str:
    return "\n\n".join([_playing(bench), _advising(bench), _reviewing(bench)])


def _playing(bench: Bench) -> str:
    rows, rounds = [], (bench.rounds + 1) // 2
    for bot, players in itertools.product(("search", "master"), _TABLE_SIZES):
        hands = bench.hands_for(_SECONDS, [bot], field="tuned", players=players)
        playing = bench.warm_rate_of([bot], field="tuned", players=players, hands=hands)
        (rate,) = interleaved([playing], rounds)
        rows.append([f"`{bot}`", players, f"{hands:,}", f"{rate:.1f}"])
    return markdown.table(
        bench,
        ["Bot", "Players", "Hands", "Hands/s"],
        rows,
        "Each at its default setting, as the one challenger against `tuned`, with one worker. "
        f"{markdown.medians(rounds)}",
    )


def _advising(bench: Bench) -> str:
    rows, file = [], bench.scratch / "position.txt"
    for players in bench.table_sizes:
        moves, record = bench.call(_widest_position, players)
        file.write_text(record, encoding="utf-8")
        run([*CYPRUS, "advise", file])  # compiles
        seconds = median(run([*CYPRUS, "advise", file]).seconds for _ in range(bench.rounds))
        rows.append([players, moves, f"{seconds:.1f}"])
    return markdown.table(
        bench,
        ["Players", "Legal moves", "Seconds"],
        rows,
        "`cyprus advise`, with start-up, on the position with most legal moves among the first twelve of "
        f"fifty deals. {markdown.medians(bench.rounds)}",
    )


def _reviewing(bench: Bench) -> str:
    rows, file = [], bench.scratch / "hand.txt"
    for players in bench.table_sizes:
        choices, record = bench.call(_whole_hand, players)
        file.write_text(record, encoding="utf-8")
        run([*CYPRUS, "review", file, "--samples", "100"])  # compiles
        seconds = median(run([*CYPRUS, "review", file]).seconds for _ in range(bench.rounds))
        rows.append([players, choices, f"{seconds:.1f}"])
    return markdown.table(
        bench,
        ["Players", "Choices", "Seconds"],
        rows,
        f"`cyprus review`, with start-up, of one hand among `tuned` bots. {markdown.medians(bench.rounds)}",
    )


def _whole_hand(players: int) -> tuple[int, str]:
    import cyprus_sim as cy

    game, bot, choices = cy.Game(players=players, seed=1), cy.bot("tuned"), 0
    while not game.hand_over:
        choices += len(game.legal_moves()) > 1
        game.play(bot.choose(game.view()))
    return choices, game.to_record()


def _widest_position(players: int) -> tuple[int, str]:
    import cyprus_sim as cy

    positions = []
    for deal in range(50):
        game = cy.Game(players=players, seed=1, deal=deal)
        for _ in range(12):
            if moves := game.legal_moves():
                positions.append((len(moves), game.to_record(game.turn)))
                game.play(moves[0])
    return max(positions)
