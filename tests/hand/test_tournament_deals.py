"""`Game` replays the hands of a tournament from their numbers."""

import statistics

import pytest

from cyprus_sim import Game, Rules, tournament


@pytest.mark.parametrize("unit", ["hands", "matches"])
def test_games_of_a_tournaments_seed_add_up_to_its_figures(unit):
    rules, figures = Rules("blind+scoring", players=6, target=150), []
    result = tournament(
        ["heavy-first"], rules=rules, seed=9, workers=1, progress=False, **{unit: 12}
    ).to_dict()
    for deal in range(12):
        game = Game(rules, seed=9, deal=deal)
        while True:
            while not game.hand_over:
                game.play(game.legal_moves()[0])
            kinds = [event.kind for event in game.history]
            figures.append((kinds.count("play"), kinds.count("draw"), sum(game.points), game.blocked))
            if unit == "hands" or game.match_over:
                break
            game.next_hand()
    assert result["hands"] == len(figures)
    means = [result["game"][name]["mean"] for name in ("tiles_played", "draws", "points", "blocked")]
    assert means == pytest.approx([statistics.fmean(column) for column in zip(*figures, strict=True)])
