"""`search`, against exhaustive search of endgames. Like every built-in bot, it also goes through `check`."""

import pytest

import cyprus_sim as cy
from tests.bots.helpers import positions
from tests.search.test_sampler import every_way, replayed
from tests.tournament.helpers import figures, play


def is_won(game, seat):
    """Whether the seat wins whatever the others play."""
    if game.hand_over:
        return game.winners == (seat,)
    outcomes = (is_won(after(game, move), seat) for move in game.legal_moves())
    return any(outcomes) if game.turn == seat else all(outcomes)


def after(game, move):
    twin = game.copy()
    twin.play(move)
    return twin


def worlds(game):
    """The game under every placing of the hidden tiles that fits the view. There is no boneyard."""
    played = [[e.move.tile for e in game.history if e.is_play and e.seat == seat] for seat in range(4)]
    for hands, _ in every_way(game):
        yield replayed(game, [[*held, *gone] for held, gone in zip(hands, played, strict=True)], [])


def forced_wins():
    """With two tiles held, a first move that wins wherever the hidden tiles lie is a forced win."""
    tuned = cy.bot("tuned")
    for game in positions(cy.Rules(), 400):
        view = game.view()
        if len(view.held) == 2 and len(view.moves) > 1 and len(view.unseen) <= 6:
            winning = [move for move in view.moves if is_won(after(game, move), view.seat)]
            # Trying every world is slow, so past the first deals only where `tuned` would go wrong.
            if 0 < len(winning) < len(view.moves) and (game.deal < 100 or tuned.choose(view) not in winning):
                for world in worlds(game):
                    winning = [move for move in winning if is_won(after(world, move), view.seat)]
                    if not winning:
                        break
                else:
                    yield view, winning


@pytest.mark.slow
def test_it_takes_a_forced_win():
    cases = list(forced_wins())
    assert len(cases) >= 10
    for rollout in ("tuned", "heavy-first"):
        assert any(cy.bot(rollout).choose(view) not in winning for view, winning in cases)
        for view, winning in cases:
            assert cy.bot("search", rollout=rollout).choose(view) in winning


def test_without_evidence_it_plays_as_its_rollout_bot():
    search, own = cy.bot("search(samples=1, rollout=heavy-first)"), cy.bot("heavy-first")
    for game in positions(cy.Rules(players=6), 1):
        assert search.choose(game.view()) == own.choose(game.view())


def test_it_is_far_above_par_when_it_knows_its_opponents():
    bot = "search(samples=50, rollout=heavy-first, opponents=heavy-first)"
    assert play(bot, field="heavy-first", hands=400).win_rates["low"][0] > 0.35


def test_for_points_it_scores_more_than_its_rollout_bot():
    bot = "search(samples=50, rollout=heavy-first, opponents=heavy-first, objective=points)"
    differences = play([bot, "heavy-first"], field="heavy-first", hands=800).scoring.query(
        "figure == 'points_per_hand'"
    )
    assert differences["low"].iloc[0] > differences["high"].iloc[1]


@pytest.mark.slow
def test_a_run_repeats_for_any_number_of_workers():
    settings = {"field": "random", "rules": "team", "hands": 12}
    bot = cy.bot("search", samples=20, rollout="heavy-first", opponents="random")
    assert figures(play(bot, **settings)) == figures(play(bot, workers=2, **settings))


@pytest.mark.parametrize(
    ("parameter", "message"),
    [("samples=0", "samples must be"), ("objective=fun", "the objective is"), ("rollout=tunde", '"tuned"')],
)
def test_a_bad_parameter_is_refused(parameter, message):
    with pytest.raises(cy.InputError, match=message):
        play(f"search({parameter})", hands=4)
