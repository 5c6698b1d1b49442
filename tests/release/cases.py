"""Calls whose figures `tables.json` pins. Each case is a function of no arguments that gives plain data."""

import functools
import warnings

import numpy as np

import cyprus_sim as cy
from cyprus_sim.adapters.batched import BatchEnv
from tests.release import bots, figures
from tests.release.figures import Checksums, checksum, columns, rounded

QUIET = {"workers": 1, "progress": False}

PRESETS = ("standard", "double-nine", "blind", "team", "scoring", "star", "sebastopol", "block")
RULES = {
    **{preset: cy.Rules(preset) for preset in PRESETS},
    **{f"{count} players": cy.Rules(players=count) for count in range(5, 11)},
    **{f"block for {count}": cy.Rules("block", players=count) for count in (2, 3)},
    **{f"team of {count}": cy.Rules("team", players=count) for count in (8, 10)},
    "star for 10": cy.Rules("star", players=10),
    "team+scoring+blind": cy.Rules("team+scoring+blind", target=200),
    "double-seven": cy.Rules(top_pip=7, reserve=2),
    "double-eight star": cy.Rules(top_pip=8, arms=8, players=5, hand_size=6),
    "two arms": cy.Rules(arms=2, players=5),
    "free arms": cy.Rules(arms_first=False, players=6),
    "eight free arms": cy.Rules(arms=8, arms_first=False, players=7, draw="one"),
    "highest double": cy.Rules(opening="highest-double", players=5, spinner_pips="zero"),
    "top double": cy.Rules(opening="top-double", players=5, hand_size=3, reserve=1),
    "no drawing": cy.Rules(draw="never", players=6, block_points="others-minus-own"),
    "tied blocks": cy.Rules(draw="never", top_pip=6, hand_size=2, block_tie="nobody", target=20),
    "one tile each": cy.Rules(hand_size=1, players=10),
    "blind, few tiles": cy.Rules("blind", players=7, hand_size=2, draw="one"),
    "13 tiles each": cy.Rules(top_pip=9, hand_size=13),
    "18 tiles each": cy.Rules("block+scoring", players=3, top_pip=9, hand_size=18),
    "27 tiles each": cy.Rules("block", players=2, top_pip=9, hand_size=27, draw="until-playable"),
    "long boneyard": cy.Rules("block", players=2, top_pip=9, hand_size=3, draw="until-playable"),
    "partner's pips": cy.Rules("team", partner_pips="exclude", draw="never"),
    "lowest team": cy.Rules("team", players=8, team_block="lowest-team", draw="never", block_tie="nobody"),
    "team, all others": cy.Rules(
        "team",
        players=10,
        partner_pips="exclude",
        team_block="lowest-team",
        block_points="others-minus-own",
    ),
    "scoring star": cy.Rules("scoring+star", players=6),
    "sum of ends": cy.Rules(fives="sum-of-ends"),
    "sum of free ends": cy.Rules(fives="sum-of-ends", arms_first=False, players=5),
    "sum of two ends": cy.Rules("block", fives="sum-of-ends", players=2, draw="until-playable"),
    "sum of eight ends": cy.Rules("team", fives="sum-of-ends", arms=8, arms_first=False),
    "one round": cy.Rules(rounds=1, players=5),
    "three rounds": cy.Rules("team+scoring", rounds=3),
}
FEW_RULES = (
    "standard",
    "6 players",
    "10 players",
    "star",
    "block for 2",
    "team+scoring+blind",
    "sum of free ends",
    "27 tiles each",
)

BUILT_IN = [
    "random",
    "heavy-first",
    "end-tracking",
    "draw-counting",
    "keep-arm",
    "least-flexible",
    "textbook",
    "rules-of-thumb",
    "point-grabber",
    "partner",
]
USERS = [bots.looper, bots.historian, bots.picker, bots.with_list, bots.all_features]

CASES = {}


def add(name, function, *arguments, **keywords):
    assert name not in CASES
    CASES[name] = functools.partial(function, *arguments, **keywords)


def tournament(entrants=None, seed=1, **settings):
    return figures.of_tournament(cy.tournament(entrants, seed=seed, **settings, **QUIET))


def slow_tournament(entrants, **settings):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", cy.SlowBotWarning)
        return tournament(entrants, **settings)


def positions(rules, every):
    """Views from two hands, in which the moves follow a fixed pattern."""
    for deal in range(2):
        game, plays = cy.Game(rules, seed=3, deal=deal, hand=deal), 0
        while not game.hand_over:
            moves = game.legal_moves()
            if plays % every == 0:
                yield game.view()
            game.play(moves[plays % len(moves)])
            plays += 1


def views_in_python(rules):
    features, facts = [], []
    for view in positions(rules, every=3):
        for move in view.moves:
            features.append([float(getattr(cy.features, name)(view, move)) + 0.0 for name in bots.FEATURES])
        facts.append([str(each) for each in (view.held, view.moves, view.ends, view.open, view.unseen)])
        facts.append([[str(seat.lacks), str(seat.may_hold)] for seat in view.seats])
        facts.append([view.random(), str(bots.historian.choose(view)), str(bots.picker.choose(view))])
    return {"features": checksum(features), "facts": checksum(facts)}


def actions_for(mask, step):
    """A legal action for each table, by a fixed pattern."""
    wanted = (np.arange(len(mask)) + step) % mask.sum(axis=1)
    return (mask.cumsum(axis=1) > wanted[:, None]).argmax(axis=1)


def views_as_arrays(rules):
    names = ("legal", "held", "played", "unseen", "ends", "open", "seat", "partner", "opener", "spinner")
    names += (
        "boneyard_size",
        "hand",
        "size",
        "draws",
        "passes",
        "score",
        "suits_played",
        "lacks",
        "may_hold",
    )
    env, found = BatchEnv(24, rules=rules, field="random", in_matches=True, seed=4), Checksums()
    env.reset()
    for step in range(40):
        views = env.views
        found.add(**{name: getattr(views, name) for name in names})
        found.add(features=views.features(*bots.FEATURES), random=views.random(2))
        for events in (views.history, views.last_play):
            found.add(event_seat=events.seat, event_action=events.action, event_open=events.open)
        env.step(actions_for(views.legal, step))
    return found.to_dict()


def environment(tables, steps, **settings):
    env, found = BatchEnv(tables, seed=5, **settings), Checksums()
    for _ in range(2):  # a second reset goes on to new deals
        observations, info = env.reset()
        found.add(observations=observations)
        for step in range(steps):
            observations, rewards, terminated, truncated, info = env.step(
                actions_for(info["action_mask"], step)
            )
            found.add(observations=observations, rewards=rewards, terminated=terminated, truncated=truncated)
            found.add(**{key: info[key] for key in ("action_mask", "seat", "deal", "skipped")})
            found.add(skipped_reward=info["skipped_reward"])
    return found.to_dict()


def rollouts(rules, rollout, opponents, samples):
    player, found = cy.Rollouts(rollout, opponents), Checksums()
    for seed, view in enumerate(positions(rules, every=9)):
        outcomes = player.play(view, samples=samples, seed=seed)
        found.add(wins=outcomes.wins, points=outcomes.points, tiles_left=outcomes.tiles_left)
        found.add(last_move=player.play(view, [view.moves[-1]], samples=7, seed=2**52 + seed).points)
    return found.to_dict()


def advice(rules, **settings):
    """The release's default bots are named, since `expert` has taken their place."""
    view = [each for each in positions(rules, every=1) if len(each.moves) > 1][5]
    summary = cy.advise(view, **{"rollout": "tuned", "opponents": "tuned"} | settings).to_dict()
    return {
        "best": summary["best"],
        "moves": [
            [row["move"], rounded(row["wins"]["mean"]), rounded(row["points"]["mean"])]
            for row in summary["moves"]
        ],
        "lacks": checksum(columns(summary["lacks"], "seat", "suit", "mean", "is_proven")),
    }


def decisions(entrants, **settings):
    table = cy.decisions(entrants, features=bots.FEATURES, seed=6, progress=False, **settings)
    names = ["decision", "deal", "seat", "plays", "tiles_played", "phase", "move"]
    return {
        "rows": len(table),
        "positions": checksum([table[name].tolist() for name in names]),
        "features": checksum([table[name].tolist() for name in bots.FEATURES]),
        "chosen": checksum([table[cy.bot(each).name].tolist() for each in entrants]),
    }


def comparison(a, b, **settings):
    return figures.of_comparison(cy.compare(a, b, seed=7, **settings, **QUIET))


def tuning(bot, **settings):
    return figures.of_tuning(cy.tune(bot, seed=8, **settings, **QUIET))


for name, rules in RULES.items():
    add(f"built-in bots: {name}", tournament, BUILT_IN, rules=rules, field="random", hands=4000)
    add(f"users' bots: {name}", tournament, USERS, rules=rules, field=bots.looper, hands=1500)
    add(f"matches: {name}", tournament, ["heavy-first", bots.historian], rules=rules, matches=200)
    add(f"heavy-first alone: {name}", tournament, ["heavy-first"], rules=rules, hands=3000)

for name in FEW_RULES:
    rules = RULES[name]
    add(f"random alone: {name}", tournament, ["random"], rules=rules, matches=300)
    add(f"batch bot: {name}", tournament, [bots.Persistent, "random"], rules=rules, matches=100)
    add(f"plain Python: {name}", slow_tournament, [bots.plain_python, "random"], rules=rules, hands=8)
    add(f"views in Python: {name}", views_in_python, rules)
    add(f"views as arrays: {name}", views_as_arrays, rules)
    add(f"rollouts: {name}", rollouts, rules, "random", "heavy-first", samples=40)

# Each set of weights that `tuned` has, and rules for which it has none.
TUNED_RULES = [cy.Rules(players=count) for count in range(4, 11)]
TUNED_RULES += [cy.Rules("team", players=count) for count in (6, 8, 10)]
TUNED_RULES += [cy.Rules("scoring", players=count) for count in (4, 6, 9)]
TUNED_RULES += [RULES[name] for name in ("star", "block for 2", "sum of eight ends")]
for rules in TUNED_RULES:
    name = f"{rules.preset} for {rules.players}, {rules.arms} arms"
    add(f"tuned: {name}", tournament, ["tuned", "heavy-first"], rules=rules, matches=300)

for name in ("standard", "7 players", "team", "three rounds"):
    for unit, count in (("hands", 3000), ("matches", 300)):
        length, three = {"rules": RULES[name], unit: count}, ["textbook", "random", bots.picker]
        seats = [three[seat % 3] for seat in range(RULES[name].players)]
        add(f"mixed table, {unit}: {name}", tournament, three, **length)
        add(f"field, {unit}: {name}", tournament, three, field="textbook", **length)
        add(f"lineup, {unit}: {name}", tournament, lineup=seats, **length)
        add(f"league, {unit}: {name}", tournament, three, league=True, **length)

add("more bots than seats", tournament, BUILT_IN, hands=5000)
add("many jobs", tournament, ["heavy-first", "random", "keep-arm"], players=6, hands=300_000)
add("seed 0", tournament, ["heavy-first", "random"], hands=1000, seed=0)
add("large seed", tournament, ["heavy-first", "random"], hands=1000, seed=2**63 - 1)
add(
    "parameters",
    tournament,
    [
        bots.looper(caution=-4),
        "rules-of-thumb(doubles=0)",
        "textbook(pips=2)",
        cy.bot(bots.Persistent, liking=9),
    ],
    hands=2000,
)

for name, rules, search, hands in (
    ("as it comes", "standard", "search", 8),
    ("wins", "6 players", "search(samples=40)", 12),
    ("points", "standard", "search(samples=40, objective=points)", 16),
    ("team, wins", "team", "search(samples=30)", 6),
    ("team, points", "team+scoring+blind", "search(samples=30, objective=points, rollout=textbook)", 6),
    ("random rollout", "block for 2", "search(samples=90, rollout=random, opponents=random)", 16),
):
    add(f"search: {name}", tournament, [search], rules=RULES[rules], field="heavy-first", hands=hands)

add("rollouts: 1,100 samples", rollouts, RULES["6 players"], "tuned", "tuned", samples=1100)
add("rollouts: 513 random samples", rollouts, RULES["team"], "random", "random", samples=513)
add("rollouts: users' bots", rollouts, RULES["scoring star"], bots.historian, bots.looper, samples=30)
add("rollouts: batch bot", rollouts, RULES["standard"], bots.Persistent, bots.picker, samples=600)

add("advice: as it comes", advice, RULES["standard"])
add("advice: points", advice, RULES["team"], samples=1500, objective="points", opponents="random", seed=9)
add("advice: blind", advice, RULES["blind"], samples=300, rollout="textbook", opponents="keep-arm")

add("decisions: all seats", decisions, ["textbook", "random", bots.historian], players=5, hands=40)
add(
    "decisions: field", decisions, [bots.Persistent, "random"], field="random", rules="team+scoring", hands=40
)

add("comparison: settled", comparison, "textbook", "heavy-first")
add("comparison: matches", comparison, "keep-arm", bots.picker, field="random", rules="team", matches=2000)
add("why: wins", comparison, "textbook", "heavy-first", hands=4000, why_hands=2000)
add(
    "why: points",
    comparison,
    bots.historian,
    "random",
    rules="team+scoring",
    objective="points",
    hands=3000,
    why_hands=900,
)

# With one or two parameters, the optimiser's linear algebra is too small to differ between processors.
add("tuning: function", tuning, bots.looper, field=["random", "keep-arm"], hands=20_000)
add("tuning: weights", tuning, "textbook", parameters=["pips", "keep_arm"], objective="points", hands=20_000)

SEVERAL = ["heavy-first", "random", bots.looper, bots.historian]
for name, tables, settings in (
    ("hands, wins", 70, {}),
    ("hands, points", 33, {"rules": RULES["sum of free ends"], "objective": "points", "field": "random"}),
    ("matches, wins", 50, {"players": 6, "in_matches": True, "field": SEVERAL}),
    ("matches, points", 16, {"rules": "scoring+star", "in_matches": True, "objective": "points"}),
    ("team, hands", 40, {"rules": "team", "field": SEVERAL}),
    ("team, matches", 40, {"rules": RULES["three rounds"], "in_matches": True, "objective": "points"}),
    ("skipped episodes", 20, {"rules": RULES["one tile each"], "field": "random"}),
    ("batch field", 9, {"rules": RULES["block for 2"], "field": [bots.Persistent, "random"]}),
    ("one table", 1, {"players": 5, "field": "tuned"}),
    ("many tables", 1100, {"field": ["heavy-first", "random"]}),
):
    add(f"environment: {name}", environment, tables, 100, **settings)
