"""What an explanation finds, and how it says so."""

import json
from collections import Counter

import numpy as np
import pytest

import cyprus_sim as cy
from cyprus_sim._cli.main import run
from cyprus_sim._tournament import planning
from cyprus_sim._why.explain import deals_to_examine
from cyprus_sim._why.kind_words import KINDS
from tests.compare.bots import Alternates, alternates, game_at, holds_doubles, wastes_suits
from tests.pages import read_page, run_page
from tests.why.helpers import compare


def words(text):
    return " ".join(str(text).split())


def tables(duel):
    why = duel.to_dict()["why"]
    return {key: value for key, value in why.items() if key != "examples"}


@pytest.mark.mostly_slow
@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize(
    ("flawed", "sound", "feature", "finding"),
    [
        (holds_doubles, "heavy-first", "is_double", "B plays a double and A does not"),
        ("tuned(is_double=-100)", "tuned", "is_double", "B plays a double and A does not"),
        (wastes_suits, "heavy-first", "suits_held", "B keeps more suits"),
        ("tuned(suits_held=-100)", "tuned", "suits_held", "B keeps more suits"),
    ],
)
def test_a_planted_flaw_is_named_first(flawed, sound, feature, finding, players):
    duel = compare(flawed, sound, players=players, why_hands=6000)
    why, first = duel.why, duel.why.by_kind.iloc[0]
    assert words(why).startswith(f"Why: B gains most where {finding}.")
    assert (first.feature, first.higher) == (feature, "b")
    assert first.disagreements > 0.99 * why.disagreements
    assert duel.difference["low"] < why.total["mean"] < min(duel.difference["high"], 0)
    example = why.examples.iloc[0]
    assert (example.kind, example["mean"] < 0) == (finding, True)


def test_a_flaw_is_named_from_either_side_and_among_other_differences():
    assert words(compare("heavy-first", holds_doubles, why_hands=6000).why).startswith(
        "Why: A gains most where A plays a double and B does not."
    )
    kinds = compare("tuned(is_double=-100, pips=0, suit_supply=0)", "tuned", why_hands=6000).why.by_kind
    assert (kinds.feature[0], kinds.higher[0]) == ("is_double", "b")
    assert len(kinds) > 1


def test_a_habit_comes_before_what_merely_goes_with_good_moves():
    why = compare(why_hands=20_000).why
    assert why.by_kind.kind[0] == "A plays the heavier tile"
    assert why.by_feature["mean"].max() > 2 * why.total["mean"]
    assert "It matters most whether A" in words(why)


@pytest.mark.mostly_slow
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"objective": "points", "rules": "team+scoring", "field": "heavy-first"},
        {"rules": cy.Rules("block", players=3, fives="sum-of-ends"), "field": Alternates},
        {"b": Alternates, "rules": "star"},
    ],
    ids=["standard", "team", "block", "memory"],
)
def test_on_the_same_deals_the_gains_add_up_to_exactly_the_difference(settings):
    result = compare(hands=3000, **settings).result
    duel = compare(hands=3000, why_hands=round(result.deals / result.par), **settings)
    why, difference = duel.why, duel.difference["mean"]
    assert difference != 0
    assert why.total["mean"] == pytest.approx(difference)
    for table in (why.by_phase, why.by_kind):
        assert table["mean"].sum() == pytest.approx(difference)
        assert table["disagreements"].sum() == why.disagreements


def test_gains_and_errors_are_those_of_playing_both_moves_out_one_game_at_a_time():
    a, b, field, deals = cy.bot("random"), cy.bot("heavy-first"), cy.bot("random"), 30

    def played_on(game, seat, move):
        game = game.copy()
        game.play(move)
        while not game.hand_over:
            game.play((b if game.turn == seat else field).choose(game.view()))
        return game.points[seat]

    gains, counts = {name: np.zeros(deals) for name in ("all", "lighter", "lead")}, Counter()
    for deal, seat in np.ndindex(deals, 4):
        game = cy.Game(seed=1, deal=deal)
        while not game.hand_over:
            view = game.view()
            move = (a if game.turn == seat else field).choose(view)
            if game.turn == seat and move != (other := b.choose(view)):
                gain = played_on(game, seat, move) - played_on(game, seat, other)
                for name, fits in {
                    "all": 1,
                    "lighter": move.pips < other.pips,
                    "lead": not view.played,
                }.items():
                    gains[name][deal] += fits * gain / 4
                    counts[name] += fits
            game.play(move)
    why = compare(a, b, field=field, objective="points", hands=8, why_hands=4 * deals).why
    lighter = why.by_feature.set_index("kind").loc["B plays the heavier tile"]
    lead = why.by_phase.set_index("phase").loc["lead"]
    assert counts == {"all": why.disagreements, "lighter": lighter.disagreements, "lead": lead.disagreements}
    for name, figure in {"all": why.total, "lighter": lighter, "lead": lead}.items():
        assert figure["mean"] == pytest.approx(gains[name].mean())
        assert figure["se"] >= 0.999 * gains[name].std(ddof=1) / deals**0.5


def test_the_error_is_the_comparisons_own_on_the_same_deals():
    result = cy.tournament(["heavy-first", "random"], field="random", hands=8000, seed=1, progress=False)
    total = compare(why_hands=4 * result.deals).why.total
    assert total == pytest.approx(result.differences.iloc[0][list(total)].to_dict())


@pytest.mark.slow
def test_a_bot_with_a_memory_is_explained_as_its_twin_without_one():
    with_memory, without = (compare("random", each, why_hands=600) for each in (Alternates, alternates))
    assert tables(with_memory) == tables(without)


@pytest.mark.slow
def test_a_field_that_does_not_repeat_its_moves_can_be_explained():
    class Wild:
        generator = np.random.default_rng(1)

        def choose(self, views):
            return views.best(self.generator.random(views.legal.shape))

    assert compare(field=Wild, hands=100, why_hands=200).why.disagreements > 100


def test_an_example_is_a_real_disagreement_with_the_value_that_rollouts_give():
    duel = compare(field="heavy-first", rules="team", why_hands=3000)
    assert len(duel.why.examples)
    for example in duel.why.examples.itertuples():
        game = game_at("team", 1, example)
        view = game.view()
        moves = [cy.bot(name).choose(view) for name in ("heavy-first", "random")]
        assert (example.seat, example.a, example.b) == (game.turn, *map(str, moves))
        assert example.record == game.to_record(game.turn)
        with_a, with_b = cy.Rollouts("random", "heavy-first").play(view, moves, samples=10_000, seed=7).wins
        assert abs((with_a - with_b).mean() - example.mean) < 5 * example.se
        assert f"holds {' '.join(map(str, game.held[game.turn]))}" in str(duel)


def test_an_example_names_no_deal_and_says_where_its_record_is(tmp_path):
    duel = cy.compare(
        "heavy-first", "random", hands=400, why_hands=400, seed=1, workers=1, progress=False, out=tmp_path
    )
    examples = str(duel).partition("Example: ")[2]
    assert "deal" not in examples
    assert "why_examples.csv" in examples
    example = json.loads((tmp_path / "summary.json").read_text())["why"]["examples"][0]
    assert example["record"] in (tmp_path / "why_examples.csv").read_text()
    assert {example["a"], example["b"]} <= set(cy.advise(example["record"], samples=100).moves.move)


def test_identical_bots_never_disagree():
    duel = compare("random", "random", why_hands=400)
    assert "random and random #2 never disagree" in words(duel)
    assert duel.why.total["mean"] == 0
    assert duel.why.by_kind.empty
    assert duel.why.examples.empty


def test_too_few_hands_claim_nothing():
    duel = compare(hands=1, why_hands=1)
    assert "no clear gain for either bot" in words(duel.why)
    assert (duel.why.hands, duel.why.total["low"]) == (4, None)
    json.dumps(duel.to_dict(), allow_nan=False)


def test_the_comparisons_own_deals_settle_nothing_that_it_left_open():
    deals = compare().result.deals * 3 // 4
    duel = compare(hands=5 * deals, why_hands=4 * deals)
    assert (duel.verdict, duel.why.total["low"] > 0) == ("unsettled", True)
    assert "no clear gain for either bot" in words(duel.why)
    assert "no second test" in words(duel.why)


def test_with_matches_it_explains_hands_and_says_so():
    duel = compare(matches=200, why_hands=400)
    assert "This explains single hands" in words(duel)
    assert tables(duel) == tables(compare(why_hands=400))


def test_the_budget_follows_the_comparisons_length_between_a_floor_and_a_cap():
    assert compare(hands=100).why is None
    assert compare(Alternates, hands=100, why=True).why.hands == 400
    for bot, hands in [("random", [100_000, 128_000, 1_000_000]), (Alternates, [400, 8000, 20_000])]:
        plan = planning.make_plan(*planning.design_for([bot, "random"], "random", None, None, 4, 1, False))
        assert [4 * deals_to_examine(plan, deals, None) for deals in (32, 2000, 10**8)] == hands


def test_every_feature_has_its_words():
    assert sorted(KINDS) == sorted(cy.features.__all__)


@pytest.mark.parametrize("settings", [{"why": "perhaps"}, {"why_hands": 0}, {"why_hands": "1T"}], ids=str)
def test_bad_settings_are_refused(settings):
    with pytest.raises(cy.InputError, match=r"why\w* must be"):
        compare(**settings)


def test_the_command_prints_the_finding_or_its_json(capsys):
    command = ["compare", "heavy-first", "random", "--seed", "1", "--workers", "1", "--why-hands", "2k"]
    duel = compare(why_hands=2000)
    assert run(command) == 0
    assert capsys.readouterr().out.strip().endswith(str(duel.why))
    assert run([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["why"] == duel.to_dict()["why"]


def test_the_page_runs_and_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    run_page("guides/comparing.md", tmp_path, monkeypatch)
    assert (
        read_page("guides/comparing.md").partition("```text\n")[2].partition("```")[0]
        in capsys.readouterr().out
    )
