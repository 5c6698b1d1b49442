"""The OpenSpiel game against that library's own tests and bots, and against exact probabilities."""

import gc
import pickle
import random
from collections import Counter
from math import comb, perm

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from scipy import stats

import cyprus_sim as cy
from cyprus_sim._bots.observation import observe
from cyprus_sim._game.tiles import parse_tiles, tile_set
from cyprus_sim.adapters.openspiel import load_game
from tests.adapters.without_extra import import_error
from tests.engine.rule_sets import random_rules

TABLES = [("standard", 4), ("standard", 6), ("standard", 10), ("team", 6), ("team", 10), ("star", 6)]
TABLES += [("block", 2), ("scoring+blind", 5)]


def step(state, chance):
    if state.is_chance_node():
        state.apply_action(chance.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(chance.choice(state.legal_actions()))


def states(game, seed):
    """One state at each step of a random hand."""
    state, chance = game.new_initial_state(), random.Random(seed)
    yield state
    while not state.is_terminal():
        step(state, chance)
        yield state


def after(game, plays, seed):
    steps = states(game, seed)
    state = next(state for state in steps if not state.is_chance_node())
    for _ in range(plays):
        next(steps, None)
    return state


def dealt(rules, tiles):
    """The state after these chance outcomes."""
    state, columns = load_game(rules).new_initial_state(), tile_set(rules.top_pip)[::-1]
    for tile in parse_tiles(tiles):
        state.apply_action(columns.index(tile))
    return state


def knowledge(state, seat):
    return state.information_state_string(seat), state.information_state_tensor(seat)


def some_rules():
    chance = random.Random(5)
    named = [cy.Rules(preset, players=players) for preset, players in TABLES]
    return named + [cy.Rules(name, **options) for name, options in (random_rules(chance) for _ in range(12))]


@pytest.mark.slow
@pytest.mark.parametrize("objective", ["wins", "points"])
@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_openspiels_own_test_passes(rules, players, objective):
    game = pyspiel.load_game("python_cyprus", {"rules": rules, "players": players, "objective": objective})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "players"), [("standard", 4), ("team", 6)])
def test_openspiels_ismcts_bot_plays_a_whole_hand(rules, players):
    game, numbers = load_game(rules, players=players), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, numbers), 1.0, 5, random_state=numbers)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, sampler))
    state = after(game, 0, seed=1)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert sum(state.returns()) == pytest.approx(game.utility_sum())


def test_openspiels_rl_environment_plays_a_hand():
    table = rl_environment.Environment(load_game(players=6))
    table.seed(1)
    now = table.reset()
    while not now.last():
        now = table.step([now.observations["legal_actions"][now.current_player()][0]])
    assert sum(now.rewards) == pytest.approx(1)


@pytest.mark.parametrize("rules", some_rules(), ids=str)
def test_any_rules_survive_as_text_and_return_the_games_result(rules):
    for objective in ("wins", "points"):
        game = pyspiel.load_game(str(load_game(rules, objective=objective)))
        *_, state = states(game, 1)
        hand, whole = state.game, 2 if rules.teams else 1
        wins = [whole * (seat in hand.winners) / len(hand.winners) for seat in range(rules.players)]
        assert hand.rules == rules
        points = [-points if rules.tally == "penalty" else points for points in hand.points]
        assert state.returns() == (wins if objective == "wins" else points)
        assert max(state.returns()) <= game.max_utility()
        assert len(state.history()) <= game.max_history_length()
        assert state.observation_tensor(1) == observe(hand.view(1)).tolist()


def test_wins_have_a_constant_sum_and_points_do_not():
    kinds = pyspiel.GameType.Utility
    assert [load_game(rules).utility_sum() for rules in ("standard", "team")] == [1, 2]
    assert load_game().get_type().utility == kinds.CONSTANT_SUM
    assert load_game(objective="points").get_type().utility == kinds.GENERAL_SUM


def test_options_are_parameters_and_a_rules_file_is_not_needed_again(tmp_path):
    (path := tmp_path / "house.toml").write_text('preset = "scoring"\nreserve = 2\n')
    game = pyspiel.load_game(
        "python_cyprus", {"rules": str(path), "players": 5, "arms_first": 0, "draw": "one"}
    )
    path.unlink()
    expected = cy.Rules("scoring", reserve=2, players=5, arms_first=False, draw="one")
    assert after(pyspiel.load_game(str(game)), 0, 1).game.rules == expected
    with pytest.raises(cy.InputError, match="teams need 6, 8 or 10"):
        pyspiel.load_game("python_cyprus(rules=team,players=5)")


@pytest.mark.parametrize(("opening", "openers"), [("any-double", 7), ("top-double", 1)])
def test_every_deal_that_someone_can_open_is_equally_likely(opening, openers):
    rules = cy.Rules(hand_size=1, draw="never", opening=opening)
    deals = 24 * (comb(28, 4) - comb(28 - openers, 4))
    for seed in range(40):
        state, chance, probability = load_game(rules).new_initial_state(), random.Random(seed), 1
        while state.is_chance_node():
            chances = dict(state.chance_outcomes())
            assert sum(chances.values()) == pytest.approx(1)
            step(state, chance)
            probability *= chances[state.history()[-1]]
        assert probability * deals == pytest.approx(1)


def test_every_deal_with_the_top_double_outside_the_reserve_is_equally_likely():
    rules = cy.Rules(hand_size=6, draw="never", opening="draw-for-double", reserve=2)
    for seed in range(20):
        state, chance, probability = load_game(rules).new_initial_state(), random.Random(seed), 1
        while state.is_chance_node():
            chances = dict(state.chance_outcomes())
            step(state, chance)
            probability *= chances[state.history()[-1]]
        assert probability * 26 * perm(27, 25) == pytest.approx(1)


def test_a_deal_that_nobody_can_open_does_not_occur():
    state = dealt(cy.Rules(hand_size=1), "0-1 0-2 0-3")
    names = [state.action_to_string(action) for action in state.legal_actions()]
    assert names == [f"deal {suit}-{suit}" for suit in range(6, -1, -1)]
    for action in (1, state.history()[0], 28):
        with pytest.raises(cy.IllegalMoveError, match="cannot come next"):
            state.apply_action(action)
    assert len(state.history()) == 3


def test_an_illegal_action_is_refused_by_its_rule():
    state = dealt(cy.Rules(hand_size=2, draw="never"), "6-6 5-6 2-6 0-1 4-6 0-2 2-4 1-1")
    with pytest.raises(cy.IllegalMoveError, match="the opener must lead a double: 6-6"):
        state.apply_action(1)
    assert (len(state.history()), state.legal_actions()) == (8, [0])


def test_clones_and_serialised_states_play_on_separately():
    game = load_game("star")
    state = after(game, 9, seed=1)
    text, saved = str(state), pyspiel.serialize_game_and_state(game, state)
    twins = [state.clone(), pyspiel.deserialize_game_and_state(saved)[1], pickle.loads(pickle.dumps(state))]
    assert str(pickle.loads(pickle.dumps(game)).new_initial_state()) == "Dealing:"
    del game
    gc.collect()
    for twin in twins:
        assert (twin.history(), knowledge(twin, 1)) == (state.history(), knowledge(state, 1))
        twin.apply_action(twin.legal_actions()[0])
        assert str(twin.resample_from_infostate(0, random.Random(1).random)) != text == str(state)
    assert len({str(twin) for twin in twins}) == 1


@pytest.mark.mostly_slow
@pytest.mark.parametrize("rules", some_rules(), ids=str)
def test_a_resampled_state_keeps_what_the_seat_knows(rules):
    chance = random.Random(1)
    for turn, state in enumerate(states(load_game(rules), 2)):
        if turn % (13 if state.is_chance_node() else 3) == 0 or state.is_terminal():
            seat = chance.randrange(rules.players)
            twin = state.resample_from_infostate(seat, chance.random)
            assert knowledge(twin, seat) == knowledge(state, seat)
            assert twin.current_player() == state.current_player()
            assert state.is_chance_node() or twin.legal_actions(seat) == state.legal_actions(seat)
            if not state.is_terminal():
                assert twin.observation_string(seat) == state.observation_string(seat)
                assert twin.observation_tensor(seat) == state.observation_tensor(seat)


def test_samples_vary_and_ignore_the_true_hidden_tiles():
    state = after(load_game(players=6), 20, seed=1)
    seat = next(event.seat for event in state.game.history if event.is_draw)

    def samples(state):
        sampler = pyspiel.UniformProbabilitySampler(7, 0.0, 1.0)
        return [state.resample_from_infostate(seat, sampler) for _ in range(20)]

    twins = samples(state)
    assert len({each.game.held for each in [state, *twins]}) == 21
    assert [each.history() for each in samples(twins[0])] == [each.history() for each in twins]


def drew_a_double(first, second):
    """Seat 0 leads 3-3, the others follow, and seat 0 draws `second` and then a fit."""
    rules = cy.Rules("block", players=2, hand_size=2, opening="any-double", draw="until-playable")
    start = f"3-3 {first} 3-4 1-1 {second} 0-4"
    rest = [str(tile) for tile in tile_set(6) if tile not in parse_tiles(start)]
    state = dealt(rules, " ".join([start, *rest]))
    for _ in range(2):
        state.apply_action(next(a for a in state.legal_actions() if "3" in state.action_to_string(a)))
    return state


def test_a_seat_recalls_which_tiles_it_drew():
    one, other = drew_a_double("0-1", "6-6"), drew_a_double("6-6", "0-1")
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_tensor(0) != other.information_state_tensor(0)
    assert one.information_state_string(0) == (
        "Seat 0 was dealt 3-3 0-1 and drew 6-6 0-4\n"
        "Seat 0 opens; 0 plays 3-3; 1 plays 3-4 on 3; 0 draws; 0 draws"
    )
    assert knowledge(one, 1) == knowledge(other, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "ruled_out"), [("0-1", "6-6", "4-4 5-5"), ("6-6", "0-1", "")], ids=["drawn", "dealt"]
)
def test_samples_are_uniform_over_what_the_seats_own_deal_allows(first, second, ruled_out):
    """Opening with 3-3 as its highest double, seat 0 knows that seat 1 was dealt none higher."""
    state, chance = drew_a_double(first, second), random.Random(1)
    held = Counter(state.resample_from_infostate(0, chance.random).game.held[1][0] for _ in range(500))
    assert set(held) == set(tile_set(6)) - set(parse_tiles(f"3-3 0-1 6-6 0-4 3-4 {ruled_out}"))
    assert stats.chisquare(list(held.values())).pvalue > 0.001


def test_observers_name_their_parts_and_refuse_other_kinds():
    game = load_game()
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    observer.set_from(state := after(game, 8, seed=1), 2)
    assert observer.tensor.tolist() == state.information_state_tensor(2)
    assert (observer.dict["dealt"].sum(), observer.dict["held"].sum()) == (7, len(state.game.held[2]))
    everyone = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
    )
    with pytest.raises(cy.InputError, match="one seat's tiles"):
        observation.make_observation(game, everyone)


def test_a_public_observer_shows_nobodys_tiles():
    game = load_game(players=6)
    kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    observer, state, seen = observation.make_observation(game, kind), after(game, 12, seed=1), set()
    for seat in range(6):
        twin = state.resample_from_infostate(seat, random.Random(seat).random)
        observer.set_from(twin, seat)
        seen.add((observer.tensor.tobytes(), observer.string_from(twin, seat)))
    assert len(seen) == 1
    assert observer.dict["played"].sum() == 12


def test_openspiel_writes_a_playthrough():
    text = generate_playthrough.playthrough("python_cyprus(hand_size=2,draw=never)", None, seed=1)
    assert 'PrivateObservationString(3) = "Seat 3 holds ' in text


def test_a_missing_extra_names_its_install_command(monkeypatch):
    assert import_error(monkeypatch, "openspiel", "pyspiel") == (
        'this adapter needs the module pyspiel: in the folder of cyprus-sim, run pip install ".[openspiel]"'
    )


@pytest.mark.parametrize("draw", [3, "never"])
def test_openspiels_own_test_passes_under_house_rules(draw):
    options = {"opening": "draw-for-double", "reserve": 1, "double_blank": 100, "tally": "penalty"}
    game = load_game(cy.Rules(hand_size=5, draw=draw, double_again=True, **options), objective="points")
    assert (game.max_utility(), str(pyspiel.load_game(str(game)))) == (0, str(game))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
