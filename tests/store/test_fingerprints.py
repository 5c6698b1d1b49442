"""A stored bot is known again after the package has changed, and not after the user's code has."""

import functools
import importlib
import json
import sys

import pytest

import cyprus_sim as cy
from cyprus_sim._bots import finding
from cyprus_sim._native.outline import outline
from cyprus_sim._store import stored_bot as stored_bots
from cyprus_sim._store.fingerprints import SHIPPED_STRATEGIES, fingerprint
from cyprus_sim._store.first_fingerprints import first_fingerprint
from cyprus_sim._store.manifest import Manifest
from tests.release import SAMPLES
from tests.release.folders import FILES
from tests.store.helpers import stored

only_python_311 = pytest.mark.skipif(
    sys.implementation.cache_tag != "cpython-311", reason="a fingerprint holds within one Python"
)

POINTS_SEARCH = "search(samples=8, objective=points, rollout=random, opponents=heavy-first)"
# By the release's folder that holds them, in its order.
BOTS = {
    "built-in": ["end-tracking", "draw-counting", "keep-arm", "least-flexible", "point-grabber"],
    "functions": ["mine.py:scorer(bonus=4)", "mine.py:featured", "mine.py:picker"],
    "batch": ["mine.py:KeepSuits(weight=2)", "mine.py:instance", "heavy-first"],
    "sourceless": ["sourceless.py:typed", "sourceless.py:featured", "sourceless.py:Locked"],
    "kept-hands": ["doubler.toml"],
    "search": [
        "search(samples=8)",
        POINTS_SEARCH,
        "mine.py:Searcher",
    ],
}
NAMES = [name for names in BOTS.values() for name in names]


def found(name, files=FILES):
    return cy.bot(f"{files}/{name}" if ".py" in name or ".toml" in name else name)


def record(name, files=FILES):
    return stored_bots.record(found(name, files), cy.Rules())


def written(name):
    """As it comes back from a manifest."""
    return stored_bots.StoredBot.model_validate(record(name).model_dump())


def released():
    for folder, names in BOTS.items():
        yield from zip(names, Manifest.read(SAMPLES / folder).bots, strict=False)


def rewrite(function, patch):
    """Gives it other bytecode."""
    code = function.__code__
    patch.setattr(function, "__code__", code.replace(co_names=(*code.co_names, "rewritten")))


def move_classes(patch):
    for kind in (cy.Tile, cy.Move, cy.View, cy.Views, cy.Rollouts, cy.Rules):
        patch.setattr(kind, "__module__", "cyprus_sim._elsewhere")


def rewrite_features(patch):
    for name in cy.features.__all__:
        rewrite(getattr(cy.features, name), patch)


def rewrite_built_in_bots(patch):
    rewrite(cy.bot("search")._code.search, patch)
    rewrite(cy.bot("keep-arm")._code, patch)
    rewrite(cy.bot("heavy-first")._code, patch)


def rewrite_public_functions(patch):
    rewrite(cy.bot, patch)


def add_public_names(patch):
    """Both are words in the bots' code."""
    patch.setattr(cy, "__all__", [*cy.__all__, "tile"])
    patch.setattr(cy, "tile", cy.Tile, raising=False)
    patch.setattr(cy.features, "exposes", cy.features.pips, raising=False)


def add_a_parameter_to_search(patch):
    patch.setitem(cy.bot("search")._defaults, "patience", 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        move_classes,
        rewrite_features,
        rewrite_built_in_bots,
        rewrite_public_functions,
        add_public_names,
        add_a_parameter_to_search,
    ],
)
def test_a_change_in_the_package_is_no_change_in_a_bot(change, monkeypatch):
    before = [*released(), *((name, written(name)) for name in NAMES)]
    change(monkeypatch)
    assert [each for name, bot in before for each in stored_bots.changes(bot, record(name))] == []


@only_python_311
def test_released_fingerprints_are_made_again_unless_they_hold_the_packages_code():
    again = {name: (first_fingerprint(found(name)), bot.fingerprint) for name, bot in released()}
    known = [name for name, (made, kept) in again.items() if made == kept]
    assert known == [
        *("mine.py:scorer(bonus=4)", "mine.py:picker", "mine.py:KeepSuits(weight=2)", "mine.py:instance"),
        *("sourceless.py:typed", "sourceless.py:Locked"),
    ]
    assert {made for name, (made, _) in again.items() if name not in known} == {None}


@only_python_311
def test_fingerprints_are_those_that_runs_hold():
    """Other values need another mark in `bytecode`, and a way to compare with these."""
    assert written("heavy-first").bytecode == "cpython-311/2"
    assert {name: fingerprint(found(name)) for name in NAMES[4:]} == {
        "point-grabber": "d97e44409a24300d261a7b0b",
        "mine.py:scorer(bonus=4)": "dde4b7e15d47089a48ccb324",
        "mine.py:featured": "5a36b4e5140de6a31bf749de",
        "mine.py:picker": "5c62f15c614163a9b3e5b67c",
        "mine.py:KeepSuits(weight=2)": "8eeef2a2703b0e01efd18e97",
        "mine.py:instance": "62d616894940526888749b92",
        "heavy-first": "b92086be7d3d4f442811d2c6",
        "sourceless.py:typed": "51c067b10bb53e96601d4467",
        "sourceless.py:featured": "abf1e090b9ed62b47c97a92a",
        "sourceless.py:Locked": "1bfdd5c8fbf7ada0a47d4ad1",
        "doubler.toml": "479882a5bc419c87d3db0b75",
        "search(samples=8)": "83383bb4d7e1bee37dd6842e",
        POINTS_SEARCH: "253c292f87b6cb10d09358ce",
        "mine.py:Searcher": "6dcfc4f2a1c22abda317ea9d",
    }


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("typed", "cy.Tile(1, 2)", "cy.Tile(1, 3)"),
        ("typed", "Move(4, 0)", "cy.Tile(4, 0)"),
        ("featured", "0.5 * move.is_double", "0.6 * move.is_double"),
        ("featured", "0.0, 2.5]", "0.0, 2.75]"),
        ("featured", "suits_held", "held_exposed"),
        ("Locked", "cy.Tile(0, 3)", "cy.Tile(0, 4)"),
        ("Locked", "Rules()", "Rules(draw='one')"),
        ("Locked", "view.spinner < 0", "view.spinner < 1"),
    ],
)
def test_a_change_in_a_bot_without_source_is_noticed(tmp_path, name, old, new):
    (tmp_path / "sourceless.py").write_text((FILES / "sourceless.py").read_text().replace(old, new))
    name = f"sourceless.py:{name}"
    (change,) = stored_bots.changes(written(name), record(name, tmp_path))
    assert change.startswith("another version of the code")


@pytest.mark.parametrize(
    "helpers",
    [
        ("cy.features.pips", "cy.features.fives"),
        ("cy.Tile", "cy.Move"),
        ("{cy.Tile, cy.View}", "{cy.Move, cy.View}"),
        ("cy.bot('keep-arm')", "cy.bot('partner')"),
        ("cy.bot('rules-of-thumb')", "cy.bot('rules-of-thumb(ends=2)')"),
        ("cy.bot('search')", "cy.bot('search(rollout=random)')"),
        ("cy.bot({'pips': 1})", "cy.bot({'pips': 2})"),
        ("cy.bot('tuned')", "cy.bot('tuned(pips=2)')"),
        ("cy.bot(cy.features.pips)", "cy.bot(cy.features.fives)"),
        ("wraps(cy.features.pips)(lambda view, move: 1)", "wraps(cy.features.pips)(lambda view, move: 2)"),
    ],
)
def test_another_thing_of_the_package_under_the_same_name_is_noticed(helpers):
    def reading(helper):
        scope = {"cy": cy, "wraps": functools.wraps}
        exec(f"helper = {helper}\ndef mine(view, move): return helper(view, move)", scope)
        return fingerprint(cy.bot(scope["mine"]))

    assert reading(helpers[0]) == reading(helpers[0]) != reading(helpers[1])


def test_a_built_in_bot_that_plays_otherwise_is_refused_by_its_moves(tmp_path, monkeypatch):
    stored(tmp_path, 24, ["search(samples=1)", "heavy-first"])
    monkeypatch.setattr(cy.bot("search")._code, "choose", lambda _, views: [v.moves[-1] for v in views])
    with pytest.raises(cy.InputError, match="no longer play"):
        stored(tmp_path, 48, ["search(samples=1)", "heavy-first"])


def test_a_users_file_among_the_built_in_bots_counts_by_its_code(tmp_path, monkeypatch):
    strategies = importlib.import_module("cyprus_sim.strategies")
    (tmp_path / "own.py").write_text("def own(view, move): return 1")
    monkeypatch.setattr(strategies, "__path__", [str(tmp_path)])
    try:
        before = written("own")
        rewrite(cy.bot("own")._code, monkeypatch)
        assert before.built_in == "own"
        (change,) = stored_bots.changes(before, record("own"))
        assert change == 'another version of the code of the bot "own"'
    finally:
        del sys.modules["cyprus_sim.strategies.own"], strategies.own


def test_every_built_in_module_is_listed_as_shipped():
    modules = {path.stem for path in finding.built_in_files().values() if path.suffix == ".py"}
    assert modules == SHIPPED_STRATEGIES


def test_a_manifest_gives_a_bot_the_keys_that_the_release_did():
    """The release drops any other key when it resumes a run, which would break the manifest's checksum."""
    first = json.loads((SAMPLES / "built-in" / "manifest.json").read_text())["bots"][0]
    assert list(record("random").model_dump()) == list(first)


def test_the_compile_cache_counts_a_features_code(monkeypatch):
    before = outline(cy.bot("keep-arm")._code).fingerprint
    rewrite(cy.features.held_covered, monkeypatch)
    assert outline(cy.bot("keep-arm")._code).fingerprint != before
